package dev.orrery.internal.page;

import static dev.orrery.internal.base.Prefetch.INDEX_BITS;
import static dev.orrery.internal.base.Prefetch.INDEX_MASK;

import dev.orrery.internal.base.ParallelFor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * A copy of some rows of a table, sorted into groups, whose changes can be written back. Threads
 * may work on different groups at once.
 *
 * <p>A group's rows lie all over the table, so fetching them alone would miss the cache at each
 * cell. Instead the table is read and written in order, for all groups together.
 */
public final class Excerpt {
  private static final int[] NONE = {};

  private final PagedTable source;

  /** Less than a page of rows is not worth a thread. */
  private final int mostParts;

  /** For each block: an {@link #entry} for each of its chosen rows. */
  private final int[][] entries;

  /** For each block: the place of each of those rows in the copy. */
  private final int[][] places;

  /** The place at which each group starts, and then where the last ends. */
  private final int[] starts;

  /** The source's row for each place. */
  private final int[] rows;

  private final Map<Column, Cells> copies = new HashMap<>();

  /** One column's cell for each place, and whether each group has changed any. */
  private static final class Cells {
    final Object array;
    final boolean[] changedBy;
    boolean hasChanged;

    Cells(Object array, int groups) {
      this.array = array;
      changedBy = new boolean[groups];
    }
  }

  /** Chooses rows of the block with a number. It runs on several threads. */
  public interface Chooser {
    /** Lists an {@link #entry} for each chosen row, in order, and returns their number. */
    int choose(int number, int[] entries);
  }

  /** Takes the entries of a block in which cells have been written. It runs on several threads. */
  public interface Listener {
    void written(Block block, int[] entries);
  }

  /** A row of a block, with its group. */
  public static int entry(int group, int index) {
    return group << INDEX_BITS | index;
  }

  public static int indexOf(int entry) {
    return entry & INDEX_MASK;
  }

  /**
   * Chooses the rows, and copies no cell yet. It is a counting sort.
   *
   * @param mostRows at least as many as the chooser looks at
   */
  public Excerpt(
      PagedTable source, int groups, int mostRows, ParallelFor parallelFor, Chooser chooser) {
    this.source = source;
    mostParts = (mostRows + PagedTable.PAGE_ROWS - 1) / PagedTable.PAGE_ROWS;
    entries = new int[source.usedBlocks()][];
    places = new int[entries.length][];
    Arrays.fill(entries, NONE);
    int parts = Math.min(mostParts, parallelFor.threads());
    int[][] next = new int[parts][groups];
    parallelFor.run(
        parts,
        part -> {
          int[] chosen = new int[Math.min(mostRows, PagedTable.PAGE_ROWS)];
          blocksOf(part, parts).forEach(number -> choose(number, chooser, chosen, next[part]));
        });
    starts = new int[groups + 1];
    for (int group = 0; group < groups; group++) {
      int end = starts[group];
      for (int[] ofPart : next) {
        int count = ofPart[group];
        ofPart[group] = end;
        end += count;
      }
      starts[group + 1] = end;
    }
    rows = new int[starts[groups]];
    parallelFor.run(
        parts, part -> chosenBlocksOf(part, parts).forEach(number -> place(number, next[part])));
  }

  private IntStream blocksOf(int part, int parts) {
    return IntStream.range(entries.length * part / parts, entries.length * (part + 1) / parts);
  }

  private IntStream chosenBlocksOf(int part, int parts) {
    return blocksOf(part, parts).filter(number -> entries[number].length > 0);
  }

  /** Each thread takes a run of blocks, so that two seldom write to one cache line of a copy. */
  private void forEachBlock(ParallelFor parallelFor, IntConsumer action) {
    int parts = Math.min(mostParts, parallelFor.threads());
    parallelFor.run(parts, part -> chosenBlocksOf(part, parts).forEach(action));
  }

  private void choose(int number, Chooser chooser, int[] chosen, int[] counts) {
    int count = chooser.choose(number, chosen);
    entries[number] = count == 0 ? NONE : Arrays.copyOf(chosen, count);
    for (int entry : entries[number]) {
      counts[entry >>> INDEX_BITS]++;
    }
  }

  private void place(int number, int[] next) {
    int[] chosen = entries[number];
    int[] placed = new int[chosen.length];
    for (int i = 0; i < chosen.length; i++) {
      placed[i] = next[chosen[i] >>> INDEX_BITS]++;
      rows[placed[i]] = number * PagedTable.PAGE_ROWS + indexOf(chosen[i]);
    }
    places[number] = placed;
  }

  private int[] indexesIn(int number) {
    int[] indexes = entries[number].clone();
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] &= INDEX_MASK;
    }
    return indexes;
  }

  /** Copies the cells of some columns. */
  public void read(List<Column> columns, ParallelFor parallelFor) {
    Cells[] made = new Cells[columns.size()];
    parallelFor.run(
        made.length,
        i -> made[i] = new Cells(columns.get(i).arrayType().newPage(rows.length), starts.length));
    IntStream.range(0, made.length).forEach(i -> copies.put(columns.get(i), made[i]));
    forEachBlock(
        parallelFor,
        number -> {
          int[] indexes = indexesIn(number);
          copies.forEach(
              (column, cells) ->
                  column
                      .arrayType()
                      .copyCells(
                          source.block(number).readable(column),
                          indexes,
                          cells.array,
                          places[number]));
        });
  }

  /** The rows of all groups, in an array that must not be changed. */
  public int[] rows() {
    return rows;
  }

  /** A group's rows in the source, in ascending order. */
  public int[] rowsOf(int group) {
    return Arrays.copyOfRange(rows, starts[group], starts[group + 1]);
  }

  /** A new table of a group's rows. The columns that were not read hold 0. */
  public PagedTable tableOf(int group) {
    PagedTable table = PagedTable.ofZeros(source.schema(), starts[group + 1] - starts[group]);
    for (int first = 0; first < table.size(); first += PagedTable.PAGE_ROWS) {
      Block block = table.blockOf(first);
      int place = starts[group] + first;
      int count = table.rowsIn(block);
      copies.forEach(
          (column, cells) ->
              System.arraycopy(cells.array, place, block.writable(column), 0, count));
    }
    return table;
  }

  /** Takes a column's cells back from the table of a group, if any has changed. */
  public void takeChanges(int group, PagedTable table, Column column) {
    Cells cells = Objects.requireNonNull(copies.get(column));
    for (int place = starts[group]; place < starts[group + 1]; place += PagedTable.PAGE_ROWS) {
      Object page = table.blockOf(place - starts[group]).readable(column);
      int count = Math.min(starts[group + 1] - place, PagedTable.PAGE_ROWS);
      if (!column.arrayType().hasSameCells(page, cells.array, place, count)) {
        System.arraycopy(page, 0, cells.array, place, count);
        cells.changedBy[group] = true;
        cells.hasChanged = true;
      }
    }
  }

  /** Whether a group has changed any column. */
  public boolean isChangedBy(int group) {
    return copies.values().stream().anyMatch(cells -> cells.changedBy[group]);
  }

  /** Whether any group has changed a column. */
  public boolean hasChanged(Column column) {
    return copies.containsKey(column) && copies.get(column).hasChanged;
  }

  /**
   * Writes the changes to the source. A page with no row of a group that made one is left alone.
   */
  public void writeBack(ParallelFor parallelFor, Listener listener) {
    if (copies.keySet().stream().anyMatch(this::hasChanged)) {
      forEachBlock(
          parallelFor,
          number -> {
            int[] indexes = indexesIn(number);
            copies.forEach((column, cells) -> writeBack(number, indexes, column, cells));
            listener.written(source.block(number), entries[number]);
          });
    }
  }

  private void writeBack(int number, int[] indexes, Column column, Cells cells) {
    if (cells.hasChanged
        && Arrays.stream(entries[number]).anyMatch(e -> cells.changedBy[e >>> INDEX_BITS])) {
      Object page = source.block(number).writable(column);
      column.arrayType().copyCells(cells.array, places[number], page, indexes);
    }
  }
}
