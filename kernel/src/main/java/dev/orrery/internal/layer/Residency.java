package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.format.ByteSink;
import dev.orrery.internal.format.ByteSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How the pages of one live layer leave memory and come back, and which of them must stay. */
final class Residency {
  private static final int LEAST_OPEN_PAGES = 16;
  private static final int OPEN_SHARE = 16;

  final Paging paging;
  final int pageBytes;

  /** So many pages may be open for writing at once. Those cannot leave memory. */
  final long mostOpenPages;

  /** The pages that stay in memory, by their keys with a z of 0. The set never changes. */
  private volatile Set<PageKey> pinned = Set.of();

  private final CellType type;

  Residency(Paging paging, CellType type, int pageCells) {
    this.paging = paging;
    this.type = type;
    pageBytes = pageCells * type.bytes;
    mostOpenPages = Math.max(LEAST_OPEN_PAGES, paging.cache.budgetBytes / OPEN_SHARE / pageBytes);
  }

  PageCache.Entry entryFor(Page page) {
    return paging.cache.new Entry(page, this);
  }

  boolean isPinned(PageKey key) {
    return pinned.contains(key.column());
  }

  long write(Object cells) throws Paging.StoreException {
    return paging.store.write(ByteSink.bytesOf(cells));
  }

  Object read(long place) {
    byte[] bytes = new byte[pageBytes];
    try {
      paging.store.read(place, bytes);
    } catch (Paging.StoreException e) {
      throw new Paging.UnreadablePageError(e);
    }
    return ByteSource.cellsOf(bytes, type.primitive);
  }

  /** Pins the pages of just these boxes, at any z, and starts to read back those that are new. */
  void pin(List<Box> boxes, Tiling tiling, PageMap pages) {
    Box bounds = tiling.bounds();
    Set<PageKey> columns = new HashSet<>();
    for (Box box : boxes) {
      new Box(box.minX(), box.minY(), bounds.minZ(), box.maxX(), box.maxY(), bounds.minZ())
          .overlap(bounds)
          .ifPresent(floor -> columns.addAll(tiling.keysIn(floor)));
    }
    Set<PageKey> added = new HashSet<>(columns);
    added.removeAll(pinned);
    pinned = columns;
    if (!added.isEmpty()) {
      readAhead(pages.pagesOver(added).filter(page -> !page.isInMemory()).toList());
    }
  }

  private void readAhead(List<Page> pages) {
    if (!pages.isEmpty()) {
      paging.cache.background.accept(
          () -> {
            try {
              pages.forEach(Page::cells);
            } catch (Paging.UnreadablePageError leftToTheTick) {
              // The tick meets the same error if it needs the page.
            }
          });
    }
  }
}
