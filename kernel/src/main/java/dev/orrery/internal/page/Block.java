package dev.orrery.internal.page;

import dev.orrery.internal.base.Names;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One page of each column of a table, for one range of rows.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A page table has two entries for a column: its page, then either the same page or null.
 *   <li>Only a page that is in the second entry may be written, and no other block has that page.
 *   <li>A page of values is missing only if its version holds it, from a release of the block.
 *   <li>A frozen block has no second entries and its cells never change, so any thread may read it.
 *   <li>The page tables themselves are never replaced, so a handle may keep them.
 *   <li>A <i>draft</i> is the private view of a block that one thread of a parallel loop has. The
 *       drafts of one block share the pages that they write, as an exception to the second rule.
 *   <li>A sealed page has no second entry, so its next write is noticed. It is copied then only if
 *       it is shared.
 * </ul>
 */
public final class Block {
  public final int firstRow;
  public final boolean[][] booleans;
  public final int[][] ints;
  public final long[][] longs;
  public final float[][] floats;
  public final double[][] doubles;
  public final @Nullable Object[][] objects;

  private final @Nullable Object[][] pageTables;
  private final Column[] columns;
  private int capacity;

  /** A frozen block with these very pages, until the next write. */
  private @Nullable Block frozen;

  private @Nullable List<Pin> pins;

  /** For each sealed page, at {@link #sealIndex}. Null until one is sealed. */
  private @Nullable PageVersion @Nullable [] seals;

  /** Where a draft gets the pages that it writes. */
  private @Nullable PendingPages next;

  /** Set while its table has released it. */
  @Nullable Consumer<Block> onNextWrite;

  /** A column that is held for reading, and the write entry to put back afterwards. */
  private static final class Pin {
    final Column column;
    final @Nullable Object writeEntry;
    int readers;

    Pin(Column column, @Nullable Object writeEntry) {
      this.column = column;
      this.writeEntry = writeEntry;
    }
  }

  /** A block with new pages. */
  Block(Column[] columns, Object[][] blankPageTables, int firstRow, int capacity) {
    this(columns, firstRow, capacity, blankPageTables);
    for (Column column : columns) {
      install(column, column.arrayType().newPage(capacity));
    }
  }

  /**
   * A full block of released pages, in the order of the columns. It waits for the disk, but reads a
   * page of values only when that is first used.
   */
  Block(Column[] columns, Object[][] blankPageTables, int firstRow, PageVersion[] released) {
    this(columns, firstRow, PagedTable.PAGE_ROWS, blankPageTables);
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].arrayType() != ArrayType.OBJECT) {
        install(columns[i], released[i].page().cells());
      }
      seal(columns[i], released[i]);
    }
  }

  /** A block with copies of the given page tables. */
  private Block(Column[] columns, int firstRow, int capacity, @Nullable Object[][] tables) {
    this.columns = columns;
    this.firstRow = firstRow;
    this.capacity = capacity;
    pageTables = new Object[tables.length][];
    for (int type = 0; type < tables.length; type++) {
      pageTables[type] = tables[type].length == 0 ? tables[type] : tables[type].clone();
    }
    booleans = (boolean[][]) pageTables[ArrayType.BOOLEAN.ordinal()];
    ints = (int[][]) pageTables[ArrayType.INT.ordinal()];
    longs = (long[][]) pageTables[ArrayType.LONG.ordinal()];
    floats = (float[][]) pageTables[ArrayType.FLOAT.ordinal()];
    doubles = (double[][]) pageTables[ArrayType.DOUBLE.ordinal()];
    objects = (Object[][]) pageTables[ArrayType.OBJECT.ordinal()];
  }

  /** Whether the block has a page for the column. */
  public boolean has(Column column) {
    @Nullable Object[] pageTable = pageTable(column);
    return column.index() < pageTable.length
        && (pageTable[column.index()] != null
            || (seals != null && sealIndex(column) < seals.length && sealOf(column) != null));
  }

  /** The column's page, which the caller must not write to. */
  public Object readable(Column column) {
    Object page = pageTable(column)[column.index()];
    return page != null ? page : readBack(column);
  }

  /** The page of a column of objects, which the caller must not write to. */
  public @Nullable Object[] objectsOf(Column column) {
    @Nullable Object[] page = objects[column.index()];
    return page != null ? page : (Object[]) readBack(column);
  }

  /** As {@link #readable}, but it does not keep a page that is on disk. */
  Object peek(Column column) {
    Object page = pageTable(column)[column.index()];
    return page != null ? page : Objects.requireNonNull(sealOf(column)).peek();
  }

  /** Threads may race to do this, and each then finds equal values. */
  private Object readBack(Column column) {
    Object page = Objects.requireNonNull(sealOf(column)).page().cells();
    VarHandle.releaseFence();
    pageTable(column)[column.index()] = page;
    return page;
  }

  /** The column's page, copied first if it is shared. */
  public Object writable(Column column) {
    Object page = pageTable(column)[column.index() + 1];
    return page != null ? page : replacePage(column);
  }

  /** The page of a column of ints, copied first if it is shared. */
  public int[] writableInts(Column column) {
    int[] page = ints[column.index() + 1];
    return page != null ? page : (int[]) replacePage(column);
  }

  /** The page of a column of longs, copied first if it is shared. */
  public long[] writableLongs(Column column) {
    long[] page = longs[column.index() + 1];
    return page != null ? page : (long[]) replacePage(column);
  }

  /** The page of a column of doubles, copied first if it is shared. */
  public double[] writableDoubles(Column column) {
    double[] page = doubles[column.index() + 1];
    return page != null ? page : (double[]) replacePage(column);
  }

  /** Swaps the column's page for a copy that no one else has, or unseals one that is its own. */
  public Object replacePage(Column column) {
    if (pinOf(column) != null) {
      throw new IllegalStateException(
          "field %s cannot be written while a slice reads it; %s instead"
              .formatted(
                  Names.quote(column.name()),
                  column.managed() ? "read it through handles" : "take it with write()"));
    }
    PageVersion seal = sealOf(column);
    if (seal != null && !seal.isShared) {
      return install(column, readable(column));
    }
    return install(column, next == null ? copyOfPage(column, capacity) : next.toWrite(column));
  }

  /**
   * An object whose identity stands for the cells of the column's page. A live page is sealed, so
   * that it has another after its next write, and no hook may be using it.
   */
  public Object version(Column column) {
    @Nullable Object[] pageTable = pageTable(column);
    if (pageTable[column.index() + 1] != null) {
      seal(column, new PageVersion());
    }
    // A page that is shared never changes, so it is its own version.
    PageVersion seal = sealOf(column);
    return seal != null ? seal : readable(column);
  }

  /** A version for each column that is not its very page. Nobody may be holding one to write to. */
  PageVersion[] sealAll() {
    PageVersion[] versions = new PageVersion[columns.length];
    for (int i = 0; i < columns.length; i++) {
      if (version(columns[i]) instanceof PageVersion known) {
        versions[i] = known;
      } else {
        versions[i] = new PageVersion();
        versions[i].isShared = true;
        seal(columns[i], versions[i]);
      }
    }
    return versions;
  }

  private void seal(Column column, PageVersion version) {
    if (seals == null) {
      seals =
          new PageVersion[1 + Arrays.stream(columns).mapToInt(Block::sealIndex).max().orElse(0)];
    }
    seals[sealIndex(column)] = version;
    pageTable(column)[column.index() + 1] = null;
  }

  private @Nullable PageVersion sealOf(Column column) {
    return seals == null ? null : seals[sealIndex(column)];
  }

  private static int sealIndex(Column column) {
    return column.index() / 2 * ArrayType.COUNT + column.arrayType().ordinal();
  }

  /** A copy of the column's page. */
  public Object copyOfPage(Column column) {
    return copyOfPage(column, capacity);
  }

  private Object copyOfPage(Column column, int rows) {
    return column.arrayType().copyOf(readable(column), rows);
  }

  /**
   * Makes writes to the column fail until {@link #unpin}. A write would reach the reader's array or
   * a copy of it, depending on whether a snapshot had been taken.
   */
  public void pin(Column column) {
    Pin pin = pinOf(column);
    if (pin == null) {
      pin = new Pin(column, pageTable(column)[column.index() + 1]);
      pins = pins == null ? new ArrayList<>() : pins;
      pins.add(pin);
      pageTable(column)[column.index() + 1] = null;
    }
    pin.readers++;
  }

  /** Undoes one {@link #pin} of the column. */
  public void unpin(Column column) {
    Pin pin = Objects.requireNonNull(pinOf(column));
    if (--pin.readers == 0) {
      pageTable(column)[column.index() + 1] = pin.writeEntry;
      Objects.requireNonNull(pins).remove(pin);
    }
  }

  private @Nullable Pin pinOf(Column column) {
    for (int i = 0; pins != null && i < pins.size(); i++) {
      Column pinned = pins.get(i).column;
      if (pinned.arrayType() == column.arrayType() && pinned.index() == column.index()) {
        return pins.get(i);
      }
    }
    return null;
  }

  /** Copies a row from a block of the same schema. */
  void copyRow(Schema schema, int to, Block source, int from) {
    for (Column column : schema.ints) {
      writableInts(column)[to] = source.ints[column.index()][from];
    }
    for (Column column : schema.longs) {
      writableLongs(column)[to] = source.longs[column.index()][from];
    }
    for (Column column : schema.doubles) {
      writableDoubles(column)[to] = source.doubles[column.index()][from];
    }
    for (Column column : schema.others) {
      copyCell(column, to, source, from);
    }
  }

  /** Copies one cell from a block that has the same column. */
  public void copyCell(Column column, int to, Block source, int from) {
    int at = column.index();
    Object page = writable(column);
    switch (column.arrayType()) {
      case BOOLEAN -> ((boolean[]) page)[to] = source.booleans[at][from];
      case INT -> ((int[]) page)[to] = source.ints[at][from];
      case LONG -> ((long[]) page)[to] = source.longs[at][from];
      case FLOAT -> ((float[]) page)[to] = source.floats[at][from];
      case DOUBLE -> ((double[]) page)[to] = source.doubles[at][from];
      case OBJECT -> ((Object[]) page)[to] = source.objectsOf(column)[from];
    }
  }

  /** Marks the rows, among the first {@code count}, with a cell that is not the other block's. */
  void markDifferences(Block other, int count, BitSet rows) {
    for (Column column : columns) {
      if (version(column) != other.version(column)) {
        for (int index = 0; index < count; index++) {
          if (!sameCell(column, index, other, index)) {
            rows.set(firstRow + index);
          }
        }
      }
    }
  }

  /** Whether two cells hold the same number, or the very same object. */
  public boolean sameCell(Column column, int index, Block other, int otherIndex) {
    int at = column.index();
    return switch (column.arrayType()) {
      case BOOLEAN -> booleans[at][index] == other.booleans[at][otherIndex];
      case INT -> ints[at][index] == other.ints[at][otherIndex];
      case LONG -> longs[at][index] == other.longs[at][otherIndex];
      case FLOAT -> Float.compare(floats[at][index], other.floats[at][otherIndex]) == 0;
      case DOUBLE -> Double.compare(doubles[at][index], other.doubles[at][otherIndex]) == 0;
      case OBJECT -> objectsOf(column)[index] == other.objectsOf(column)[otherIndex];
    };
  }

  int capacity() {
    return capacity;
  }

  void grow(int rows) {
    for (Column column : columns) {
      install(column, copyOfPage(column, rows));
    }
    capacity = rows;
  }

  /** Gives up the right to write to every page, and returns a frozen block that shares them. */
  Block freeze() {
    if (frozen == null) {
      for (Column column : columns) {
        pageTable(column)[column.index() + 1] = null;
        PageVersion seal = sealOf(column);
        if (seal != null) {
          seal.isShared = true;
        }
      }
      frozen = new Block(columns, firstRow, capacity, pageTables);
    }
    return frozen;
  }

  /** Freezes it so that each page keeps its version if the block is released later. */
  Block freezeWithVersions() {
    if (frozen == null) {
      sealAll();
      freeze().seals = Objects.requireNonNull(seals).clone();
    }
    return freeze();
  }

  /** A live block that shares this frozen one's pages. */
  Block thaw() {
    Block live = new Block(columns, firstRow, capacity, pageTables);
    live.frozen = this;
    live.seals = seals == null ? null : seals.clone();
    return live;
  }

  /** A block that reads these pages, and never writes to them. This one stays as it is. */
  Block draft(@Nullable PendingPages itsPages) {
    Block draft = new Block(columns, firstRow, capacity, pageTables);
    for (Column column : columns) {
      draft.pageTable(column)[column.index() + 1] = null;
      if (draft.pageTable(column)[column.index()] == null) {
        draft.seal(column, Objects.requireNonNull(sealOf(column)));
      }
    }
    draft.next = itsPages;
    return draft;
  }

  /** Whether a draft has written to the column. */
  boolean owns(Column column) {
    return pageTable(column)[column.index() + 1] != null;
  }

  void takeOwnPagesOf(Block draft) {
    for (Column column : columns) {
      if (draft.owns(column)) {
        install(column, draft.readable(column));
      }
    }
  }

  private @Nullable Object[] pageTable(Column column) {
    return pageTables[column.arrayType().ordinal()];
  }

  private Object install(Column column, Object page) {
    if (onNextWrite != null) {
      onNextWrite.accept(this);
      onNextWrite = null;
    }
    frozen = null;
    if (seals != null) {
      seals[sealIndex(column)] = null;
    }
    pageTable(column)[column.index()] = page;
    pageTable(column)[column.index() + 1] = page;
    return page;
  }
}
