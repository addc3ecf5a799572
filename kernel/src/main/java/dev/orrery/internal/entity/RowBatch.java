package dev.orrery.internal.entity;

import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Prefetches for a loop that takes many entities in no order of memory, a batch of them at a time.
 * The loop itself would wait for each miss of the cache in turn. No result depends on this.
 */
public final class RowBatch {
  /** Fewer entities than this stay in the nearest caches. */
  public static final int MANY = 100_000;

  private static final int SIZE = 256;

  /** A loop seldom uses all the fields of a wide kind, and reading one in vain has its cost. */
  private static final int MAX_FIELDS = 8;

  public final List<LayerCells> layers;

  /** Takes the results of {@link Prefetch}. */
  public long sink;

  private final List<EntityTable> tables;
  private final List<SpaceState> spaces;
  private final int[] entries;
  private final Pages own;
  private final Map<EntityTable, Pages> others = new HashMap<>();
  private int from;
  private int size;
  private int listedAt;

  /** The pages of some blocks by column, as they were when they were listed. */
  private static final class Pages {
    final Block[] blocks;
    final List<Column> fields;
    final int rows;
    final Map<Column, Object[]> byColumn = new HashMap<>();
    final Map<ArrayType, Object> zeros = new EnumMap<>(ArrayType.class);

    Pages(List<EntityTable> tables, Block[] blocks) {
      this.blocks = blocks;
      rows = tables.get(0).rows.size();
      fields =
          tables.stream()
              .flatMap(table -> table.kind.fieldDefs().stream())
              .map(FieldDef::column)
              .filter(column -> !column.managed() && column.arrayType() != ArrayType.OBJECT)
              .distinct()
              .limit(MAX_FIELDS)
              .toList();
    }

    Object[] of(Column column) {
      return byColumn.computeIfAbsent(column, this::list);
    }

    /** A block that lacks the column gets a page of zeros. */
    private Object[] list(Column column) {
      Object[] pages = column.arrayType().newPageTable(blocks.length);
      for (int i = 0; i < blocks.length; i++) {
        if (blocks[i].has(column)) {
          pages[i] = blocks[i].readable(column);
        } else {
          pages[i] =
              zeros.computeIfAbsent(column.arrayType(), type -> type.newPage(PagedTable.PAGE_ROWS));
        }
      }
      return pages;
    }
  }

  /** The entries are those of {@link Prefetch}, with a block of the tables for each page. */
  public RowBatch(
      Population population,
      Collection<LayerCells> layers,
      List<EntityTable> tables,
      Block[] blocks,
      int[] entries) {
    this.tables = tables;
    this.entries = entries;
    own = new Pages(tables, blocks);
    this.layers = List.copyOf(layers);
    spaces =
        tables.stream()
            .flatMap(table -> table.kind.spaces().stream())
            .distinct()
            .filter(space -> !space.hasEdges() && population.mayUse(space))
            .map(space -> Spaces.stateOf(space, population))
            .toList();
  }

  /** Prefetches a batch from a position on, and returns the position after it. */
  public int prefetch(int first) {
    from = first;
    size = Math.min(SIZE, entries.length - first);
    if (Math.abs(first - listedAt) > SIZE * (16 + own.blocks.length / 8)) {
      // A write may have replaced a page since.
      listedAt = first;
      own.byColumn.clear();
      others.clear();
    }
    for (Column field : own.fields) {
      sink += Prefetch.cells(own.of(field), entries, from, from + size);
    }
    for (EntityTable table : tables) {
      sink += table.gapCount() == 0 ? 0 : table.prefetchGaps(rows());
    }
    for (SpaceState space : spaces) {
      space.prefetch(this);
    }
    return from + size;
  }

  /** Prefetches the fields in the first {@code count} of some rows, and overwrites those. */
  public void prefetch(EntityTable table, int[] rows, int count) {
    Pages pages = others.get(table);
    if (pages == null) {
      Block[] blocks = new Block[table.rows.usedBlocks()];
      Arrays.setAll(blocks, table.rows::block);
      pages = new Pages(List.of(table), blocks);
      others.put(table, pages);
    }
    for (int i = 0; i < count; i++) {
      int row = rows[i] < pages.rows ? rows[i] : 0;
      rows[i] = ((row / PagedTable.PAGE_ROWS) << Prefetch.INDEX_BITS) | PagedTable.indexOf(row);
    }
    for (Column field : pages.fields) {
      sink += Prefetch.cells(pages.of(field), rows, 0, count);
    }
  }

  /** The batch's ints of a column. */
  public int[] ints(Column column) {
    int[][] pages = (int[][]) own.of(column);
    int[] values = new int[size];
    for (int i = 0; i < values.length; i++) {
      int entry = entries[from + i];
      values[i] = pages[entry >>> Prefetch.INDEX_BITS][entry & Prefetch.INDEX_MASK];
    }
    return values;
  }

  /** The batch's doubles of a column. */
  public double[] doubles(Column column) {
    double[][] pages = (double[][]) own.of(column);
    double[] values = new double[size];
    for (int i = 0; i < values.length; i++) {
      int entry = entries[from + i];
      values[i] = pages[entry >>> Prefetch.INDEX_BITS][entry & Prefetch.INDEX_MASK];
    }
    return values;
  }

  /** The batch's rows, each in its own table. */
  public int[] rows() {
    int[] rows = new int[size];
    for (int i = 0; i < rows.length; i++) {
      int entry = entries[from + i];
      rows[i] = own.blocks[entry >>> Prefetch.INDEX_BITS].firstRow + (entry & Prefetch.INDEX_MASK);
    }
    return rows;
  }
}
