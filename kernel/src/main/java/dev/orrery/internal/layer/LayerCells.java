package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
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

  /** Changes a run of cells in place, each by its own value alone. */
  public interface RowChange {
    void apply(Object cells, int start, int end);
  }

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
    return read(box, spec.type());
  }

  CellBlock read(Box box, CellType type) {
    CellBlock region = new CellBlock(box, type.filled(CellBlock.countOf(box), spec.blank()));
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

  /** Whether a change leaves a blank cell blank, and so needs no page that is missing. */
  public boolean staysBlank(RowChange change) {
    Object cell = spec.type().filled(1, spec.blank());
    change.apply(cell, 0, 1);
    return spec.isBlank(CellType.get(cell, 0));
  }

  /** Changes every cell of a box. To look at no other, it frees only pages that the box covers. */
  public void update(Box box, RowChange change, @Nullable UndoLog undo) {
    if (staysBlank(change)) {
      pagesIn(box).forEach(page -> updatePage(page.key(), box, change, undo));
    } else {
      tiling.keysIn(box).forEach(key -> updatePage(key, box, change, undo));
    }
  }

  /** How many cells of a box hold a whole number. It throws if that may not fit into a long. */
  public long count(Box box, int value) {
    long[] count = {spec.isBlank(value) ? blanksIfEmpty(box) : 0};
    for (PageMap.Page page : pagesIn(box)) {
      Box part = partOf(page.key(), box);
      int width = (int) part.width();
      int counted = spec.isBlank(value) ? width : 0;
      allRows(
          part,
          (index, y, z) -> {
            count[0] += CellType.count(page.cells(), index, index + width, value) - counted;
            return true;
          });
    }
    return count[0];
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

  private void updatePage(PageKey key, Box box, RowChange change, @Nullable UndoLog undo) {
    Box part = partOf(key, box);
    int width = (int) part.width();
    Object cells = toRewrite(key, undo);
    allRows(
        part,
        (index, y, z) -> {
          change.apply(cells, index, index + width);
          return true;
        });
    if (box.contains(tiling.boxOf(key))) {
      freeIfBlank(key, cells);
    }
  }

  private static long blanksIfEmpty(Box box) {
    try {
      return Math.multiplyExact(Math.multiplyExact(box.width(), box.height()), box.depth());
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          "the box from %s has too many cells for a long to count the blank ones".formatted(box),
          e);
    }
  }

  /** Changes a page in bulk, and lets it go if that leaves it blank. */
  private void rewrite(PageKey key, @Nullable UndoLog undo, Consumer<Object> change) {
    Object cells = toRewrite(key, undo);
    change.accept(cells);
    freeIfBlank(key, cells);
  }

  /** A page's cells, to be changed in bulk. A command changes a copy. */
  private Object toRewrite(PageKey key, @Nullable UndoLog undo) {
    PageMap.Page page = pages.get(key);
    remember(key, undo);
    return page != null && undo == null && pages.owns(page) ? page.cells() : copyOf(key);
  }

  private void freeIfBlank(PageKey key, Object cells) {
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
    if (tiling.countIn(box) > pages.size()) {
      return pages.pages().filter(p -> tiling.boxOf(p.key()).overlap(box).isPresent()).toList();
    }
    // No stream, which would cost a small box more than its cells do.
    List<PageMap.Page> found = new ArrayList<>();
    for (PageKey key : tiling.keysIn(box)) {
      PageMap.Page page = pages.get(key);
      if (page != null) {
        found.add(page);
      }
    }
    return found;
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
