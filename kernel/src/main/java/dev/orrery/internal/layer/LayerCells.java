package dev.orrery.internal.layer;

import dev.orrery.Box;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.Paging;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's cells of one layer. Which pages exist is layout: a missing page and a blank one
 * give the same answers and the same hash.
 */
public final class LayerCells {
  /** So many pages take longer than waking a thread does. */
  private static final int PAGES_AT_A_TIME = 4;

  public final LayerSpec spec;
  public final Tiling tiling;
  private final PageMap pages;
  private boolean wasMissed;

  /** One line of a page, all blank. The parts of a parallel loop may race to make it. */
  private volatile @Nullable Object blankLine;

  /** A page, which nobody may write to, and the part of it that is within the bounds. */
  public static final class Patch {
    private final Box box;
    private final Page page;

    private Patch(Box box, Page page) {
      this.box = box;
      this.page = page;
    }

    public Box box() {
      return box;
    }

    /** Its cells. If they are on disk, each call reads them. */
    public Object cells() {
      return page.peek();
    }

    /** Its cells, or null if they are on disk. */
    public @Nullable Object cellsInMemory() {
      return page.cellsInMemory();
    }

    /** An object whose identity stands for the cells of a frozen page. */
    public Object version() {
      return page;
    }
  }

  /** Changes a run of cells in place, each by its own value alone. */
  public interface RowChange {
    void apply(Object cells, int start, int end);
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

  /** A copy for one thread to write to, which is good only while this one is not written to. */
  public LayerCells draft() {
    PageMap own = pages.draft();
    own.seal();
    return new LayerCells(spec, tiling, own);
  }

  /** The cells within some boxes of the pages that a draft has changed. It ends the draft. */
  public List<CellBlock> changesIn(List<Box> boxes) {
    List<CellBlock> changes = new ArrayList<>();
    for (PageKey key : pages.seal()) {
      for (Box box : boxes) {
        tiling.boxOf(key).overlap(box).ifPresent(part -> changes.add(read(part)));
      }
    }
    pages.clear();
    return changes;
  }

  /** Lets the pages leave memory. With null, only if they were paged before. */
  public void pageTo(@Nullable Paging paging) {
    Paging chosen = paging != null || pages.residency == null ? paging : pages.residency.paging;
    if (chosen != null) {
      List<Page> unpaged = pages.residency == null ? pages.pages().toList() : List.of();
      pages.residency = new Residency(chosen, spec.type(), tiling.pageCells());
      unpaged.forEach(page -> pages.adopt(page.key, page.cells()));
    }
  }

  /** Lets the pages that have been written so far leave memory, if the layer is paged. */
  public void endWrites() {
    if (pages.residency != null) {
      pages.closeWrites();
    }
  }

  /** Keeps the pages of just these boxes in memory, at any z, and starts to read them back. */
  public void pin(List<Box> boxes) {
    if (pages.residency != null) {
      pages.residency.pin(boxes, tiling, pages);
    }
  }

  /** A cache of the last page, which holds no page yet. */
  public LastPage lastPage() {
    return new LastPage(pages, tiling, this::blankLine);
  }

  private Object blankLine() {
    Object line = blankLine;
    if (line == null) {
      line = spec.type().filled(1 << tiling.bitsX(), spec.blank());
      blankLine = line;
    }
    return line;
  }

  /** Notes that a view has had to look for a page. Readers may race to, which is harmless. */
  public void noteMiss() {
    if (!wasMissed) {
      wasMissed = true;
    }
  }

  /**
   * Reads some cells into the cache, with those above and below, if a view has missed since this
   * was last called. It returns any number.
   */
  public long prefetch(int[] xs, int[] ys) {
    if (!wasMissed) {
      return 0;
    }
    wasMissed = false;
    int line = 1 << tiling.bitsX();
    int last = tiling.pageCells() - 1;
    Object[] found = new Object[3 * xs.length];
    int[] indexes = new int[found.length];
    int count = 0;
    for (int i = 0; i < xs.length; i++) {
      Page page = tiling.pageOf(pages, xs[i], ys[i], 0);
      int at = tiling.indexOf(xs[i], ys[i], 0);
      for (int dy = -1; dy <= 1 && page != null && page.isInMemory(); dy++) {
        found[count] = page.cells();
        indexes[count++] = (at + dy * line) & last;
      }
    }
    return Prefetch.cells(found, indexes, count);
  }

  public double get(int x, int y, int z) {
    Page page = tiling.pageOf(pages, x, y, z);
    return page == null ? spec.blank() : CellType.get(page.cells(), tiling.indexOf(x, y, z));
  }

  /** A cell among the {@linkplain Patch#cells cells} of its page, with no search. */
  public double get(Object cells, int x, int y, int z) {
    return CellType.get(cells, tiling.indexOf(x, y, z));
  }

  public void set(int x, int y, int z, double value, @Nullable UndoLog undo) {
    Page page = tiling.pageOf(pages, x, y, z);
    if (page != null && undo == null && pages.owns(page)) {
      CellType.set(page.cells(), tiling.indexOf(x, y, z), value);
    } else if (page != null || !spec.isBlank(value)) {
      setSlowly(page, x, y, z, value, undo);
    }
  }

  private void setSlowly(
      @Nullable Page page, int x, int y, int z, double value, @Nullable UndoLog undo) {
    if (undo != null) {
      double before = get(x, y, z);
      // The page goes too, or commands that fail could fill the heap.
      undo.onRollback(
          page == null
              ? () -> pages.put(tiling.keyOf(x, y, z), null)
              : () -> set(x, y, z, before, null));
    }
    Object cells = page == null ? copyOf(tiling.keyOf(x, y, z)) : writable(page);
    CellType.set(cells, tiling.indexOf(x, y, z), value);
  }

  private CellBlock blanks(Box box) {
    return new CellBlock(box, spec.type().filled(CellBlock.countOf(box), spec.blank()));
  }

  public CellBlock read(Box box) {
    CellBlock region = blanks(box);
    readInto(box, region, box.minX(), box.minY(), box.minZ());
    return region;
  }

  /** Copies a box to a position in a region that starts blank. */
  void readInto(Box box, CellBlock region, int toX, int toY, int toZ) {
    for (Page page : pagesIn(box)) {
      Box part = partOf(page.key, box);
      Object cells = page.cells();
      int x = toX + (part.minX() - box.minX());
      tiling.allRows(
          part,
          (index, y, z) -> {
            int at = region.indexOf(x, toY + (y - box.minY()), toZ + (z - box.minZ()));
            CellType.copy(cells, index, region.cells, at, (int) part.width());
            return true;
          });
    }
  }

  public void write(CellBlock region, @Nullable UndoLog undo) {
    for (PageKey key : tiling.keysIn(region.box())) {
      rewrite(key, undo, cells -> copyIn(region, partOf(key, region.box()), cells));
    }
  }

  public void drop(Box box, @Nullable UndoLog undo) {
    for (Page page : pagesIn(box)) {
      Box part = partOf(page.key, box);
      if (part.equals(tiling.boxOf(page.key))) {
        remember(page.key, undo);
        pages.put(page.key, null);
      } else {
        write(blanks(part), undo);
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
  public void update(Box box, RowChange change, @Nullable UndoLog undo, ParallelFor parallelFor) {
    List<PageKey> keys = staysBlank(change) ? keysOfPagesIn(box) : tiling.keysIn(box);
    int batch = pages.residency == null ? keys.size() : (int) pages.residency.mostOpenPages;
    for (int first = 0; first < keys.size(); first += batch) {
      List<PageKey> some = keys.subList(first, Math.min(first + batch, keys.size()));
      update(some, box, change, undo, parallelFor);
    }
  }

  private void update(
      List<PageKey> keys,
      Box box,
      RowChange change,
      @Nullable UndoLog undo,
      ParallelFor parallelFor) {
    replacePages(
        keys,
        undo,
        parallelFor,
        key -> {
          Page page = pages.get(key);
          Object cells =
              page != null && undo == null && pages.isUnshared(page)
                  ? page.cells()
                  : cellsLike(page);
          Box whole = tiling.boxOf(key);
          Box part = whole.overlap(box).orElseThrow();
          int width = (int) part.width();
          if (width == 1 << tiling.bitsX() && part.depth() == 1) {
            // Rows are too short for the compiler's vector loops, and these lie end to end.
            int start = tiling.indexOf(part.minX(), part.minY(), part.minZ());
            change.apply(cells, start, start + width * (int) part.height());
          } else {
            tiling.allRows(
                part,
                (index, y, z) -> {
                  change.apply(cells, index, index + width);
                  return true;
                });
          }
          return part.equals(whole) && all(cells, whole, true) ? null : cells;
        });
  }

  /** Gives each part of a box the cells that are worked out for it. That sees none of them. */
  public void replace(
      Box box, Function<Box, CellBlock> next, @Nullable UndoLog undo, ParallelFor parallelFor) {
    replacePages(
        tiling.keysIn(box),
        undo,
        parallelFor,
        key -> {
          Object cells = cellsLike(pages.get(key));
          Box part = partOf(key, box);
          copyIn(next.apply(part), part, cells);
          return all(cells, tiling.boxOf(key), true) ? null : cells;
        });
  }

  /** Works out the cells of pages on all free threads, and then puts them in. Null frees a page. */
  private void replacePages(
      List<PageKey> keys,
      @Nullable UndoLog undo,
      ParallelFor parallelFor,
      Function<PageKey, @Nullable Object> cellsOf) {
    @Nullable Object[] made = new Object[keys.size()];
    parallelFor.run(
        (keys.size() + PAGES_AT_A_TIME - 1) / PAGES_AT_A_TIME,
        part -> {
          int first = part * PAGES_AT_A_TIME;
          for (int i = first; i < Math.min(first + PAGES_AT_A_TIME, made.length); i++) {
            made[i] = cellsOf.apply(keys.get(i));
          }
        });
    for (int i = 0; i < made.length; i++) {
      PageKey key = keys.get(i);
      Page before = pages.get(key);
      Object cells = made[i];
      if (cells == null) {
        if (before != null) {
          remember(key, undo);
          pages.put(key, null);
        }
      } else if (before == null || !before.holds(cells) || !pages.owns(before)) {
        // One that was changed in place, which no command does, is put again too.
        remember(key, undo);
        pages.putOwn(key, cells);
      }
    }
  }

  private List<PageKey> keysOfPagesIn(Box box) {
    List<PageKey> keys = new ArrayList<>();
    pagesIn(box).forEach(page -> keys.add(page.key));
    return keys;
  }

  /** How many cells of a box hold a whole number. It throws if that may not fit into a long. */
  public long count(Box box, int value) {
    long[] count = {spec.isBlank(value) ? blanksIfEmpty(box) : 0};
    for (Page page : pagesIn(box)) {
      Box part = partOf(page.key, box);
      int width = (int) part.width();
      int counted = spec.isBlank(value) ? width : 0;
      Object cells = page.cells();
      tiling.allRows(
          part,
          (index, y, z) -> {
            count[0] += CellType.count(cells, index, index + width, value) - counted;
            return true;
          });
    }
    return count[0];
  }

  public boolean isBlank(Box box) {
    return pagesIn(box).stream().allMatch(page -> all(page.cells(), partOf(page.key, box), true));
  }

  public boolean isFilled(Box box) {
    List<Page> found = pagesIn(box);
    return found.size() == tiling.countIn(box)
        && found.stream().allMatch(page -> all(page.cells(), partOf(page.key, box), false));
  }

  /** Every page, blank or not, by z, then y, then x. */
  public List<Patch> pages() {
    return pages
        .pages()
        .sorted(Comparator.comparing(page -> page.key))
        .map(page -> new Patch(tiling.boxOf(page.key), page))
        .toList();
  }

  /** The pages that a box touches, in no order. */
  public List<Patch> patchesIn(Box box) {
    List<Patch> patches = new ArrayList<>();
    pagesIn(box).forEach(page -> patches.add(new Patch(tiling.boxOf(page.key), page)));
    return patches;
  }

  /** Sees that each page has another {@link Patch#version} after its next write. */
  public void sealPages() {
    pages.closeWrites();
  }

  /** Starts to read a page back from the disk. */
  public void readAhead(Patch patch) {
    Objects.requireNonNull(pages.residency).paging.readAhead(List.of(patch.page));
  }

  /** Where the pages are, or just those on disk, in no order. */
  public Stream<Box> boxesOfPages(boolean onlyOnDisk) {
    return pages.pages().filter(p -> !onlyOnDisk || !p.isInMemory()).map(p -> tiling.boxOf(p.key));
  }

  /** Starts the checksum of these live cells. An earlier one is no longer kept up to date. */
  public LongSupplier checksum() {
    return new LayerChecksum(pages, tiling, spec.blank())::value;
  }

  /** The size of its pages, in memory or not. */
  public long bytes() {
    return bytesIn(pages.size());
  }

  /** The size of the pages that are not in memory. */
  public long bytesOnDisk() {
    return pages.residency == null ? 0 : bytesIn(pages.countOnDisk());
  }

  /** About how much memory has been copied since another was shared with this one. */
  public long bytesNotSharedWith(LayerCells other) {
    return bytesIn(pages.keysNotSharedWith(other.pages).count() / 2);
  }

  private long bytesIn(long pageCount) {
    return pageCount * tiling.pageCells() * spec.type().bytes;
  }

  /**
   * Takes an array as the page that holds a cell, and gives its {@link Patch#version}. It will be
   * copied before it is written to.
   */
  public Object adopt(int x, int y, int z, Object cells) {
    return pages.adopt(tiling.keyOf(x, y, z), cells);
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

  /** Adds the layer to a state hash. */
  public void addTo(Hasher hasher) {
    hasher.add(spec.name()).add(LayerHash.of(pages, tiling, spec.blank()));
  }

  private void copyIn(CellBlock region, Box part, Object cells) {
    tiling.allRows(
        part,
        (index, y, z) -> {
          CellType.copy(
              region.cells, region.indexOf(part.minX(), y, z), cells, index, (int) part.width());
          return true;
        });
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
    Page page = pages.get(key);
    remember(key, undo);
    // A command changes a copy.
    Object cells = page != null && undo == null ? writable(page) : copyOf(key);
    change.accept(cells);
    if (all(cells, tiling.boxOf(key), true)) {
      pages.put(key, null);
    }
  }

  private void remember(PageKey key, @Nullable UndoLog undo) {
    if (undo != null) {
      Page before = pages.get(key);
      undo.onRollback(() -> pages.put(key, before));
    }
  }

  /** A page's cells to write to: a copy if it is shared. */
  private Object writable(Page page) {
    if (!pages.isUnshared(page)) {
      return copyOf(page.key);
    }
    Object cells = page.cells();
    if (!pages.owns(page)) {
      pages.putOwn(page.key, cells);
    }
    return cells;
  }

  /** Swaps a page, or the lack of one, for a copy that nobody else has. */
  private Object copyOf(PageKey key) {
    Object cells = cellsLike(pages.get(key));
    pages.putOwn(key, cells);
    return cells;
  }

  /** A copy of a page's cells, or blank ones if there is no page. */
  private Object cellsLike(@Nullable Page page) {
    Object cells = spec.type().filled(tiling.pageCells(), page == null ? spec.blank() : 0);
    if (page != null) {
      System.arraycopy(page.peek(), 0, cells, 0, tiling.pageCells());
    }
    return cells;
  }

  /** It goes through the box's keys or through all pages, whichever are fewer. */
  private List<Page> pagesIn(Box box) {
    if (tiling.countIn(box) > pages.size()) {
      return pages.pages().filter(p -> tiling.boxOf(p.key).overlap(box).isPresent()).toList();
    }
    // No stream, which would cost a small box more than its cells do.
    List<Page> found = new ArrayList<>();
    for (PageKey key : tiling.keysIn(box)) {
      Page page = pages.get(key);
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
    return tiling.allRows(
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
}
