package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.GapReason;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The right to use one population: for one hook on one thread, or in a snapshot for ever.
 *
 * <p>The thread fields need no synchronization. Only the holder ever writes them, so no other
 * thread can find itself in one.
 */
public final class Lease {
  private static final ThreadLocal<@Nullable Lease> RUNNING = new ThreadLocal<>();

  public final Population population;

  /** The part of a parallel loop that holds it, if one does. Such a lease has no writer. */
  public final @Nullable LoopPart part;

  /** What its writer may share bulk work with. */
  final ParallelFor parallelFor;

  final boolean anyThread;
  @Nullable Thread reader;
  @Nullable Thread writer;

  private final @Nullable EntityEditor editor;
  private final String dimension;
  private final long tick;

  /** The name of the hook, or of whatever else holds this lease. */
  private final String holder;

  /** The command, or the hook of another simulation, inside which this one runs. */
  private @Nullable Lease outer;

  /** The leases that end with this one. */
  private @Nullable Map<Population, Lease> companions;

  private boolean suspended;

  private Lease(
      Population population,
      @Nullable EntityEditor editor,
      @Nullable LoopPart part,
      ParallelFor parallelFor,
      boolean anyThread,
      String dimension,
      long tick,
      String holder) {
    this.population = population;
    this.editor = editor;
    this.part = part;
    this.parallelFor = parallelFor;
    this.anyThread = anyThread;
    this.dimension = dimension;
    this.tick = tick;
    this.holder = holder;
    reader = anyThread ? null : Thread.currentThread();
    writer = editor == null ? null : reader;
  }

  /** Lets a hook on this thread read and write, until {@link #end}. */
  public static Lease forHook(
      Population population,
      EntityEditor editor,
      ParallelFor parallelFor,
      String dimension,
      long tick,
      String hook) {
    return new Lease(population, editor, null, parallelFor, false, dimension, tick, hook).enter();
  }

  /** Lets this thread run a part of a parallel loop of this lease's hook, until {@link #end}. */
  public Lease forPart(LoopPart itsPart) {
    return new Lease(population, null, itsPart, ParallelFor.ALONE, false, dimension, tick, holder)
        .enter();
  }

  private Lease enter() {
    outer = RUNNING.get();
    RUNNING.set(this);
    return this;
  }

  /**
   * Takes it from its hook for the time of a parallel loop, or gives it back. Otherwise a part
   * could use it just if it happened to run on the hook's thread.
   */
  public void suspend(boolean away) {
    suspended = away;
    reader = away ? null : Thread.currentThread();
    writer = editor == null ? null : reader;
    if (companions != null) {
      companions.values().forEach(companion -> companion.suspend(away));
    }
    // So must those of the command that this hook is a part of.
    if (outer != null
        && population.undo() != null
        && outer.population.undo() == population.undo()) {
      outer.suspend(away);
    }
  }

  /** Lets this thread read, until {@link #end}. */
  public static Lease toRead(Population population, String dimension, long tick, String holder) {
    return new Lease(population, null, null, ParallelFor.ALONE, false, dimension, tick, holder);
  }

  /** Lets any thread read a frozen population. */
  public static Lease ofSnapshot(Population population, String dimension, long tick) {
    return new Lease(
        population, null, null, ParallelFor.ALONE, true, dimension, tick, "a snapshot");
  }

  /** Lets whoever may read under this lease read another population too, for as long. */
  public Lease alsoToRead(Population other, String itsDimension) {
    if (other == population) {
      return this;
    }
    if (anyThread) {
      return ofSnapshot(other, itsDimension, tick);
    }
    return companion(other, itsDimension, holder);
  }

  /** The same for those that ask to come in. */
  public Lease toReadTravellers(Population travellers) {
    return companion(travellers, dimension, "the traveller in " + holder);
  }

  private Lease companion(Population other, String itsDimension, String itsHolder) {
    companions = companions == null ? new HashMap<>() : companions;
    return companions.computeIfAbsent(
        other, unused -> toRead(other, itsDimension, tick, itsHolder));
  }

  /** Names the hook that this thread is in, or else the thread. */
  public static String describeCaller() {
    Lease running = RUNNING.get();
    return running != null
        ? running.name()
        : "thread " + Names.quote(Thread.currentThread().getName());
  }

  @SuppressWarnings("NullAway") // It does not see that the thread-local may hold null.
  public void end() {
    reader = null;
    writer = null;
    if (companions != null) {
      companions.values().forEach(Lease::end);
    }
    if (editor != null || part != null) {
      RUNNING.set(outer);
    }
  }

  public String dimension() {
    return dimension;
  }

  public long tick() {
    return tick;
  }

  /** Whether no other hook has been entered on this thread since this one was. */
  public boolean isInnermost() {
    return RUNNING.get() == this;
  }

  boolean mayWrite() {
    return writer == Thread.currentThread();
  }

  boolean mayRead() {
    return reader == Thread.currentThread() || anyThread;
  }

  /** Throws unless this thread may use {@code what} now. */
  public void checkRead(String what) {
    if (!mayRead()) {
      throw misuse(what);
    }
  }

  /** The editor, if this thread may change things through {@code what} now. */
  public EntityEditor editor(String what) {
    if (writer != Thread.currentThread() || editor == null) {
      throw misuse(what);
    }
    return editor;
  }

  EntityEditor editor(EntityTable table) {
    if (writer != Thread.currentThread() || editor == null) {
      throw misuse(table);
    }
    return editor;
  }

  public Entity handle(long place) {
    return population.undo() == null ? plainHandle(place) : LoggedHandle.of(plainHandle(place));
  }

  /** A handle that saves no row before it writes. */
  Entity plainHandle(long place) {
    EntityTable table = population.tableAt(place);
    Block block = table.rows.blockOf(RowAddress.row(place));
    return new Handle(this, table, block, block.doubles, PagedTable.indexOf(RowAddress.row(place)));
  }

  public Fields variables(EntityTable variables) {
    if (part == null) {
      variables.rows.remember(0);
    }
    Block block = variables.rows.blockOf(0);
    return new RowAccess(this, variables, block, block.doubles, 0);
  }

  /** Reads a row of a table that is no part of any world. */
  public Fields fields(EntityTable table, int row) {
    Block block = table.rows.blockOf(row);
    return new RowAccess(this, table, block, block.doubles, PagedTable.indexOf(row));
  }

  @Nullable Entity resolve(long ref) {
    if (ref < 0 && part != null) {
      return part.resolve(this, ref);
    }
    long place = population.links.resolve(ref);
    return place == RowAddress.NOWHERE ? null : handle(place);
  }

  /** The reference to store for a user's handle, or for null. */
  long refTo(@Nullable Entity target) {
    if (target == null) {
      return 0;
    }
    return part != null
        ? part.refTo(placeOf(target))
        : editor("a reference").refTo(placeOf(target));
  }

  /** The log of its writes. A part has none: its rows are saved when its loop ends. */
  @Nullable UndoLog log() {
    return part == null ? population.undo() : null;
  }

  /** What the lists and maps that it may change in place are marked with. */
  Object mark() {
    return part != null ? part.mark : population.mark();
  }

  /** Where a living entity is, if the handle is one of this lease's. */
  public long placeOf(Entity entity) {
    Handle handle = (Handle) entity;
    long place = handle.lease.locate(handle.table, handle.row());
    if (handle.lease != this) {
      throw new IllegalArgumentException(
          "%s belongs to %s, and is not an entity that %s may link to; store its id instead"
              .formatted(handle, handle.lease.describeHolder(), describeHolder()));
    }
    return place;
  }

  /** Where the entity that was in a row is now, or where it ended. */
  long trace(EntityTable table, int row) {
    if (!mayRead()) {
      throw misuse(table);
    }
    long place = RowAddress.of(table.number, row);
    return table.isGap(row) ? population.follow(place) : place;
  }

  /** Where the entity that was in a row is now. It throws if the entity is gone. */
  long locate(EntityTable table, int row) {
    long place = trace(table, row);
    if (table.isGap(row) && population.isGap(place)) {
      boolean removed =
          population.tableAt(place).fateOf(RowAddress.row(place)) == GapReason.REMOVED;
      throw new IllegalStateException(
          (removed ? "%s was removed from %s in tick %s" : "%s left %s in tick %s; find it by id")
              .formatted(population.describe(place), Names.quote(dimension), tick));
    }
    return place;
  }

  IllegalStateException misuse(EntityTable table) {
    if (table.number == Contents.SHARED) {
      return needsCommand("a shared value");
    }
    if (table.number == Contents.VARIABLES) {
      return misuse("a variable");
    }
    String kind = table.kind.name();
    return misuse(
        part != null && mayRead() ? "a " + kind + " that was looked up" : "a " + kind + " handle");
  }

  /** The error for a write to shared state that takes exclusive access. */
  public IllegalStateException needsCommand(String what) {
    return mayRead()
        ? new IllegalStateException(
            "%s cannot be changed by %s; use a command, and change it through its World"
                .formatted(what, describeHolder()))
        : misuse(what);
  }

  IllegalStateException misuse(String what) {
    if (suspended) {
      return new IllegalStateException(
          "%s from %s cannot be used inside its parallel loop; get it from the Dimension that the part is given, or read what you need before the loop"
              .formatted(what, describeHolder()));
    }
    if (mayRead() && part != null) {
      return new IllegalStateException(
          "%s cannot be changed by %s. A part writes only to the entities or the tile that it is given, and to what it spawns; do the rest after the loop"
              .formatted(what, describeHolder()));
    }
    if (mayRead()) {
      return new IllegalStateException(what + " from " + describeHolder() + " can only be read");
    }
    return new IllegalStateException(
        "%s belongs to %s, but %s used it; it is good only during that call and on its thread, so keep ids or values instead"
            .formatted(what, describeHolder(), describeCaller()));
  }

  /** Costs nothing for a {@code static final} field. */
  static void requireWritable(FieldDef field) {
    if (field.column().managed()) {
      throw onlyToRead(field);
    }
  }

  private static IllegalArgumentException onlyToRead(Field field) {
    return new IllegalArgumentException(
        "field %s belongs to a space or a parameter, and can only be read; change it with the methods for that, such as moveTo"
            .formatted(Names.quote(field.name())));
  }

  IllegalArgumentException lacks(EntityTable table, Field field) {
    String owner =
        switch (table.number) {
          case Contents.SHARED -> "the model has no shared value ";
          case Contents.VARIABLES -> "dimension " + Names.quote(dimension) + " has no variable ";
          default -> "kind " + Names.quote(table.kind.name()) + " has no field ";
        };
    return new IllegalArgumentException(
        owner + Names.quote(field.name()) + "; " + table.kind.explainLackOf(field));
  }

  private String describeHolder() {
    return name() + " in tick " + tick;
  }

  private String name() {
    return (part == null ? "" : "a part of a parallel loop in ") + Names.hook(holder, dimension);
  }
}
