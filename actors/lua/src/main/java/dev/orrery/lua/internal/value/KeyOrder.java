package dev.orrery.lua.internal.value;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The canonical order of a table's entries: the keys 1, 2 and so on up to the first gap, then false
 * and true, the other numbers upwards, and the strings by their bytes.
 */
final class KeyOrder {
  private KeyOrder() {}

  /**
   * A table with the same entries in canonical order, which is the table itself if it is in order.
   * Tables and functions have no lasting order, so they are refused as keys.
   */
  static LuaTable sort(LuaTable table, ValuePath path) {
    if (isInOrder(table, path)) {
      return table;
    }
    Integer[] indexes = new Integer[table.keys.size()];
    Arrays.setAll(indexes, i -> i);
    Arrays.sort(indexes, (a, b) -> compare(table.keys.get(a), table.keys.get(b)));
    LuaTable sorted = new LuaTable();
    sorted.metatable = table.metatable;
    sorted.array.addAll(table.array);
    Object previous = null;
    for (int index : indexes) {
      Object key = table.keys.get(index);
      if ((previous != null && compare(previous, key) == 0) || isIndex(key, table.array.size())) {
        throw path.at(key).error("is there twice");
      }
      // Numbers come upwards, so those that continue the array join it.
      sorted.put(isMinusZero(key) ? 0.0 : key, table.values.get(index));
      previous = key;
    }
    return sorted;
  }

  /** Whether a key may come after another, or first, in a table with an array of that size. */
  static boolean mayFollow(@Nullable Object previous, Object key, int arraySize) {
    return !isIndex(key, arraySize + 1)
        && !isMinusZero(key)
        && (previous == null || compare(previous, key) < 0);
  }

  static boolean isKey(@Nullable Object key) {
    return key instanceof String
        || key instanceof Boolean
        || (key instanceof Double number && !number.isNaN());
  }

  private static boolean isInOrder(LuaTable table, ValuePath path) {
    boolean inOrder = true;
    Object previous = null;
    for (Object key : table.keys) {
      if (!isKey(key)) {
        throw path.error(
            "has "
                + ValuePath.describe(key)
                + " as a key; use strings, numbers or booleans as keys");
      }
      inOrder = inOrder && mayFollow(previous, key, table.array.size());
      previous = key;
    }
    return inOrder;
  }

  private static boolean isIndex(Object key, int size) {
    return key instanceof Double index && index >= 1 && index <= size && LuaNumbers.isWhole(index);
  }

  private static boolean isMinusZero(Object key) {
    return key instanceof Double number && Double.compare(number, -0.0) == 0;
  }

  private static int compare(Object a, Object b) {
    if (a instanceof String x && b instanceof String y) {
      return x.compareTo(y);
    } else if (a instanceof Double x && b instanceof Double y) {
      // Adding 0 turns -0 into 0, which is the same key.
      return Double.compare(x + 0.0, y + 0.0);
    } else if (a instanceof Boolean x && b instanceof Boolean y) {
      return x.compareTo(y);
    }
    return rankOf(a) - rankOf(b);
  }

  private static int rankOf(Object key) {
    return key instanceof Boolean ? 0 : key instanceof Double ? 1 : 2;
  }
}
