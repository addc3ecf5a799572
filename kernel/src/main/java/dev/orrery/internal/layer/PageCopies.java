package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.Region;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Unchanging copies of some pages of a layer, outside the world. All other cells read as blank. */
public final class PageCopies {
  private final LayerSpec spec;
  private final Tiling tiling;
  private final Map<PageKey, CellBlock> pages;

  /** Takes a cell that differs. */
  public interface CellAction {
    void accept(int x, int y, int z, double value);
  }

  public PageCopies(LayerSpec spec) {
    this(spec, Tiling.of(spec), Map.of());
  }

  private PageCopies(LayerSpec spec, Tiling tiling, Map<PageKey, CellBlock> pages) {
    this.spec = spec;
    this.tiling = tiling;
    this.pages = pages;
  }

  public LayerSpec spec() {
    return spec;
  }

  /** These copies with some more or newer, each of one whole page, and without some others. */
  public PageCopies with(List<Region> changed, List<Box> gone) {
    if (changed.isEmpty() && gone.isEmpty()) {
      return this;
    }
    Map<PageKey, CellBlock> next = new HashMap<>(pages);
    gone.forEach(box -> next.remove(keyOf(box)));
    changed.forEach(page -> next.put(keyOf(page.box()), (CellBlock) page));
    return new PageCopies(spec, tiling, next);
  }

  /** Just the copies that some boxes touch. */
  public PageCopies within(List<Box> boxes) {
    Map<PageKey, CellBlock> touched = new HashMap<>();
    for (Box box : boxes) {
      tiling.keysIn(box).forEach(key -> touched.compute(key, (same, unused) -> pages.get(key)));
    }
    return new PageCopies(spec, tiling, touched);
  }

  public CellBlock read(Box box) {
    CellBlock region = new CellBlock(box, spec.type().filled(CellBlock.countOf(box), spec.blank()));
    for (PageKey key : tiling.keysIn(box)) {
      CellBlock page = pages.get(key);
      if (page != null) {
        page.copyInto(region, page.box().overlap(box).orElseThrow());
      }
    }
    return region;
  }

  /** Gives each cell of a box that differs in earlier copies. */
  @SuppressWarnings("ReferenceEquality") // A page that has not changed is not copied again.
  public void forEachChange(PageCopies earlier, Box box, CellAction action) {
    for (PageKey key : tiling.keysIn(box)) {
      if (pages.get(key) != earlier.pages.get(key)) {
        Box part = tiling.boxOf(key).overlap(box).orElseThrow();
        Object then = earlier.read(part).cells;
        Object now = read(part).cells;
        int width = (int) part.width();
        int height = (int) part.height();
        for (int at = CellType.mismatch(then, now, 0);
            at >= 0;
            at = CellType.mismatch(then, now, at + 1)) {
          action.accept(
              part.minX() + at % width,
              part.minY() + at / width % height,
              part.minZ() + at / width / height,
              CellType.get(now, at));
        }
      }
    }
  }

  private PageKey keyOf(Box page) {
    return tiling.keyOf(page.minX(), page.minY(), page.minZ());
  }
}
