package dev.orrery.internal.dimension;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.LoopPart;
import dev.orrery.internal.access.PartEntities;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.PendingRows;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.Tiling;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One parallel loop: it cuts the work into parts, runs them, and makes their changes.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The cut depends on the work alone, and never on threads or pages.
 *   <li>While parts run, nothing live changes but indexes that are built on first use.
 *   <li>Changes are made on the hook's thread, in the order of the parts, and only if none failed.
 * </ul>
 */
final class ParallelLoop {
  // These three are part of the result.
  private static final int PARTS_OF_A_KIND = 128;
  private static final int FEWEST_ROWS = 16;
  private static final int MOST_ROWS = 4096;

  private final HookContext hook;
  private final Lease lease;
  private final EntityEditor editor;
  private final List<PendingRows> tables = new ArrayList<>();
  private final List<Share> shares = new ArrayList<>();

  /** One part, and the rows that it is given if it is given any. */
  private static final class Share {
    final LoopPart part;
    final @Nullable PendingRows rows;
    final int start;
    final int end;
    Set<String> streamNames = Set.of();
    List<Output> outputs = List.of();
    @Nullable Object result;

    Share(LoopPart part, @Nullable PendingRows rows, int start, int end) {
      this.part = part;
      this.rows = rows;
      this.start = start;
      this.end = end;
    }

    LongStream places() {
      int table = rows == null ? 0 : rows.table.number;
      return IntStream.range(start, end).mapToLong(row -> RowAddress.of(table, row));
    }
  }

  private interface Body {
    @Nullable Object run(PartContext part, int number);
  }

  ParallelLoop(HookContext hook) {
    if (hook instanceof ParallelContext shared) {
      throw shared.refusal(
          "start " + (hook instanceof PartContext ? "another" : "a") + " parallel loop");
    }
    this.hook = hook;
    lease = hook.lease();
    editor = lease.editor(DimensionReader.WHAT);
    if (editor.isInSliceLoop()) {
      throw new IllegalStateException("a parallel loop cannot start inside a slice loop");
    }
  }

  <R extends @Nullable Object> List<R> overEntities(
      Query query, BiFunction<Dimension, Collection<Entity>, R> body) {
    Objects.requireNonNull(body, "body");
    for (int kind : lease.population.model.matching(query)) {
      EntityTable table = lease.population.existingTable(kind);
      if (table != null && table.livingCount() > 0) {
        cut(table);
      }
    }
    return run(
        (part, number) -> {
          Share share = shares.get(number);
          PendingRows rows = Objects.requireNonNull(share.rows);
          return body.apply(part, new PartEntities(part.lease(), rows, share.start, share.end));
        });
  }

  <R extends @Nullable Object> List<R> overTiles(Box box, BiFunction<Dimension, Box, R> body) {
    Objects.requireNonNull(body, "body");
    CellBlock.countOf(box, "a parallel loop takes");
    if (lease.population.generator != null) {
      // A part writes to its tile with no further check.
      lease.population.generator.require(box);
    }
    List<Box> tiles = Tiling.tilesOf(box);
    tiles.forEach(
        tile -> shares.add(new Share(new LoopPart(lease.population, editor, tile), null, 0, 0)));
    return run((part, number) -> body.apply(part, tiles.get(number)));
  }

  private void cut(EntityTable table) {
    PendingRows rows = new PendingRows(table);
    tables.add(rows);
    int size = table.rows.size();
    int each = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, (size - 1) / PARTS_OF_A_KIND + 1));
    for (int start = 0; start < size; start += each) {
      LoopPart part = new LoopPart(lease.population, editor, null);
      shares.add(new Share(part, rows, start, Math.min(start + each, size)));
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Each result is an R.
  private <R extends @Nullable Object> List<R> run(Body body) {
    // A command's log covers the shared state, and counts its streams, so it is for one thread.
    UndoLog undo = lease.population.undo();
    ParallelFor parallelFor =
        undo == null || undo.isForMessages() ? hook.tools.world().parallelFor() : ParallelFor.ALONE;
    lease.suspend(true);
    try {
      parallelFor.run(shares.size(), number -> runPart(number, body));
    } finally {
      lease.suspend(false);
    }
    makeChanges();
    return (List<R>) shares.stream().map(share -> share.result).toList();
  }

  private void runPart(int number, Body body) {
    Share share = shares.get(number);
    LogContext logContext = LogContext.enter(lease.dimension(), lease.tick());
    PartContext context = new PartContext(hook, share.part, number);
    try {
      OutOfLine.accept(unused -> share.result = body.run(context, number), context);
      share.streamNames = context.streamNames();
      share.outputs = context.outputs;
    } finally {
      context.lease().end();
      logContext.leave();
    }
  }

  private void makeChanges() {
    hook.outputAll(shares.stream().flatMap(share -> share.outputs.stream()).toList());
    editor.change(
        () -> {
          tables.forEach(editor::install);
          shares.forEach(share -> share.part.install());
          shares.forEach(share -> share.part.resolveRefs(share.places()));
        });
    shares.stream()
        .flatMap(share -> share.streamNames.stream())
        .distinct()
        .forEach(hook.tools.random()::skipDraw);
    shares.forEach(share -> share.part.makeWaitingChanges());
  }
}
