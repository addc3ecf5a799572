package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongMap;

/** Where an entity is stored, as one long: the number of its table, and its row there. */
public final class RowAddress {
  public static final long NOWHERE = LongMap.ABSENT;

  private RowAddress() {}

  public static long of(int table, int row) {
    return (long) table << Integer.SIZE | row;
  }

  public static int table(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  public static int row(long address) {
    return (int) address;
  }
}
