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
  /** What an empty table counts as. */
  public static final int BYTES = 64;

  /** What a value counts as, beside the bytes of a string. */
  public static final int VALUE_BYTES = 16;

  /** The values of the keys 1, 2 and so on. None is null. */
  public final List<Object> array = new ArrayList<>();

  /** The other keys, in the order in which they are to be put in. None is NaN, or there twice. */
  public final List<Object> keys = new ArrayList<>();

  /** The value of each of {@link #keys}. */
  public final List<Object> values = new ArrayList<>();

  /** The name under which its metatable is registered, if it has such a one. */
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

  /** The value of a key that is no number. It takes one pass. */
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
