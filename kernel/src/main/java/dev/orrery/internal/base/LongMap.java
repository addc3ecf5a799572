package dev.orrery.internal.base;

/** A hash map from non-zero longs to longs. It has no iteration, whose order could leak. */
public final class LongMap {
  /** What {@link #get} gives for a key that is not there. */
  public static final long ABSENT = -1;

  private long[] keys = new long[8];
  private long[] values = new long[8];
  private int size;

  public long get(long key) {
    int slot = slotOf(key);
    return keys[slot] == 0 ? ABSENT : values[slot];
  }

  public int size() {
    return size;
  }

  public void put(long key, long value) {
    int slot = slotOf(key);
    values[slot] = value;
    if (keys[slot] == 0) {
      keys[slot] = key;
      if (++size > keys.length / 4 * 3) {
        grow();
      }
    }
  }

  public void remove(long key) {
    int hole = slotOf(key);
    if (keys[hole] == 0) {
      return;
    }
    // Pull back each later key whose probe path crosses the hole, so that none is cut off.
    int mask = keys.length - 1;
    for (int slot = (hole + 1) & mask; keys[slot] != 0; slot = (slot + 1) & mask) {
      if (((slot - home(keys[slot])) & mask) >= ((slot - hole) & mask)) {
        keys[hole] = keys[slot];
        values[hole] = values[slot];
        hole = slot;
      }
    }
    keys[hole] = 0;
    size--;
  }

  private int home(long key) {
    return (int) Hasher.mix(key) & (keys.length - 1);
  }

  private int slotOf(long key) {
    int slot = home(key);
    while (keys[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (keys.length - 1);
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    long[] oldValues = values;
    keys = new long[oldKeys.length * 2];
    values = new long[keys.length];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldKeys[i] != 0) {
        int slot = slotOf(oldKeys[i]);
        keys[slot] = oldKeys[i];
        values[slot] = oldValues[i];
      }
    }
  }
}
