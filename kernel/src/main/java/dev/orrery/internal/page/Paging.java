package dev.orrery.internal.page;

import dev.orrery.internal.base.Names;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A budget of memory for pages, and a place for those that do not fit it. */
public final class Paging {
  final PageCache cache;
  final Store store;

  /** Null if only layers are paged. */
  final @Nullable Function<Schema, ColumnCodec> codecs;

  /** Whether the last write has failed, and that has been logged. */
  volatile boolean isFailing;

  /** Keeps pages for as long as this JVM needs them. Any thread may call it. */
  public interface Store {
    /** Stores at most 256 KiB, and returns a number from 0 for where they are. */
    long write(byte[] page) throws StoreException;

    /** Fills an array of the page's length, or throws if the page is not as it was written. */
    void read(long place, byte[] page) throws StoreException;

    /** Takes back the room of a page that nothing needs any more. */
    void free(long place);
  }

  /** What it takes to swap the pages of one sort of table. Any thread may call it. */
  public interface ColumnCodec {
    byte[] encode(Object page);

    Object decode(Column column, byte[] bytes);

    /** About the memory in the values of a page, going by one cell in {@code stride}. */
    long bytesOfValues(@Nullable Object[] page, int stride);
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

    UnreadablePageError(Column column, RuntimeException cause) {
      super(
          "field %s of a sleeping entity cannot be read back from disk: %s"
              .formatted(Names.quote(column.name()), cause.getMessage()),
          cause);
    }
  }

  /**
   * {@code background} writes pages out, and reads them back ahead of need. It needs three threads.
   */
  public Paging(long budgetBytes, Consumer<Runnable> background, Store store) {
    this(new PageCache(budgetBytes, background), store, null);
  }

  private Paging(PageCache cache, Store store, @Nullable Function<Schema, ColumnCodec> codecs) {
    this.codecs = codecs;
    this.cache = cache;
    this.store = store;
  }

  /** Paging that shares this budget, and has a store of its own. */
  public Paging to(Store other) {
    return new Paging(cache, other, codecs);
  }

  /** Paging with this budget and store, that takes the tables of entities too. */
  public Paging with(Function<Schema, ColumnCodec> itsCodecs) {
    return new Paging(cache, store, itsCodecs);
  }

  public long budgetBytes() {
    return cache.budgetBytes;
  }

  /** Starts to read back those of some pages that are only on disk. */
  public void readAhead(List<? extends Swappable> pages) {
    List<? extends Swappable> onDisk = pages.stream().filter(page -> !page.isInMemory()).toList();
    if (!onDisk.isEmpty()) {
      cache.background.accept(
          () -> {
            try {
              onDisk.forEach(Swappable::cells);
            } catch (UnreadablePageError leftToTheTick) {
              // The tick meets the same error if it needs the page.
            }
          });
    }
  }
}
