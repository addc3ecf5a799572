package dev.orrery.lua.internal.value;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a Lua table. Its identity stands for the table's, so a graph may share it or have
 * cycles. Whoever makes one fills it, and after that it does not change.
 */
public final class LuaTable {
  /** The size that an empty table counts as in the limits on data. */
  public static final int BYTES = 64;

  /** The size that a value counts as in the limits on data, beside the bytes of a string. */
  public static final int VALUE_BYTES = 16;

  /** The values of the keys 1, 2 and so on. None is null. */
  public final List<Object> array = new ArrayList<>();

  /** The keys that are not in the array, in the order of insertion. None is NaN, or there twice. */
  public final List<Object> keys = new ArrayList<>();

  /** The value of each of {@link #keys}. */
  public final List<Object> values = new ArrayList<>();

  /** The name under which this table's metatable is registered as portable, or null. */
  public @Nullable String metatable;

  /** Adds an entry whose key is not there yet. A null value adds nothing, as in Lua. */
  public LuaTable put(Object key, @Nullable Object value) {
    if (value == null) {
      return this;
    }
    if (key instanceof Double index && index == array.size() + 1) {
      array.add(value);
    } else {
      keys.add(key);
      values.add(value);
    }
    return this;
  }

  /** The value of a string key, or null. It searches all the keys. */
  public @Nullable Object get(String key) {
    int at = keys.indexOf(key);
    return at < 0 ? null : values.get(at);
  }

  /** The number of entries. */
  public int size() {
    return array.size() + keys.size();
  }

  /** The key of an entry, counted from 0 through {@link #array} and then {@link #keys}. */
  public Object keyAt(int entry) {
    return entry < array.size() ? (Object) (entry + 1.0) : keys.get(entry - array.size());
  }

  /** The value of an entry, counted from 0 through {@link #array} and then {@link #values}. */
  public Object valueAt(int entry) {
    return entry < array.size() ? array.get(entry) : values.get(entry - array.size());
  }

  /** Passes each key and its value to the action, the array first. */
  public void forEach(BiConsumer<Object, Object> action) {
    for (int entry = 0; entry < size(); entry++) {
      action.accept(keyAt(entry), valueAt(entry));
    }
  }
}
