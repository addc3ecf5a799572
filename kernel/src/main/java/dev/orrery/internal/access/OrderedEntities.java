package dev.orrery.internal.access;

import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.LongField;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Predicate;

/** Some entities, in an order that was fixed when they were picked. */
public class OrderedEntities extends LiveEntities {
  private static final String WHAT = "a loop over entities";

  private final Lease lease;
  private final int[] kinds;
  private final long[] places;

  /** A class of its own, so that the loops of ticks meet only one sort of iterator. */
  private static final class InCommand extends OrderedEntities {
    InCommand(Lease lease, int[] kinds, long[] places) {
      super(lease, kinds, places);
    }

    @Override
    public Iterator<Entity> iterator() {
      return LoggedHandle.each(super.iterator());
    }
  }

  private OrderedEntities(Lease lease, int[] kinds, long[] places) {
    this.lease = lease;
    this.kinds = kinds;
    this.places = places;
  }

  /** By the method of Fisher and Yates, from the last place down. */
  public static OrderedEntities shuffled(Lease lease, Query query, RandomStream random) {
    long[] places = placesOf(lease.population, query);
    for (int last = places.length - 1; last > 0; last--) {
      int drawn = random.nextInt(last + 1);
      long place = places[drawn];
      places[drawn] = places[last];
      places[last] = place;
    }
    return of(lease, query, places);
  }

  public static OrderedEntities sorted(Lease lease, Query query, Field by, boolean descending) {
    if (!(by instanceof IntField
        || by instanceof LongField
        || by instanceof FloatField
        || by instanceof DoubleField)) {
      throw new IllegalArgumentException(
          "cannot sort by " + Names.quote(by.name()) + ", which holds no number");
    }
    long[] places = placesOf(lease.population, query);
    long[] keys = new long[places.length];
    for (int i = 0; i < places.length; i++) {
      keys[i] = keyOf(lease.handle(places[i]), by, descending);
    }
    new Sorter().sort(keys, places, 0, places.length);
    return of(lease, query, places);
  }

  private static long keyOf(Entity entity, Field by, boolean descending) {
    if (by instanceof IntField || by instanceof LongField) {
      long number = by instanceof IntField field ? entity.get(field) : entity.get((LongField) by);
      return descending ? ~number : number;
    }
    double real = by instanceof FloatField field ? entity.get(field) : entity.get((DoubleField) by);
    return Sorter.keyOf(descending ? -real : real);
  }

  private static OrderedEntities of(Lease lease, Query query, long[] places) {
    int[] kinds = lease.population.model.matching(query);
    return lease.population.undo() == null
        ? new OrderedEntities(lease, kinds, places)
        : new InCommand(lease, kinds, places);
  }

  private static long[] placesOf(Population population, Query query) {
    long[] places = new long[population.count(query)];
    int count = 0;
    for (int kind : population.model.matching(query)) {
      EntityTable table = population.existingTable(kind);
      if (table != null) {
        list(table, places, count);
        count += table.livingCount();
      }
    }
    return places;
  }

  private static void list(EntityTable table, long[] places, int start) {
    int rows = table.rows.size();
    long first = RowAddress.of(table.number, 0);
    if (table.livingCount() == rows) {
      for (int row = 0; row < rows; row++) {
        places[start + row] = first + row;
      }
      return;
    }
    int at = start;
    for (int row = 0; row < rows; row++) {
      if (!table.isGap(row)) {
        places[at++] = first + row;
      }
    }
  }

  @Override
  public Iterator<Entity> iterator() {
    return new Walk(this);
  }

  @Override
  public int size() {
    int size = 0;
    for (int turn = nextTurn(0); turn < places.length; turn = nextTurn(turn + 1)) {
      size++;
    }
    return size;
  }

  /** Removing from what looks like a copy must not remove from the world, as it does for all. */
  @Override
  public boolean removeIf(Predicate<? super Entity> filter) {
    throw new UnsupportedOperationException(
        "the result of shuffled or sorted cannot be changed; filter its stream() to pass over"
            + " entities, or call remove() on each to remove them from the world");
  }

  /** The first turn from this one on whose entity is still there, and still matches. */
  private int nextTurn(int first) {
    lease.checkRead(WHAT);
    int turn = first;
    while (turn < places.length
        && lease.population.hasGaps()
        && lease.population.isGap(places[turn])
        && !follow(turn)) {
      turn++;
    }
    return turn;
  }

  private boolean follow(int turn) {
    long place = lease.population.follow(places[turn]);
    boolean matches =
        !lease.population.isGap(place)
            && Arrays.binarySearch(kinds, lease.population.kindAt(place)) >= 0;
    if (matches) {
      places[turn] = place;
    }
    return matches;
  }

  private static final class Walk implements Iterator<Entity> {
    private final OrderedEntities turns;
    private int turn;

    Walk(OrderedEntities turns) {
      this.turns = turns;
    }

    @Override
    public boolean hasNext() {
      turn = turns.nextTurn(turn);
      return turn < turns.places.length;
    }

    @Override
    public Entity next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return turns.lease.plainHandle(turns.places[turn++]);
    }
  }
}
