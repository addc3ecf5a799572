package dev.orrery.internal.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.Leased;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.SpaceState;
import dev.orrery.internal.entity.SpaceTable;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.field.SpaceDef;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What all spaces have in common: which entities are in one, and the errors for the others. */
abstract class SpaceMembership<T extends SpaceTable> extends SpaceState {
  static final String WHAT = "a space";
  private static final int REMEMBERED_QUERIES = 8;

  /** Null unless the population is a zone's window. */
  final @Nullable Reach reach;

  /** What it knows of each table that it covers, by the table's number. */
  final @Nullable T[] tables;

  /** A cache of recent queries. The readers of a snapshot may race on it, which is harmless. */
  private final @Nullable Selection[] selections = new Selection[REMEMBERED_QUERIES];

  private int nextSelection;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Selection(Query query, int[] tables) {}

  SpaceMembership(SpaceDef def, Population population, IntFunction<T[]> newArray) {
    super(def, population);
    tables = newArray.apply(2 * population.model.kindCount());
    reach = population.window == null ? null : population.window.reach();
  }

  abstract T newTable(EntityTable table);

  @Override
  protected final SpaceTable follow(EntityTable table) {
    T entities = newTable(table);
    if (isLive(table)) {
      tables[table.number] = entities;
    }
    return entities;
  }

  /** What it knows of a table, by its number, or null if that has no living entity. */
  final @Nullable T nonEmpty(int number) {
    T entities = tables[number];
    return entities != null && entities.table.livingCount() > 0 ? entities : null;
  }

  /** What it knows of the table of an entity, which must be in this space. */
  final T entitiesAt(long address) {
    T entities = tables[RowAddress.table(address)];
    if (entities == null) {
      throw notIn(population.tableAt(address).kind);
    }
    return entities;
  }

  /** In a zone, throws unless all within a radius of a point is in reach. */
  final void requireInReach(double x, double y, double radius, String purpose) {
    if (reach != null) {
      reach.require(x, y, radius, purpose);
    }
  }

  /** In a zone, throws. */
  final void requireWhole(String toDo) {
    if (reach != null) {
      throw Reach.refusal(toDo + " " + this);
    }
  }

  /** The lease of a dimension that this thread may read. */
  static Lease toRead(DimensionView dimension) {
    Lease lease = ((Leased) dimension).lease();
    lease.checkRead("a dimension");
    return lease;
  }

  /**
   * The numbers of the tables in this space that a query matches, staging tables included, in the
   * order of a loop over all.
   */
  @SuppressWarnings("ReferenceEquality") // One that is only equal takes the slow way.
  final int[] tablesOf(Query query) {
    for (Selection selection : selections) {
      if (selection != null && selection.query == query) {
        return selection.tables;
      }
    }
    return select(query);
  }

  private int[] select(Query query) {
    int[] numbers =
        Arrays.stream(population.model.matching(query))
            .filter(this::covers)
            .flatMap(kind -> IntStream.of(kind, population.model.kindCount() + kind))
            .toArray();
    if (numbers.length == 0) {
      throw query instanceof Kind kind
          ? notIn(kind)
          : new IllegalArgumentException("the query matches no kind that is in " + this);
    }
    for (int i = 0; i < numbers.length; i += 2) {
      population.load(numbers[i]);
    }
    int slot = nextSelection;
    selections[slot] = new Selection(query, numbers);
    nextSelection = (slot + 1) % REMEMBERED_QUERIES;
    return numbers;
  }

  /** The table of an entity that must be in this space. */
  final EntityTable tableOf(long address) {
    EntityTable table = population.tableAt(address);
    if (!covers(table.number)) {
      throw notIn(table.kind);
    }
    return table;
  }

  /** The address of a user's entity, which must be in this dimension. */
  final long addressOf(Entity entity) {
    Handle handle = (Handle) entity;
    return requireLive(handle.table(), requireHere(handle.toRead(), handle.address()));
  }

  /** What this space knows of the table of a user's entity, which must be in this dimension. */
  final SpaceTable spaceTableOf(Handle handle) {
    requireHere(handle.toRead(), handle.address());
    return Spaces.tableOf(def, population, handle.table());
  }

  /** The address of a user's entity, which must be in this dimension and may be changed now. */
  final long addressToChange(Entity entity) {
    Handle handle = (Handle) entity;
    return requireLive(handle.table(), requireHere(handle.toWrite(), handle.address()));
  }

  private long requireLive(EntityTable table, long address) {
    if (!isLive(table)) {
      throw new IllegalStateException(
          "%s is not in %s until its parallel loop ends"
              .formatted(population.describe(address), this));
    }
    return address;
  }

  private long requireHere(Lease lease, long address) {
    if (lease.population != population) {
      throw fromElsewhere(lease, address);
    }
    return address;
  }

  private IllegalArgumentException fromElsewhere(Lease lease, long address) {
    return new IllegalArgumentException(
        "%s is from another dimension or snapshot than this copy of %s"
            .formatted(lease.population.describe(address), this));
  }

  /** Throws if a table is too large for an index. */
  final void requireSearchable(EntityTable table) {
    if (table.rows.size() > Buckets.MAX_ROWS) {
      throw new IllegalStateException(
          "%s can search at most %s entities of one kind".formatted(this, Buckets.MAX_ROWS));
    }
  }

  /** Visits the address of each entity of the kinds that are in this space. */
  final void forEachMember(LongConsumer action) {
    IntStream.range(0, population.model.kindCount()).filter(this::covers).forEach(population::load);
    for (int number = 0; number < 2 * population.model.kindCount(); number++) {
      EntityTable table = covers(number) ? population.tableNumbered(number) : null;
      for (int row = 0; table != null && row < table.rows.size(); row++) {
        if (!table.isGap(row)) {
          action.accept(RowAddress.of(number, row));
        }
      }
    }
  }

  @Override
  protected final IllegalArgumentException notIn(Kind kind) {
    return new IllegalArgumentException(
        "kind %s is not in %s; list the space among its fields"
            .formatted(Names.quote(kind.name()), this));
  }

  /** For an entity of a table that may hold the copies of removed ones. */
  final IllegalStateException unplaced(EntityTable table, int row) {
    return isLive(table) || table.number >= population.model.kindCount()
        ? unplaced(RowAddress.of(table.number, row))
        : new IllegalStateException(
            "the removed %s had no position in %s; ask isPlaced first"
                .formatted(table.kind.name(), this));
  }

  final IllegalStateException unplaced(long address) {
    return new IllegalStateException(
        "%s has no position in %s; give it one with moveTo, after it is spawned or has arrived"
            .formatted(population.describe(address), this));
  }

  final IllegalStateException blocksResize(long address, String position) {
    return new IllegalStateException(
        "%s cannot have that size while %s is at %s"
            .formatted(this, population.describe(address), position));
  }

  @Override
  public final String toString() {
    return "space " + Names.quote(def.name());
  }
}
