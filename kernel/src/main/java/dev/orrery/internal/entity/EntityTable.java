package dev.orrery.internal.entity;

import dev.orrery.internal.base.Prefetch;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The entities of one kind. While a hook runs, rows stay where they are, and some may be gaps. */
public final class EntityTable {
  /** The number of a dimension's table of variables, which is not one of a population's. */
  public static final int VARIABLES = -1;

  /** The number of the world's table of shared values. */
  public static final int SHARED = -2;

  private static final byte[] NO_REASONS = {};

  public final int number;
  public final KindDef kind;
  public final PagedTable rows;

  /**
   * For each row: 0, or one more than the ordinal of its {@link GapReason}. It may stop short of
   * the rows.
   */
  private byte[] reasons = NO_REASONS;

  private int gapCount;

  /** The first of a chain, with one for each open space that its entities are in. */
  @Nullable SpaceTable spaces;

  /** Null unless it is a window's table. */
  public @Nullable Guests guests;

  public EntityTable(int number, KindDef kind, PagedTable rows) {
    this.number = number;
    this.kind = kind;
    this.rows = rows;
  }

  public int livingCount() {
    return rows.size() - gapCount;
  }

  /** What a row holds for one of the kind's fields, in its stored form, and boxed. */
  public @Nullable Object cell(FieldDef field, int row) {
    return Array.get(rows.blockOf(row).readable(field.column()), PagedTable.indexOf(row));
  }

  public boolean isGap(int row) {
    return gapCount != 0 && row < reasons.length && reasons[row] != 0;
  }

  /**
   * Whether the row at an index of a block is a gap. With no gaps it does not look at the block.
   */
  public boolean isGap(Block block, int index) {
    return gapCount != 0
        && block.firstRow + index < reasons.length
        && reasons[block.firstRow + index] != 0;
  }

  public boolean isGuest(int row) {
    return guests != null && guests.has(row);
  }

  /** It only grows while a hook runs, so a row that was no gap is none while this is unchanged. */
  public int gapCount() {
    return gapCount;
  }

  /** Prefetches whether some rows are gaps, and overwrites them. The table must have one. */
  long prefetchGaps(int[] some) {
    Arrays.setAll(some, i -> Math.min(some[i], reasons.length - 1));
    return Prefetch.cells(reasons, some, 0);
  }

  public GapReason fateOf(int gap) {
    return GapReason.values()[reasons[gap] - 1];
  }

  void openGap(int row, GapReason reason) {
    if (row >= reasons.length) {
      reasons =
          Arrays.copyOf(reasons, Math.max(rows.size(), reasons.length + (reasons.length >> 1)));
    }
    reasons[row] = (byte) (reason.ordinal() + 1);
    gapCount++;
  }

  /** Puts the last living entity into a gap, and says whether there was one behind it. */
  boolean closeGap(int gap) {
    while (rows.size() > 0 && isGap(rows.size() - 1)) {
      drop(rows.size() - 1);
    }
    if (gap >= rows.size()) {
      return false;
    }
    drop(gap);
    return true;
  }

  private void drop(int gap) {
    forgetGap(gap);
    rows.swapRemove(gap);
  }

  /** Stops counting a gap, whose row the caller fills or removes. */
  void forgetGap(int gap) {
    reasons[gap] = 0;
    gapCount--;
  }

  /** Why a row is a gap. */
  public enum GapReason {
    REMOVED,
    TELEPORTED,
    /** The entity is in another table, and the row's id cell holds its new address. */
    MOVED
  }
}
