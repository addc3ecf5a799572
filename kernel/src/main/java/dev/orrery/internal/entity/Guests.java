package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongMap;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link Window}'s table that other zones give their turns to. Loops skip them. */
public final class Guests {
  private final BitSet rows = new BitSet();

  /** The kinds that some had as the stage began, by the row plus 1. */
  private @Nullable LongMap formerKinds;

  public void add(int row) {
    rows.set(row);
  }

  /** Adds one of the zone's own entities, whose kind another zone has changed before its turn. */
  public void addChanged(int row, int formerKind) {
    add(row);
    formerKinds = formerKinds == null ? new LongMap() : formerKinds;
    formerKinds.put(row + 1L, formerKind);
  }

  public boolean has(int row) {
    return rows.get(row);
  }

  public boolean hasChanged() {
    return formerKinds != null;
  }

  /** Whether a guest would be in an order of some kinds that was fixed as the stage began. */
  public boolean wasAmong(int row, int[] kinds) {
    return formerKinds != null && Arrays.binarySearch(kinds, (int) formerKinds.get(row + 1L)) >= 0;
  }
}
