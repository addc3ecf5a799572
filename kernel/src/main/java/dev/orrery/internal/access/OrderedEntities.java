package dev.orrery.internal.access;

import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.LongField;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.EntityTable.GapReason;
import dev.orrery.internal.entity.Guests;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.RowBatch;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code shuffled} or {@code sorted}, whose order is fixed at the call. It holds the
 * entries of {@link Prefetch}, with a range of rows for each page.
 */
public class OrderedEntities extends EntityCollection {
  private static final String WHAT = "a loop over entities";

  private final Contents contents;
  private final Lease lease;
  private final Query query;
  private final RowRange[] ranges;
  private final int[] entries;

  /** Whether an entity keeps its turn when its kind changes. */
  private final boolean followsChanges;

  private @Nullable RowBatch prefetcher;

  /** Where each entity that has changed its kind was last found, by its position plus 1. */
  private @Nullable LongMap followed;

  /** The result under an undo log: a subclass, so that a tick's loops see one iterator class. */
  private static final class InCommand extends OrderedEntities {
    InCommand(Lease lease, Contents contents, Query query) {
      super(lease, contents, query, true);
    }

    @Override
    public Iterator<Entity> iterator() {
      return Handle.Logged.each(super.iterator());
    }
  }

  private OrderedEntities(Lease lease, Contents contents, Query query, boolean followsChanges) {
    this.followsChanges = followsChanges;
    this.lease = lease;
    this.contents = contents;
    this.query = query;
    ranges = RowRange.all(lease.population, query);
    int[] listed = new int[lease.population.count(query)];
    int count = 0;
    for (int number = 0; number < ranges.length; number++) {
      count = list(ranges[number], number << Prefetch.INDEX_BITS, listed, count);
    }
    entries = count == listed.length ? listed : Arrays.copyOf(listed, count);
  }

  private int list(RowRange range, int firstEntry, int[] listed, int start) {
    Guests guests = range.table.guests;
    if (range.table.gapCount() == 0 && guests == null) {
      for (int index = 0; index < range.end; index++) {
        listed[start + index] = firstEntry + index;
      }
      return start + range.end;
    }
    int at = start;
    for (int index = 0; index < range.end; index++) {
      int row = range.firstRow + index;
      if (!range.table.isGap(row) && (guests == null || !guests.has(row) || isLate(guests, row))) {
        listed[at++] = firstEntry + index;
      }
    }
    return at;
  }

  /** Whether a guest is still owed the turn that it would have had with no zones. */
  private boolean isLate(Guests guests, int row) {
    return followsChanges
        && guests.hasChanged()
        && guests.wasAmong(row, lease.population.model.matching(query));
  }

  /** The entities that a loop over all gives, in a zone. */
  static OrderedEntities asStored(Lease lease, Contents contents, Query query) {
    lease.checkRead(WHAT);
    return new OrderedEntities(lease, contents, query, false);
  }

  private static OrderedEntities of(Lease lease, Contents contents, Query query) {
    return lease.population.undo() == null
        ? new OrderedEntities(lease, contents, query, true)
        : new InCommand(lease, contents, query);
  }

  /** The entities that match, in the order of a Fisher-Yates shuffle from the last index down. */
  public static OrderedEntities shuffled(
      Lease lease, Contents contents, Query query, RandomStream random) {
    OrderedEntities all = of(lease, contents, query);
    SplitMix.shuffle(all.entries, random);
    return all;
  }

  public static OrderedEntities sorted(
      Lease lease, Contents contents, Query query, Field by, boolean descending) {
    if (!(by instanceof IntField
        || by instanceof LongField
        || by instanceof FloatField
        || by instanceof DoubleField)) {
      throw new IllegalArgumentException(
          "cannot sort by " + Names.quote(by.name()) + ", which holds no number");
    }
    OrderedEntities all = of(lease, contents, query);
    long[] keys = new long[all.entries.length];
    long[] sorted = new long[keys.length];
    Cursor cursor = new Cursor(all, keys.length);
    for (int i = 0; cursor.hasNext(); i++) {
      keys[i] = keyOf(cursor.next(), by, descending);
      sorted[i] = all.entries[i];
    }
    new Sorter().sort(keys, sorted, 0, keys.length);
    Arrays.setAll(all.entries, i -> (int) sorted[i]);
    return all;
  }

  private static long keyOf(Entity entity, Field by, boolean descending) {
    if (by instanceof IntField || by instanceof LongField) {
      long number = by instanceof IntField field ? entity.get(field) : entity.get((LongField) by);
      return descending ? ~number : number;
    }
    double real = by instanceof FloatField field ? entity.get(field) : entity.get((DoubleField) by);
    return Sorter.keyOf(descending ? -real : real);
  }

  @Override
  public Iterator<Entity> iterator() {
    // Several threads may loop over one result of a snapshot's, and a batch is for one.
    boolean prefetches = entries.length >= RowBatch.MANY && !lease.anyThread;
    return new Cursor(this, prefetches ? 0 : entries.length);
  }

  @Override
  public int size() {
    int size = 0;
    for (Cursor cursor = new Cursor(this, entries.length); cursor.hasNext(); cursor.next()) {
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

  /** Where the entity of a gap is now, or nowhere if it is gone or no longer matches. */
  private long follow(int position, EntityTable table, int row) {
    Population population = lease.population;
    if (!followsChanges || table.fateOf(row) != GapReason.MOVED) {
      return RowAddress.NOWHERE;
    }
    followed = followed == null ? new LongMap() : followed;
    long known = followed.get(position + 1L);
    long address =
        population.follow(known == LongMap.ABSENT ? RowAddress.of(table.number, row) : known);
    followed.put(position + 1L, address);
    int[] kinds = population.model.matching(query);
    return !population.isGap(address) && Arrays.binarySearch(kinds, population.kindAt(address)) >= 0
        ? address
        : RowAddress.NOWHERE;
  }

  private int prefetch(int first) {
    RowBatch batch = prefetcher;
    if (batch == null) {
      batch =
          new RowBatch(
              contents.population,
              contents.layers.layers().values(),
              Arrays.stream(ranges).map(range -> range.table).distinct().toList(),
              Arrays.stream(ranges).map(RowRange::block).toArray(Block[]::new),
              entries);
      prefetcher = batch;
    }
    return batch.prefetch(first);
  }

  /**
   * It calls none of its own methods on a rare path, so that the JIT compiler can keep it in
   * registers.
   */
  private static final class Cursor implements Iterator<Entity> {
    private final OrderedEntities all;
    private final Lease lease;
    private int at;

    /** The entries before this one need no prefetching. */
    private int fetched;

    // The entity of the entry, while its table has that many gaps.
    private EntityTable table = RowRange.NONE.table;
    private Block block = RowRange.NONE.block();
    private int index;
    private int gapsSeen = -1;

    Cursor(OrderedEntities all, int fetched) {
      this.all = all;
      this.fetched = fetched;
      lease = all.lease;
    }

    @Override
    public boolean hasNext() {
      lease.checkRead(WHAT);
      for (; ; at++) {
        if (at >= fetched) {
          if (at >= all.entries.length) {
            gapsSeen = -1;
            return false;
          }
          fetched = all.prefetch(at);
        }
        int entry = all.entries[at];
        RowRange range = all.ranges[entry >>> Prefetch.INDEX_BITS];
        table = range.table;
        block = range.block();
        index = entry & Prefetch.INDEX_MASK;
        if (!table.isGap(block, index)) {
          break;
        }
        long address = all.follow(at, table, block.firstRow + index);
        if (address != RowAddress.NOWHERE) {
          table = lease.population.tableAt(address);
          block = table.rows.blockOf(RowAddress.row(address));
          index = RowAddress.row(address) - block.firstRow;
          break;
        }
      }
      gapsSeen = table.gapCount();
      return true;
    }

    @Override
    public Entity next() {
      if (!(lease.mayRead() && table.gapCount() == gapsSeen) && !hasNext()) {
        throw new NoSuchElementException();
      }
      at++;
      gapsSeen = -1;
      return new Handle(lease, table, block, block.doubles, index);
    }
  }
}
