package dev.orrery.internal.layer;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A budget of memory for the pages of layers, and a place for those that do not fit it. */
public final class Paging {
  final PageCache cache;
  final Store store;

  /** Whether the last write has failed, and that has been logged. */
  volatile boolean isFailing;

  /** Keeps pages for as long as this JVM needs them. Any thread may call it. */
  public interface Store {
    /** Stores a page, and returns a number from 0 for where it is. */
    long write(byte[] page) throws StoreException;

    /** Fills an array of the page's length, or throws if the page is not as it was written. */
    void read(long place, byte[] page) throws StoreException;

    /** Takes back the room of a page that nothing needs any more. */
    void free(long place);
  }

  /** The disk has failed. */
  public static final class StoreException extends Exception {
    private static final long serialVersionUID = 1;

    public StoreException(String problem, @Nullable Throwable cause) {
      super(problem, cause);
    }
  }

  /** A page cannot be read back. It is an Error, since no hook can make up for the cells. */
  public static final class UnreadablePageError extends Error {
    private static final long serialVersionUID = 1;

    UnreadablePageError(StoreException cause) {
      super(cause.getMessage(), cause);
    }
  }

  /**
   * {@code background} writes pages out, and reads them back ahead of need. It needs three threads.
   */
  public Paging(long budgetBytes, Consumer<Runnable> background, Store store) {
    this(new PageCache(budgetBytes, background), store);
  }

  private Paging(PageCache cache, Store store) {
    this.cache = cache;
    this.store = store;
  }

  /** Paging that shares this budget, and has a store of its own. */
  public Paging to(Store other) {
    return new Paging(cache, other);
  }
}
