package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.page.Paging;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How the pages of one live layer leave memory and come back, and which of them must stay. */
final class Residency {
  private static final int LEAST_OPEN_PAGES = 16;
  private static final int OPEN_SHARE = 16;

  /** A box is pinned as about 2 to the power of this many squares each way, however large. */
  private static final int PIN_BITS = 5;

  final Paging paging;
  final int pageBytes;

  /** So many pages may be open for writing at once. Those cannot leave memory. */
  final long mostOpenPages;

  private volatile Pins pins = new Pins(0, Set.of());

  final CellType type;

  /** The pages that stay in memory: squares of 2 to the power of {@code bits} columns each way. */
  private record Pins(int bits, Set<PageKey> squares) {
    boolean holds(PageKey key) {
      return squares.contains(key.square(bits));
    }
  }

  Residency(Paging paging, CellType type, int pageCells) {
    this.paging = paging;
    this.type = type;
    pageBytes = pageCells * type.bytes;
    mostOpenPages = Math.max(LEAST_OPEN_PAGES, paging.budgetBytes() / OPEN_SHARE / pageBytes);
  }

  boolean isPinned(PageKey key) {
    return pins.holds(key);
  }

  /** Pins the pages of just these boxes, at any z, and starts to read back those that are new. */
  void pin(List<Box> boxes, Tiling tiling, PageMap pages) {
    Box bounds = tiling.bounds();
    List<Box> floors =
        boxes.stream()
            .map(
                box ->
                    new Box(
                        box.minX(),
                        box.minY(),
                        bounds.minZ(),
                        box.maxX(),
                        box.maxY(),
                        bounds.minZ()))
            .flatMap(floor -> floor.overlap(bounds).stream())
            .toList();
    long widest =
        floors.stream()
            .mapToLong(
                box -> Math.max(box.width() >> tiling.bitsX(), box.height() >> tiling.bitsY()))
            .max()
            .orElse(0);
    int bits = Long.SIZE - Long.numberOfLeadingZeros(widest >> PIN_BITS);
    Tiling coarse =
        new Tiling(bounds, tiling.bitsX() + bits, tiling.bitsY() + bits, tiling.bitsZ());
    Set<PageKey> squares = new HashSet<>();
    floors.forEach(floor -> squares.addAll(coarse.keysIn(floor)));
    Set<PageKey> added = new HashSet<>(squares);
    added.removeAll(pins.bits == bits ? pins.squares : Set.of());
    pins = new Pins(bits, squares);
    if (!added.isEmpty()) {
      List<Page> near = pages.pagesOver(added, bits).toList();
      near.forEach(page -> page.pinBy(this));
      paging.readAhead(near);
    }
  }
}
