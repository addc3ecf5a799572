package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.RowAddress;
import java.util.Arrays;

/** The entities that a search has found. Its memory serves each search in turn. */
public abstract class SearchResult {
  private static final String WHAT = "a searcher";
  private static final int FIRST_CAPACITY = 16;

  protected final Lease lease;
  protected final Sorter sorter = new Sorter();
  protected long[] places = new long[FIRST_CAPACITY];
  protected int size;
  private final boolean inCommand;

  /** How many searches there have been. */
  long searches;

  protected SearchResult(Lease lease) {
    this.lease = lease;
    inCommand = lease.population.undo() != null;
  }

  /** Throws unless this thread may search now. */
  protected final void checkUse() {
    lease.checkRead(WHAT);
  }

  /** Empties the list for a search whose input has been checked. */
  protected final void restart() {
    size = 0;
    searches++;
  }

  /** Adds an entity to the list. */
  public final void found(int table, int row) {
    if (size == places.length) {
      places = Arrays.copyOf(places, size + (size >> 1));
    }
    places[size++] = RowAddress.of(table, row);
  }

  /** Sorts the end of the list, which is of one table. It drops doubles, and one entity. */
  protected final void putInOrder(int from, long except) {
    sorter.sort(places, places, from, size);
    int kept = from;
    long previous = RowAddress.NOWHERE;
    for (int i = from; i < size; i++) {
      long place = places[i];
      if (place != previous && place != except) {
        places[kept++] = place;
      }
      previous = place;
    }
    size = kept;
  }

  final Entity entityAt(int index) {
    long place = places[index];
    return inCommand ? lease.handle(place) : lease.plainHandle(place);
  }
}
