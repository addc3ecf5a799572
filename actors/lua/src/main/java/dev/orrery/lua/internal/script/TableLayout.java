package dev.orrery.lua.internal.script;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to fill a table of Lua 5.1 so that {@code pairs} gives its keys in a known order.
 *
 * <p>A table has an array, and then a hash part whose size is a power of two. A key goes to the
 * slot that its hash names. If a key of the same slot is there, it goes to the highest free one. So
 * the keys say which slots are taken, and their order says which key is in each. A table that is
 * filled in this way also grows as the first one would. Removed keys keep their slots unseen, so a
 * table that has had any may have an order that cannot be made again.
 *
 * @param items the size of the array
 * @param slots the size of the hash part
 * @param insertionOrder the indexes of the keys, in the order in which to insert them
 */
record TableLayout(int items, int slots, List<Integer> insertionOrder) {
  /**
   * The layout that gives these strings, numbers and booleans in this order, or null if only a
   * table with removed keys has that order.
   */
  static @Nullable TableLayout of(List<Object> keys) {
    // Keys that come first, whole and rising may be the array's, or in the hash part by chance.
    int rising = 0;
    while (rising < keys.size() && indexAt(keys, rising) > indexAt(keys, rising - 1)) {
      rising++;
    }
    int gapless = 0;
    while (gapless < rising && indexAt(keys, gapless) == gapless + 1) {
      gapless++;
    }
    // A table that grows gets the largest array that is over half full. A constructor's is exact.
    List<Integer> sizes = new ArrayList<>(List.of(gapless, 0));
    for (int count = 1; count <= rising; count++) {
      int size = powerOfTwoFor(indexAt(keys, count - 1));
      if (2L * count > size && (count == rising || indexAt(keys, count) > size)) {
        sizes.add(0, size);
      }
    }
    for (int items : sizes) {
      TableLayout layout = withArray(keys, items);
      if (layout != null) {
        return layout;
      }
    }
    return null;
  }

  /** The least power of two that holds that many, or 0 for none. */
  static int powerOfTwoFor(int count) {
    return count <= 1 ? count : Integer.highestOneBit(count - 1) << 1;
  }

  private static @Nullable TableLayout withArray(List<Object> keys, int items) {
    List<Integer> insertionOrder = new ArrayList<>();
    while (insertionOrder.size() < keys.size() && isWithin(keys, insertionOrder.size(), items)) {
      insertionOrder.add(insertionOrder.size());
    }
    int first = insertionOrder.size();
    int slots = powerOfTwoFor(keys.size() - first);
    BitSet named = new BitSet();
    for (int i = first; i < keys.size(); i++) {
      if (isWithin(keys, i, items)) {
        return null;
      }
      named.set(slotOf(keys.get(i), slots));
    }
    BitSet taken = (BitSet) named.clone();
    int free = slots;
    for (int left = keys.size() - first - named.cardinality(); left > 0; left--) {
      free = taken.previousClearBit(free - 1);
      taken.set(free);
    }
    Deque<Integer> displaced = new ArrayDeque<>();
    int slot = -1;
    for (int i = first; i < keys.size(); i++) {
      slot = taken.nextSetBit(slot + 1);
      if (!named.get(slot)) {
        displaced.push(i);
      } else if (slotOf(keys.get(i), slots) == slot) {
        insertionOrder.add(i);
      } else {
        return null;
      }
    }
    insertionOrder.addAll(displaced);
    return new TableLayout(items, slots, insertionOrder);
  }

  private static boolean isWithin(List<Object> keys, int position, int items) {
    int index = indexAt(keys, position);
    return index > 0 && index <= items;
  }

  /** The key at a position if an array could hold it, and otherwise 0. */
  private static int indexAt(List<Object> keys, int position) {
    return position >= 0
            && keys.get(position) instanceof Double number
            && number == Math.rint(number)
            && number >= 1
            && number <= 1 << 26
        ? number.intValue()
        : 0;
  }

  private static int slotOf(Object key, int slots) {
    if (key instanceof Double number) {
      long bits = number == 0 ? 0 : Double.doubleToRawLongBits(number);
      return Integer.remainderUnsigned((int) bits + (int) (bits >>> 32), (slots - 1) | 1);
    }
    if (key instanceof String bytes) {
      int hash = bytes.length();
      int step = (bytes.length() >> 5) + 1;
      for (int end = bytes.length(); end >= step; end -= step) {
        hash ^= (hash << 5) + (hash >>> 2) + bytes.charAt(end - 1);
      }
      return hash & (slots - 1);
    }
    return key.equals(true) ? 1 & (slots - 1) : 0;
  }
}
