package dev.orrery.internal.transaction;

import dev.orrery.Event;
import dev.orrery.Refusal;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.Task.Report;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.TeleportRouter;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.shared.SharedWrites;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One command's changes, from its start until they stand or are undone.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>State changes at once, under the undo log. What would leave the world is held back.
 *   <li>Between two calls no dimension has gaps, and nobody is in between.
 *   <li>Once a task has failed, the state is good for nothing but undoing.
 * </ul>
 */
final class Transaction {
  final LiveWorld live;
  final long tick;
  final UndoLog undo = new UndoLog();

  /** Changes the world's own contents. */
  final EntityEditor editor;

  private final List<Runnable> onCommit = new ArrayList<>(0);
  private final Set<Integer> visited = new HashSet<>(2);
  private int outputs;
  private @Nullable Throwable failure;
  private boolean fatal;

  /** What a task has answered, and why the first tree that came back did, if any did. */
  record Done(@Nullable Object answer, Optional<Refusal> firstRefusal) {}

  /** A point in a command, before any failure, that it can go back to. */
  record Savepoint(int steps, int held, int outputs) {
    static final Savepoint START = new Savepoint(0, 0, 0);
  }

  Transaction(LiveWorld live, long tick) {
    this.live = live;
    this.tick = tick;
    editor = live.shared().contents.newEditor();
    live.shared().track(undo);
  }

  /**
   * Does a task in a dimension, and settles its teleports. It throws what the task or a hook did.
   */
  Done perform(int ordinal, Task task) {
    TeleportRouter router = new TeleportRouter(live.registry().directory);
    try {
      Object answer = step(ordinal, task, router);
      router.takeArrivals(tick).forEach(next -> step(next.ordinal(), next.task(), router));
      Optional<Refusal> refusal =
          router.returning.stream().min(RefusedTree.DEPARTURE_ORDER).map(RefusedTree::refusal);
      router.takeReturns(tick).forEach(next -> step(next.ordinal(), next.task(), router));
      Teleports teleports = router.takeSummary();
      onCommit.add(() -> live.outputs().count(teleports));
      return new Done(answer, refusal);
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
      throw thrown;
    }
  }

  private @Nullable Object step(int ordinal, Task task, TeleportRouter router) {
    visited.add(ordinal);

    Report report = live.shards().change(ordinal, new ShardRequest.RunTask(ordinal, task), undo);
    Report.Failure failed = report.failure();
    if (failed != null) {
      fatal |= failed.fatal();
      // The work is the command's own code, which needs no hook's name around it.
      Throwable cause = task instanceof Task.Work ? failed.exception().getCause() : null;
      if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof RuntimeException own ? own : failed.exception();
    }
    router.add(task, report);
    report.outputs().forEach(this::hold);
    SharedWrites writes = report.writes();
    if (writes != null) {
      editor.change(() -> writes.applyTo(live.shared(), undo));
    }
    return report.answer();
  }

  boolean hasEnteredADimension() {
    return !visited.isEmpty();
  }

  /** Holds back an output until the command has succeeded. */
  void hold(Output output) {
    if (output instanceof Output.Emitted news && news.event() instanceof Event.JobEnded) {
      // The jobs' own limit bounds these, and none may be lost.
      onCommit(() -> live.outputs().fromCommand(output));
      return;
    }
    int waiting = 0;
    if (output instanceof Output.Message letter) {
      waiting = Objects.requireNonNull(live.registry().find(letter.to())).inboxSize();
    } else if (output instanceof Output.CommandCall) {
      waiting = live.outputs().waitingOrders().size();
    }
    if (outputs == Output.LIMIT || waiting >= Output.LIMIT) {
      throw new IllegalStateException(
          "a command may hand on at most %s messages, events and commands, and none to a queue that holds as many"
              .formatted(Output.LIMIT));
    }
    outputs++;
    onCommit(() -> live.outputs().fromCommand(output));
  }

  void onCommit(Runnable action) {
    onCommit.add(action);
  }

  /** Notes a failure. The first is the one to know. */
  void fail(Throwable thrown) {
    failure = failure == null ? thrown : failure;
    fatal |= Failures.isFatal(thrown);
  }

  @Nullable Throwable failure() {
    return failure;
  }

  boolean hasFatalFailure() {
    return fatal;
  }

  /** Whether the log can no longer be trusted, so that the simulation must stop. */
  boolean isBeyondRepair() {
    return fatal || editor.isTorn();
  }

  void commit() {
    undo.end();
    onCommit.forEach(Runnable::run);
    undo.commit();
    live.registry().publish();
  }

  Savepoint savepoint() {
    Savepoint point = new Savepoint(undo.end(), onCommit.size(), outputs);
    trackShared();
    return point;
  }

  /** Undoes all since a point, a failure included. The command may then go on, or end. */
  void rollBackTo(Savepoint point) {
    undo.rollBackTo(point.steps);
    onCommit.subList(point.held, onCommit.size()).clear();
    outputs = point.outputs;
    failure = null;
    trackShared();
  }

  private void trackShared() {
    live.shared().track(undo);
    // The command may hold the shared values from before.
    live.shared().contents.variables.rows.remember(0);
  }

  /** Keeps stop hooks from running in the dimensions that are half changed. */
  void giveUp() {
    undo.end();
    visited.forEach(ordinal -> live.shards().ask(ordinal, new ShardRequest.Abandon(ordinal)));
  }
}
