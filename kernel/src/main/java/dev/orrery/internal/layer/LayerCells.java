package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's cells of one layer. Which pages exist is layout: a missing page and a blank one
 * give the same answers and the same hash.
 */
public final class LayerCells {
  public final LayerSpec spec;
  public final Tiling tiling;
  private final PageMap pages;

  /** A page, which nobody may write to, and the part of it that is within the bounds. */
  public record Patch(Box box, Object cells) {}

  /** Is given each row of a box, by where it starts in its page. */
  private interface RowTest {
    boolean test(int index, int y, int z);
  }

  public LayerCells(LayerSpec spec) {
    this(spec, Tiling.of(spec), new PageMap(spec.bounds().depth() == 1));
  }

  private LayerCells(LayerSpec spec, Tiling tiling, PageMap pages) {
    this.spec = spec;
    this.tiling = tiling;
    this.pages = pages;
  }

  /** A copy that shares every page. Neither sees what is written to the other. */
  public LayerCells share() {
    return new LayerCells(spec, tiling, pages.share());
  }

  public double get(int x, int y, int z) {
    PageMap.Page page = pages.get(tiling.keyOf(x, y, z));
    return page == null ? spec.blank() : CellType.get(page.cells(), tiling.indexOf(x, y, z));
  }

  public void set(int x, int y, int z, double value, @Nullable UndoLog undo) {
    PageMap.Page page = pages.get(tiling.keyOf(x, y, z));
    if (page == null && spec.isBlank(value)) {
      return;
    }
    if (undo != null) {
      double before = get(x, y, z);
      // The page goes too, or commands that fail could fill the heap.
      undo.onRollback(
          page == null
              ? () -> pages.put(tiling.keyOf(x, y, z), null)
              : () -> set(x, y, z, before, null));
    }
    Object cells = page != null && pages.owns(page) ? page.cells() : copyOf(tiling.keyOf(x, y, z));
    CellType.set(cells, tiling.indexOf(x, y, z), value);
  }

  public CellBlock read(Box box) {
    CellBlock region = new CellBlock(box, spec.type().filled(CellBlock.countOf(box), spec.blank()));
    for (PageMap.Page page : pagesIn(box)) {
      Box part = partOf(page.key(), box);
      allRows(
          part,
          (index, y, z) -> {
            CellType.copy(
                page.cells(),
                index,
                region.cells,
                region.indexOf(part.minX(), y, z),
                (int) part.width());
            return true;
          });
    }
    return region;
  }

  public void write(CellBlock region, @Nullable UndoLog undo) {
    for (PageKey key : tiling.keysIn(region.box())) {
      Box part = partOf(key, region.box());
      rewrite(
          key,
          undo,
          cells ->
              allRows(
                  part,
                  (index, y, z) -> {
                    CellType.copy(
                        region.cells,
                        region.indexOf(part.minX(), y, z),
                        cells,
                        index,
                        (int) part.width());
                    return true;
                  }));
    }
  }

  public void drop(Box box, @Nullable UndoLog undo) {
    Object blanks = spec.type().filled(1 << tiling.bitsX(), spec.blank());
    for (PageMap.Page page : pagesIn(box)) {
      Box part = partOf(page.key(), box);
      if (part.equals(tiling.boxOf(page.key()))) {
        remember(page.key(), undo);
        pages.put(page.key(), null);
      } else {
        rewrite(
            page.key(),
            undo,
            cells ->
                allRows(
                    part,
                    (index, y, z) -> {
                      CellType.copy(blanks, 0, cells, index, (int) part.width());
                      return true;
                    }));
      }
    }
  }

  public boolean isBlank(Box box) {
    return pagesIn(box).stream().allMatch(page -> all(page.cells(), partOf(page.key(), box), true));
  }

  public boolean isFilled(Box box) {
    List<PageMap.Page> found = pagesIn(box);
    return found.size() == tiling.countIn(box)
        && found.stream().allMatch(page -> all(page.cells(), partOf(page.key(), box), false));
  }

  /** Every page, blank or not, by z, then y, then x. */
  public List<Patch> pages() {
    return pages
        .pages()
        .sorted(Comparator.comparing(PageMap.Page::key))
        .map(page -> new Patch(tiling.boxOf(page.key()), page.cells()))
        .toList();
  }

  /** How many cells have memory. */
  public long cellsInPages() {
    return (long) pages.size() * tiling.pageCells();
  }

  /** About how many cells have been copied since another was shared with this one. */
  public long cellsNotSharedWith(LayerCells other) {
    return pages.keysNotSharedWith(other.pages).count() / 2 * tiling.pageCells();
  }

  /** Takes an array as the page that holds a cell. It will be copied before it is written to. */
  public void adopt(int x, int y, int z, Object cells) {
    PageKey key = tiling.keyOf(x, y, z);
    pages.put(key, new PageMap.Page(key, cells, cells));
  }

  /** The pages in which some cell differs from that of another copy. */
  public List<Box> boxesThatDifferFrom(LayerCells other) {
    return pages
        .keysNotSharedWith(other.pages)
        .distinct()
        .sorted()
        .map(tiling::boxOf)
        .filter(box -> !read(box).equals(other.read(box)))
        .toList();
  }

  /** Adds a sum over the cells that are not blank, which no layout changes. */
  public void addTo(Hasher hasher) {
    hasher.add(spec.name()).add(pages.pages().mapToLong(this::sumOf).sum());
  }

  private long sumOf(PageMap.Page page) {
    Box box = tiling.boxOf(page.key());
    long blank = Double.doubleToLongBits(spec.blank());
    long[] sum = {0};
    allRows(
        box,
        (index, y, z) -> {
          long position = new Hasher().add(y).add(z).value() + box.minX() * Hasher.GOLDEN_GAMMA;
          long ofRow = 0;
          for (int i = index, end = index + (int) box.width(); i < end; i++) {
            long bits = Double.doubleToLongBits(CellType.get(page.cells(), i));
            ofRow += bits == blank ? 0 : Hasher.mix(position ^ bits);
            position += Hasher.GOLDEN_GAMMA;
          }
          sum[0] += ofRow;
          return true;
        });
    return sum[0];
  }

  /** Changes a page in bulk, and lets it go if that leaves it blank. A command changes a copy. */
  private void rewrite(PageKey key, @Nullable UndoLog undo, Consumer<Object> change) {
    PageMap.Page page = pages.get(key);
    remember(key, undo);
    Object cells = page != null && undo == null && pages.owns(page) ? page.cells() : copyOf(key);
    change.accept(cells);
    if (all(cells, tiling.boxOf(key), true)) {
      pages.put(key, null);
    }
  }

  private void remember(PageKey key, @Nullable UndoLog undo) {
    if (undo != null) {
      PageMap.Page before = pages.get(key);
      undo.onRollback(() -> pages.put(key, before));
    }
  }

  /** Swaps a page, or the lack of one, for a copy that nobody else has. */
  private Object copyOf(PageKey key) {
    PageMap.Page page = pages.get(key);
    Object cells = spec.type().filled(tiling.pageCells(), page == null ? spec.blank() : 0);
    if (page != null) {
      System.arraycopy(page.cells(), 0, cells, 0, tiling.pageCells());
    }
    pages.putOwn(key, cells);
    return cells;
  }

  /** It goes through the box's keys or through all pages, whichever are fewer. */
  private List<PageMap.Page> pagesIn(Box box) {
    return tiling.countIn(box) <= pages.size()
        ? tiling.keysIn(box).stream().flatMap(key -> Stream.ofNullable(pages.get(key))).toList()
        : pages.pages().filter(page -> tiling.boxOf(page.key()).overlap(box).isPresent()).toList();
  }

  private Box partOf(PageKey key, Box box) {
    return tiling.boxOf(key).overlap(box).orElseThrow();
  }

  private boolean all(Object cells, Box part, boolean blank) {
    return allRows(
        part,
        (index, y, z) -> {
          for (int i = index, end = index + (int) part.width(); i < end; i++) {
            if (spec.isBlank(CellType.get(cells, i)) != blank) {
              return false;
            }
          }
          return true;
        });
  }

  private boolean allRows(Box part, RowTest test) {
    for (long z = part.minZ(); z <= part.maxZ(); z++) {
      for (long y = part.minY(); y <= part.maxY(); y++) {
        if (!test.test(tiling.indexOf(part.minX(), (int) y, (int) z), (int) y, (int) z)) {
          return false;
        }
      }
    }
    return true;
  }
}
