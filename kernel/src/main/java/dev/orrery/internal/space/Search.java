package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.stream.Stream;

/** One searcher's state: the addresses that it last found, in memory that each search reuses. */
abstract class Search {
  private static final String WHAT = "a searcher";
  private static final int FIRST_CAPACITY = 16;

  final Lease lease;
  private final Sorter sorter = new Sorter();
  long[] addresses = new long[FIRST_CAPACITY];
  int size;
  private final boolean inCommand;

  @SuppressWarnings("NullAway.Init") // No address is in this block until there is one.
  private Block block;

  @SuppressWarnings("NullAway.Init") // It comes with the block.
  private EntityTable table;

  private long firstAddress = Long.MIN_VALUE / 2;

  /** How many searches there have been. */
  private long searches;

  Search(Lease lease) {
    this.lease = lease;
    inCommand = lease.population.undo() != null;
  }

  /** Throws unless this thread may search now. */
  final void checkUse() {
    lease.checkRead(WHAT);
  }

  /** Empties the list for a search whose input has been checked. */
  final void restart() {
    size = 0;
    searches++;
  }

  /** Adds an entity to the list. */
  final void found(int table, int row) {
    if (size == addresses.length) {
      addresses = Arrays.copyOf(addresses, size + (size >> 1));
    }
    addresses[size++] = RowAddress.of(table, row);
  }

  /** Sorts the last results, all of one table, and drops duplicates and {@code except}. */
  final void putInOrder(int from, long except) {
    sorter.sort(addresses, addresses, from, size);
    int kept = from;
    long previous = RowAddress.NOWHERE;
    for (int i = from; i < size; i++) {
      long address = addresses[i];
      if (address != previous && address != except) {
        addresses[kept++] = address;
      }
      previous = address;
    }
    size = kept;
  }

  /** Ends a search. Most of its results are in the block of the first, which is kept at hand. */
  final void finish() {
    long index = addresses[0] - firstAddress;
    if (size > 0 && (index < 0 || index >= PagedTable.PAGE_ROWS)) {
      table = lease.population.tableAt(addresses[0]);
      block = table.rows.blockOf(RowAddress.row(addresses[0]));
      firstAddress = RowAddress.of(table.number, block.firstRow);
    }
  }

  final Entity entityAt(int at) {
    long address = addresses[at];
    if (inCommand) {
      return lease.handle(address);
    }
    long index = address - firstAddress;
    EntityTable itsTable = table;
    Block itsBlock = block;
    if (index < 0 || index >= PagedTable.PAGE_ROWS) {
      itsTable = lease.population.tableAt(address);
      itsBlock = itsTable.rows.blockOf(RowAddress.row(address));
      index = (long) RowAddress.row(address) - itsBlock.firstRow;
    }
    return Handle.of(lease, itsTable, itsBlock, (int) index);
  }

  /**
   * The user's list of what has been found. As a <i>searcher</i> it shows the latest search. As a
   * <i>result</i> it shows one search, and throws after the next. It owns no memory, so that the
   * JIT compiler can avoid allocating it.
   */
  static class ResultList extends AbstractList<Entity> implements RandomAccess {
    private static final long EVERY_SEARCH = Long.MAX_VALUE;

    private final Search found;

    /** The number of the last search that it may show. */
    private final long lastSearch;

    /** A result of the last search if {@code isResult}, and otherwise a searcher. */
    ResultList(Search found, boolean isResult) {
      this.found = found;
      lastSearch = isResult ? found.searches : EVERY_SEARCH;
    }

    @Override
    public final int size() {
      found.checkUse();
      checkFresh(found, lastSearch);
      return found.size;
    }

    @Override
    public final Entity get(int index) {
      return found.entityAt(checked(index));
    }

    final int checked(int index) {
      return Objects.checkIndex(index, size());
    }

    @Override
    public final Iterator<Entity> iterator() {
      return new Cursor(found, Math.min(lastSearch, found.searches));
    }

    // A list iterator, sublist or stream of a searcher is tied to one search.

    @Override
    public final ListIterator<Entity> listIterator(int index) {
      return lastSearch == EVERY_SEARCH ? result().listIterator(index) : super.listIterator(index);
    }

    @Override
    public final List<Entity> subList(int from, int to) {
      return lastSearch == EVERY_SEARCH ? result().subList(from, to) : super.subList(from, to);
    }

    @Override
    public final Spliterator<Entity> spliterator() {
      return lastSearch == EVERY_SEARCH ? result().spliterator() : super.spliterator();
    }

    @Override
    public final Stream<Entity> parallelStream() {
      return stream();
    }

    private ResultList result() {
      return new ResultList(found, true);
    }

    private static void checkFresh(Search found, long lastSearch) {
      if (found.searches > lastSearch) {
        throw new ConcurrentModificationException(
            "a search's result was used after its searcher had searched again; use a second"
                + " searcher, or keep a List.copyOf the result");
      }
    }

    private static final class Cursor implements Iterator<Entity> {
      private final Search found;
      private final long search;
      private int index;

      Cursor(Search found, long search) {
        this.found = found;
        this.search = search;
      }

      @Override
      public boolean hasNext() {
        checkFresh(found, search);
        return index < found.size;
      }

      @Override
      public Entity next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        found.checkUse();
        return found.entityAt(index++);
      }
    }
  }
}
