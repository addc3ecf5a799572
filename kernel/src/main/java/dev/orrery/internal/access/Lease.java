package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.EntityTable.GapReason;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The right to use one population: for one hook on one thread, or for any thread for ever in a
 * snapshot.
 *
 * <p>The thread fields need no synchronization. Only the holder ever writes them, so no other
 * thread can find itself in one.
 */
public final class Lease {
  private static final ThreadLocal<@Nullable Lease> RUNNING = new ThreadLocal<>();

  public final Population population;

  /** The part of a parallel loop that holds this lease, or null. Such a lease has no writer. */
  public final @Nullable LoopPart part;

  /** Spreads bulk work on layers over the free threads. */
  final ParallelFor parallelFor;

  final boolean anyThread;
  @Nullable Thread reader;
  @Nullable Thread writer;

  private final @Nullable EntityEditor editor;
  private final String dimension;
  private final long tick;

  /** The name of the hook, or of whatever else holds this lease. */
  private final String holder;

  /** The lease of the command, or of another simulation's hook, inside which this one runs. */
  private @Nullable Lease outer;

  /** The leases that end with this one. */
  private @Nullable Map<Population, Lease> dependents;

  private boolean suspended;

  /** Set in a zone, and for removed entities. */
  private @Nullable References references;

  /** In a zone: makes the message about something that this lease does not allow. */
  private @Nullable UnaryOperator<String> refusal;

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

  /** Lets this thread run this lease's hook for one zone, until {@link #end}. */
  public Lease forZone(Population window, EntityEditor itsEditor, References itsReferences) {
    Lease lease = forHook(window, itsEditor, ParallelFor.ALONE, dimension, tick, holder);
    lease.references = itsReferences;
    return lease;
  }

  /** A read-only lease on the whole dimension of this zone's lease. It ends with this one. */
  public Lease toReadWhole(Population whole) {
    Lease lease = dependent(whole, dimension, holder);
    lease.references = references;
    lease.refusal = what -> Reach.explainRefusal("change " + what + ", which all zones share");
    return lease;
  }

  /** A lease that allows nothing, and says why in a function of what was used. */
  public Lease refusing(Population whole, UnaryOperator<String> reason) {
    Lease lease = toRead(whole, dimension, tick, holder);
    lease.end();
    lease.refusal = reason;
    return lease;
  }

  private Lease enter() {
    outer = RUNNING.get();
    RUNNING.set(this);
    return this;
  }

  /**
   * Suspends this lease while a parallel loop runs, or resumes it. Otherwise a part could use the
   * hook's objects whenever it happened to run on the hook's thread.
   */
  public void suspend(boolean suspend) {
    suspended = suspend;
    reader = suspend ? null : Thread.currentThread();
    writer = editor == null ? null : reader;
    if (dependents != null) {
      dependents.values().forEach(dependent -> dependent.suspend(suspend));
    }
    // Also the leases of the command that this hook is a part of.
    if (outer != null
        && population.undo() != null
        && outer.population.undo() == population.undo()) {
      outer.suspend(suspend);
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

  /** A read-only lease on another population, for the same threads and as long as this one. */
  public Lease alsoToRead(Population other, String itsDimension) {
    if (other == population) {
      return this;
    }
    if (anyThread) {
      return ofSnapshot(other, itsDimension, tick);
    }
    return dependent(other, itsDimension, holder);
  }

  /** A read-only lease on the travellers that an admit hook sees. It ends with this one. */
  public Lease toReadTravellers(Population travellers) {
    return dependent(travellers, dimension, "the traveller in " + holder);
  }

  /** A read-only lease on copies of removed entities, whose references are this lease's. */
  Lease toReadEnded(Population copies) {
    Lease lease = dependent(copies, dimension, "the removed entity in " + holder);
    lease.references =
        new References() {
          @Override
          public @Nullable Entity resolve(long ref) {
            return Lease.this.resolve(ref);
          }

          @Override
          public long refTo(Entity target) {
            return Lease.this.refTo(target);
          }
        };
    return lease;
  }

  private Lease dependent(Population other, String itsDimension, String itsHolder) {
    dependents = dependents == null ? new HashMap<>() : dependents;
    return dependents.computeIfAbsent(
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
    refusal = null;
    if (dependents != null) {
      dependents.values().forEach(Lease::end);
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

  public boolean mayWrite() {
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

  /** A handle to the entity at an address, which saves its row in the undo log if there is one. */
  public Entity handle(long address) {
    return population.undo() == null
        ? plainHandle(address)
        : Handle.Logged.of(plainHandle(address));
  }

  /** A handle that ignores any undo log. See {@link #handle} for one that respects it. */
  public Entity plainHandle(long address) {
    EntityTable table = population.tableAt(address);
    Block block = table.rows.blockOf(RowAddress.row(address));
    return Handle.of(this, table, block, RowAddress.row(address) - block.firstRow);
  }

  public Fields variables(EntityTable variables) {
    if (part == null) {
      variables.rows.remember(0);
    }
    return fields(variables, 0);
  }

  /** The fields of a row that is not an entity. */
  public Fields fields(EntityTable table, int row) {
    Block block = table.rows.blockOf(row);
    return new RowAccess(this, table, block, block.doubles, PagedTable.indexOf(row));
  }

  @Nullable Entity resolve(long ref) {
    if (references != null) {
      return references.resolve(ref);
    }
    if (ref < 0 && part != null) {
      return part.resolve(this, ref);
    }
    long address = population.links.resolve(ref);
    return address == RowAddress.NOWHERE ? null : handle(address);
  }

  /** The reference to store for a user's handle, or for null. */
  long refTo(@Nullable Entity target) {
    if (target == null) {
      return 0;
    }
    if (references != null) {
      return references.refTo(target);
    }
    return part != null
        ? part.refTo(addressOf(target))
        : editor("a reference").refTo(addressOf(target));
  }

  /** The undo log for writes. A loop's part has none: its rows are saved when the loop ends. */
  @Nullable UndoLog log() {
    return part == null ? population.undo() : null;
  }

  /** The ownership mark of the lists and maps that this lease may change in place. */
  Object mark() {
    return part != null ? part.mark : population.mark();
  }

  /** The address of a living entity. It throws if the handle belongs to another lease. */
  public long addressOf(Entity entity) {
    Handle handle = (Handle) entity;
    long address = handle.lease.locate(handle.table, handle.row());
    if (handle.lease != this) {
      if (handle instanceof OutsideHandle) {
        throw Reach.refusal("attach to " + handle + ", which has no position");
      }
      throw new IllegalArgumentException(
          "%s belongs to %s, and is not an entity that %s may link to; store its id instead"
              .formatted(handle, handle.lease.describeHolder(), describeHolder()));
    }
    return address;
  }

  /** The current address of the entity that was in a row, or its last one if it is gone. */
  long trace(EntityTable table, int row) {
    if (!mayRead()) {
      throw misuse(table);
    }
    long address = RowAddress.of(table.number, row);
    return table.isGap(row) ? population.follow(address) : address;
  }

  /** The current address of the entity that was in a row. It throws if the entity is gone. */
  long locate(EntityTable table, int row) {
    return mayRead() && !table.isGap(row) ? RowAddress.of(table.number, row) : follow(table, row);
  }

  private long follow(EntityTable table, int row) {
    long address = trace(table, row);
    if (population.isGap(address)) {
      boolean removed =
          population.tableAt(address).fateOf(RowAddress.row(address)) == GapReason.REMOVED;
      throw new IllegalStateException(
          (removed ? "%s was removed from %s in tick %s" : "%s left %s in tick %s; find it by id")
              .formatted(population.describe(address), Names.quote(dimension), tick));
    }
    return address;
  }

  IllegalStateException misuse(EntityTable table) {
    if (table.number == EntityTable.SHARED) {
      return needsCommand("a shared value");
    }
    if (table.number == EntityTable.VARIABLES) {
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
    if (refusal != null) {
      return new IllegalStateException(refusal.apply(what));
    }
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

  /** Throws for a field of a space or a parameter. It is free for a {@code static final} one. */
  static void requireWritable(FieldDef field) {
    if (field.column().managed()) {
      throw readOnly(field);
    }
  }

  private static IllegalArgumentException readOnly(Field field) {
    return new IllegalArgumentException(
        "field %s belongs to a space or a parameter, and can only be read; change it with the methods for that, such as moveTo"
            .formatted(Names.quote(field.name())));
  }

  IllegalArgumentException lacks(EntityTable table, Field field) {
    String owner =
        switch (table.number) {
          case EntityTable.SHARED -> "the model has no shared value ";
          case EntityTable.VARIABLES -> "dimension " + Names.quote(dimension) + " has no variable ";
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
