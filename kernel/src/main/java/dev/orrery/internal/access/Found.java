package dev.orrery.internal.access;

import dev.orrery.Entity;
import dev.orrery.internal.base.Sorter;
import dev.orrery.internal.entity.Place;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Stream;

/** The entities that a search has found. Its memory serves each search in turn. */
public abstract class Found extends AbstractList<Entity> implements RandomAccess {
  private static final String WHAT = "a searcher";
  private static final int FIRST_CAPACITY = 16;

  protected final Lease lease;
  protected final Sorter sorter = new Sorter();
  protected long[] places = new long[FIRST_CAPACITY];
  protected int size;
  private final boolean inCommand;

  protected Found(Lease lease) {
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
    modCount++;
  }

  /** Adds an entity to the list. */
  public final void found(int table, int row) {
    if (size == places.length) {
      places = Arrays.copyOf(places, size + (size >> 1));
    }
    places[size++] = Place.of(table, row);
  }

  /** Sorts the end of the list, which is of one table. It drops doubles, and one entity. */
  protected final void putInOrder(int from, long except) {
    sorter.sort(places, places, from, size);
    int kept = from;
    long previous = Place.NOWHERE;
    for (int i = from; i < size; i++) {
      long place = places[i];
      if (place != previous && place != except) {
        places[kept++] = place;
      }
      previous = place;
    }
    size = kept;
  }

  @Override
  public final int size() {
    checkUse();
    return size;
  }

  @Override
  public final Entity get(int index) {
    long place = places[checked(index)];
    return inCommand ? lease.handle(place) : lease.plainHandle(place);
  }

  protected final int checked(int index) {
    return Objects.checkIndex(index, size());
  }

  @Override
  public final Iterator<Entity> iterator() {
    return new Walk(this);
  }

  @Override
  public final Stream<Entity> parallelStream() {
    return stream();
  }

  private static final class Walk implements Iterator<Entity> {
    private final Found found;
    private final int search;
    private int index;

    Walk(Found found) {
      this.found = found;
      search = found.modCount;
    }

    @Override
    public boolean hasNext() {
      if (found.modCount != search) {
        throw new ConcurrentModificationException(
            "a searcher searched again during a loop over what it had found; use a second"
                + " searcher");
      }
      return index < found.size;
    }

    @Override
    public Entity next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return found.get(index++);
    }
  }
}
