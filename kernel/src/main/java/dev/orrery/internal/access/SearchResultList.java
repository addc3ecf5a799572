package dev.orrery.internal.access;

import dev.orrery.Entity;
import java.util.AbstractList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.Spliterator;
import java.util.stream.Stream;

/**
 * A user's view of what has been found. A searcher shows the last search, whichever that is. A
 * result shows one search, and throws after the next. It holds no memory of its own, so that the
 * JIT compiler can do away with it.
 */
public class SearchResultList extends AbstractList<Entity> implements RandomAccess {
  private static final long EVERY_SEARCH = Long.MAX_VALUE;

  private final SearchResult found;

  /** The number of the last search that it may show. */
  private final long lastSearch;

  /** A result of the last search, or else a searcher. */
  protected SearchResultList(SearchResult found, boolean isResult) {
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

  protected final int checked(int index) {
    return Objects.checkIndex(index, size());
  }

  @Override
  public final Iterator<Entity> iterator() {
    return new Walk(found, Math.min(lastSearch, found.searches));
  }

  // What is derived from a searcher is of one search.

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

  private SearchResultList result() {
    return new SearchResultList(found, true);
  }

  private static void checkFresh(SearchResult found, long lastSearch) {
    if (found.searches > lastSearch) {
      throw new ConcurrentModificationException(
          "a search's result was used after its searcher had searched again; use a second"
              + " searcher, or keep a List.copyOf the result");
    }
  }

  private static final class Walk implements Iterator<Entity> {
    private final SearchResult found;
    private final long search;
    private int index;

    Walk(SearchResult found, long search) {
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
