package dev.orrery.internal.page;

import dev.orrery.internal.base.UndoLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one schema, in blocks.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Rows 0 to {@code size - 1} exist. What a page holds beyond them means nothing.
 *   <li>Every block but the first has full pages. The first starts small, and doubles.
 *   <li>A block is null only if it has been {@linkplain ReleasedBlocks released}.
 *   <li>Nothing written after {@link #share} is seen by the other table.
 * </ul>
 */
public final class PagedTable {
  /**
   * With its header, a page of doubles is exactly 128 KiB, so it wastes none of a collector's
   * region. Smaller pages would be cheaper to copy, but a loop misses the cache at each new one.
   */
  public static final int PAGE_ROWS = 16_382;

  private static final int FIRST_PAGE_ROWS = 4;
  private static final int MAX_ROWS = 2_000_000_000;

  private static final Block[] NO_BLOCKS = {};

  private final Schema schema;
  private @Nullable Block[] blocks = NO_BLOCKS;
  private int blockCount;
  private int size;

  /** At least this many rows have memory. */
  private int room;

  /** Set while a command may have to be undone. */
  private @Nullable RowLog log;

  private @Nullable ChangedRows changes;

  /** Null unless it is paged. */
  private @Nullable ReleasedBlocks released;

  public PagedTable(Schema schema) {
    this.schema = schema;
  }

  /** Fills the pages of a table that is being loaded. */
  public interface PageSource {
    /**
     * Fills the first {@code rows} cells of the column's page with that number, and says whether
     * they may leave memory.
     */
    boolean fill(Column column, int number, Object page, Object version, int rows);
  }

  /** Fills an empty table. As after {@link #share}, each page is copied before it is written to. */
  public PagedTable load(int rowCount, PageSource source) {
    List<@Nullable Block> loaded = new ArrayList<>();
    for (int number = 0; (long) number * PAGE_ROWS < rowCount; number++) {
      int rows = Math.min(PAGE_ROWS, rowCount - number * PAGE_ROWS);
      Block block = schema.newBlock(number * PAGE_ROWS, number == 0 ? rows : PAGE_ROWS);
      Block frozen = freeze(block);
      boolean mayLeave = (number + 1L) * PAGE_ROWS < rowCount;
      for (Column column : schema.columns) {
        mayLeave &=
            source.fill(column, number, block.readable(column), frozen.version(column), rows);
      }
      if (mayLeave && released != null && released.isWorthPaging(block, rowCount)) {
        released.add(block);
        loaded.add(null);
      } else {
        loaded.add(block);
      }
    }
    blocks = loaded.toArray(NO_BLOCKS);
    blockCount = loaded.size();
    size = rowCount;
    return this;
  }

  /** A table of that many rows, whose cells are all 0 or null. */
  static PagedTable ofZeros(Schema schema, int size) {
    PagedTable table = new PagedTable(schema);
    table.size = size;
    table.blockCount = table.usedBlocks();
    table.blocks = new Block[table.blockCount];
    Arrays.setAll(
        table.blocks,
        number -> schema.newBlock(number * PAGE_ROWS, Math.min(size + size / 2, PAGE_ROWS)));
    return table;
  }

  public Schema schema() {
    return schema;
  }

  /** A row's index within its pages. */
  public static int indexOf(int row) {
    return row % PAGE_ROWS;
  }

  public int size() {
    return size;
  }

  /** The size of its pages, those that it shares included. */
  public long bytes() {
    return (blockCount == 1 ? block(0).capacity() : (long) blockCount * PAGE_ROWS)
        * schema.rowBytes;
  }

  public Block blockOf(int row) {
    return block(row / PAGE_ROWS);
  }

  /** The block with that number, below {@link #usedBlocks}. */
  public Block block(int number) {
    Block block = blocks[number];
    return block != null ? block : releasedBlocks().get(number);
  }

  /** One page, which the caller must not write to. It reads no other page from the disk. */
  public Object page(int number, Column column) {
    return isReleased(number)
        ? releasedBlocks().versionOf(number, column).peek()
        : block(number).peek(column);
  }

  /** The {@linkplain Block#version version} of a page. For a released one it is a PageVersion. */
  public Object version(int number, Column column) {
    return isReleased(number)
        ? releasedBlocks().versionOf(number, column)
        : block(number).version(column);
  }

  /** Lets its blocks be released from now on, to this paging in place of any before. */
  public void pageTo(Paging paging) {
    if (paging.codecs != null && (released == null || !released.goesTo(paging))) {
      pageTo(paging, paging.codecs.apply(schema));
    }
  }

  /** As {@link #pageTo(Paging)}, for a table that is no kind's. */
  public void pageTo(Paging paging, Paging.ColumnCodec codec) {
    if (released == null) {
      released = new ReleasedBlocks(this, paging, codec);
    } else {
      released.pageTo(paging, codec);
    }
  }

  public boolean isPaged() {
    return released != null;
  }

  /** What lets go of its blocks, or null if it is not paged. */
  public @Nullable ReleasedBlocks released() {
    return released;
  }

  /** Whether the table has let go of a block, so that its pages may be on disk. */
  public boolean isReleased(int number) {
    return blocks[number] == null;
  }

  /** Takes a block back, or with null lets go of it. */
  void setBlock(int number, @Nullable Block block) {
    blocks[number] = block;
  }

  private ReleasedBlocks releasedBlocks() {
    return Objects.requireNonNull(released);
  }

  private Block freeze(Block block) {
    return released == null ? block.freeze() : block.freezeWithVersions();
  }

  /** Adds a row of initial values, and returns its number. */
  public int append() {
    int row = extend();
    copyCells(row, schema.template, 0);
    return row;
  }

  /** Adds a copy of a row of a table with the same schema, and returns its number. */
  public int appendCopy(PagedTable source, int sourceRow) {
    int row = extend();
    copyCells(row, source.blockOf(sourceRow), indexOf(sourceRow));
    return row;
  }

  /**
   * Adds copies of a run of rows of a table with the same schema, and returns the first's number.
   */
  public int appendCopies(PagedTable source, int sourceRow, int count) {
    int first = size;
    for (int i = 0; i < count; i++) {
      noteChange(extend());
    }
    for (int done = 0, run; done < count; done += run) {
      int from = indexOf(sourceRow + done);
      int to = indexOf(first + done);
      run = Math.min(count - done, PAGE_ROWS - Math.max(from, to));
      for (Column column : schema.columns) {
        Object page = source.blockOf(sourceRow + done).readable(column);
        System.arraycopy(page, from, blockOf(first + done).writable(column), to, run);
      }
    }
    return first;
  }

  /** Removes a row by putting the last one in its place. */
  public void swapRemove(int row) {
    int last = size - 1;
    remember(row);
    remember(last);
    noteChange(last);
    if (row != last) {
      copyCells(row, blockOf(last), indexOf(last));
    }
    for (Column column : schema.objects) {
      setObject(column, last, null);
    }
    size = last;
    // One spare block stays, so that a size that hovers at a page's edge allocates nothing.
    if (blockCount > usedBlocks() + 1) {
      Arrays.fill(blocks, blockCount - 1, blockCount, null);
      blockCount--;
      room = 0;
      if (released != null) {
        released.drop(blockCount);
      }
    }
  }

  /** Overwrites one of its rows with another. */
  public void copyRow(int from, int to) {
    remember(to);
    copyCells(to, blockOf(from), indexOf(from));
  }

  /** Copies one cell from a table that has the same column. */
  public void copyCell(Column column, int row, PagedTable source, int sourceRow) {
    remember(row);
    noteChange(row);
    blockOf(row).copyCell(column, indexOf(row), source.blockOf(sourceRow), indexOf(sourceRow));
  }

  public int getInt(Column column, int row) {
    return blockOf(row).ints[column.index()][indexOf(row)];
  }

  public long getLong(Column column, int row) {
    return blockOf(row).longs[column.index()][indexOf(row)];
  }

  public double getDouble(Column column, int row) {
    return blockOf(row).doubles[column.index()][indexOf(row)];
  }

  public @Nullable Object getObject(Column column, int row) {
    return blockOf(row).objectsOf(column)[indexOf(row)];
  }

  public void setInt(Column column, int row, int value) {
    remember(row);
    noteChange(row);
    blockOf(row).writableInts(column)[indexOf(row)] = value;
  }

  public void setLong(Column column, int row, long value) {
    remember(row);
    noteChange(row);
    blockOf(row).writableLongs(column)[indexOf(row)] = value;
  }

  public void setDouble(Column column, int row, double value) {
    remember(row);
    noteChange(row);
    blockOf(row).writableDoubles(column)[indexOf(row)] = value;
  }

  public void setObject(Column column, int row, @Nullable Object value) {
    remember(row);
    noteChange(row);
    ((Object[]) blockOf(row).writable(column))[indexOf(row)] = value;
  }

  /** Keeps what the log needs to put the rows back as they are now. */
  public void track(UndoLog undo) {
    track(undo, row -> {}, row -> {});
  }

  /**
   * Keeps what the log needs to put the rows back, and calls an index before and after each row.
   */
  public void track(UndoLog undo, IntConsumer beforeUndo, IntConsumer afterUndo) {
    RowLog started = new RowLog(this, new PagedTable(schema));
    undo.onEnd(() -> log = null);
    undo.save(started.saver(beforeUndo, afterUndo));
    log = started;
  }

  /** Must come before any write that goes straight to a row's pages. */
  public void remember(int row) {
    if (log != null) {
      log.save(row);
    }
  }

  /**
   * Starts a set of the rows that this table's methods add, change or remove. It takes the place of
   * the reader's earlier set. Handles and slices write past these methods: see {@link
   * Block#version}.
   *
   * @param onFirst runs whenever the set ceases to be empty
   */
  public ChangedRows watch(ChangedRows.Reader reader, Runnable onFirst) {
    ChangedRows other = changes != null && changes.reader == reader ? changes.next : changes;
    if (other != null) {
      other.next = null;
    }
    changes = new ChangedRows(reader, onFirst);
    changes.next = other;
    return changes;
  }

  /** The set that a reader has started last, or null if it has started none. */
  public @Nullable ChangedRows changesFor(ChangedRows.Reader reader) {
    return changes == null || changes.reader == reader ? changes : changes.next;
  }

  /** Notes a row as changed, if changes are noted. */
  public void noteChange(int row) {
    if (changes != null) {
      changes.add(row);
    }
  }

  void rememberAll(Block block) {
    int end = log == null ? 0 : block.firstRow + rowsIn(block);
    for (int row = block.firstRow; row < end; row++) {
      remember(row);
    }
  }

  /** The rows that only one of two tables of a schema has, or whose cells are not identical. */
  public BitSet differingRows(PagedTable other) {
    BitSet rows = new BitSet();
    int common = Math.min(size, other.size);
    for (int first = 0; first < common; first += PAGE_ROWS) {
      int number = first / PAGE_ROWS;
      if (Arrays.stream(schema.columns)
          .anyMatch(c -> version(number, c) != other.version(number, c))) {
        block(number)
            .markDifferences(other.block(number), Math.min(PAGE_ROWS, common - first), rows);
      }
    }
    rows.set(common, Math.max(size, other.size));
    return rows;
  }

  /** A copy that shares every page: a frozen one, never to be written to, or a live one of that. */
  public PagedTable share(CopyMode mode) {
    PagedTable copy = new PagedTable(schema);
    copy.size = size;
    copy.blockCount = usedBlocks();
    copy.blocks = size == 0 ? NO_BLOCKS : new Block[copy.blockCount];
    for (int i = 0; i < copy.blockCount; i++) {
      Block block = blocks[i];
      if (block != null) {
        copy.blocks[i] = mode == CopyMode.FREEZE ? freeze(block) : block.thaw();
      }
    }
    copy.released = released == null ? null : released.copyFor(copy);
    return copy;
  }

  /** How many rows one of its blocks has. */
  public int rowsIn(Block block) {
    return Math.min(size - block.firstRow, PAGE_ROWS);
  }

  /** How many rows the block with that number has. */
  public int rowsIn(int number) {
    return Math.min(size - number * PAGE_ROWS, PAGE_ROWS);
  }

  /** How many blocks have any row. */
  public int usedBlocks() {
    return (size + PAGE_ROWS - 1) / PAGE_ROWS;
  }

  void copyCells(int row, Block source, int from) {
    noteChange(row);
    blockOf(row).copyRow(schema, indexOf(row), source, from);
  }

  private int extend() {
    if (size >= room) {
      makeRoom();
    }
    return size++;
  }

  private void makeRoom() {
    int row = size;
    if (row == MAX_ROWS) {
      throw new IllegalStateException("a table cannot have more than " + MAX_ROWS + " rows");
    }
    if (row / PAGE_ROWS == blockCount) {
      if (blockCount == blocks.length) {
        blocks = Arrays.copyOf(blocks, Math.max(1, 2 * blockCount));
      }
      blocks[blockCount] = schema.newBlock(row, row == 0 ? FIRST_PAGE_ROWS : PAGE_ROWS);
      blockCount++;
    } else if (indexOf(row) == blockOf(row).capacity()) {
      blockOf(row).grow(Math.min(2 * row, PAGE_ROWS));
    }
    room = Math.min(MAX_ROWS, blockOf(row).firstRow + blockOf(row).capacity());
  }
}
