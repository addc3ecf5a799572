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

/** The result of {@code shuffled} or {@code sorted}, whose order is fixed at the call. */
public class OrderedEntities extends EntityCollection {
  private static final String WHAT = "a loop over entities";

  private final Lease lease;
  private final int[] kinds;
  private final long[] addresses;

  /** The result under an undo log: a subclass, so that a tick's loops see one iterator class. */
  private static final class InCommand extends OrderedEntities {
    InCommand(Lease lease, int[] kinds, long[] addresses) {
      super(lease, kinds, addresses);
    }

    @Override
    public Iterator<Entity> iterator() {
      return Handle.Logged.each(super.iterator());
    }
  }

  private OrderedEntities(Lease lease, int[] kinds, long[] addresses) {
    this.lease = lease;
    this.kinds = kinds;
    this.addresses = addresses;
  }

  /** The entities that match, in the order of a Fisher-Yates shuffle from the last index down. */
  public static OrderedEntities shuffled(Lease lease, Query query, RandomStream random) {
    long[] addresses = addressesOf(lease.population, query);
    for (int last = addresses.length - 1; last > 0; last--) {
      int drawn = random.nextInt(last + 1);
      long address = addresses[drawn];
      addresses[drawn] = addresses[last];
      addresses[last] = address;
    }
    return of(lease, query, addresses);
  }

  public static OrderedEntities sorted(Lease lease, Query query, Field by, boolean descending) {
    if (!(by instanceof IntField
        || by instanceof LongField
        || by instanceof FloatField
        || by instanceof DoubleField)) {
      throw new IllegalArgumentException(
          "cannot sort by " + Names.quote(by.name()) + ", which holds no number");
    }
    long[] addresses = addressesOf(lease.population, query);
    long[] keys = new long[addresses.length];
    for (int i = 0; i < addresses.length; i++) {
      keys[i] = keyOf(lease.handle(addresses[i]), by, descending);
    }
    new Sorter().sort(keys, addresses, 0, addresses.length);
    return of(lease, query, addresses);
  }

  private static long keyOf(Entity entity, Field by, boolean descending) {
    if (by instanceof IntField || by instanceof LongField) {
      long number = by instanceof IntField field ? entity.get(field) : entity.get((LongField) by);
      return descending ? ~number : number;
    }
    double real = by instanceof FloatField field ? entity.get(field) : entity.get((DoubleField) by);
    return Sorter.keyOf(descending ? -real : real);
  }

  private static OrderedEntities of(Lease lease, Query query, long[] addresses) {
    int[] kinds = lease.population.model.matching(query);
    return lease.population.undo() == null
        ? new OrderedEntities(lease, kinds, addresses)
        : new InCommand(lease, kinds, addresses);
  }

  private static long[] addressesOf(Population population, Query query) {
    long[] addresses = new long[population.count(query)];
    int count = 0;
    for (int kind : population.model.matching(query)) {
      EntityTable table = population.existingTable(kind);
      if (table != null) {
        list(table, addresses, count);
        count += table.livingCount();
      }
    }
    return addresses;
  }

  private static void list(EntityTable table, long[] addresses, int start) {
    int rows = table.rows.size();
    long first = RowAddress.of(table.number, 0);
    if (table.livingCount() == rows) {
      for (int row = 0; row < rows; row++) {
        addresses[start + row] = first + row;
      }
      return;
    }
    int at = start;
    for (int row = 0; row < rows; row++) {
      if (!table.isGap(row)) {
        addresses[at++] = first + row;
      }
    }
  }

  @Override
  public Iterator<Entity> iterator() {
    return new Cursor(this);
  }

  @Override
  public int size() {
    int size = 0;
    for (int index = nextIndex(0); index < addresses.length; index = nextIndex(index + 1)) {
      size++;
    }
    return size;
  }

  /** Throws: this collection looks like a copy, so removing from it must not change the world. */
  @Override
  public boolean removeIf(Predicate<? super Entity> filter) {
    throw new UnsupportedOperationException(
        "the result of shuffled or sorted cannot be changed; filter its stream() to pass over"
            + " entities, or call remove() on each to remove them from the world");
  }

  /** The first index from {@code first} on whose entity is still there, and still matches. */
  private int nextIndex(int first) {
    lease.checkRead(WHAT);
    int index = first;
    while (index < addresses.length
        && lease.population.hasGaps()
        && lease.population.isGap(addresses[index])
        && !follow(index)) {
      index++;
    }
    return index;
  }

  private boolean follow(int index) {
    long address = lease.population.follow(addresses[index]);
    boolean matches =
        !lease.population.isGap(address)
            && Arrays.binarySearch(kinds, lease.population.kindAt(address)) >= 0;
    if (matches) {
      addresses[index] = address;
    }
    return matches;
  }

  private static final class Cursor implements Iterator<Entity> {
    private final OrderedEntities entities;
    private int index;

    Cursor(OrderedEntities entities) {
      this.entities = entities;
    }

    @Override
    public boolean hasNext() {
      index = entities.nextIndex(index);
      return index < entities.addresses.length;
    }

    @Override
    public Entity next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return entities.lease.plainHandle(entities.addresses[index++]);
    }
  }
}
