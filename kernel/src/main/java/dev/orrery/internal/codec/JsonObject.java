package dev.orrery.internal.codec;

import dev.orrery.internal.format.Struct;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A JSON object that is yet to be written. Its values are plain values, or other objects. */
record JsonObject(List<String> names, List<@Nullable Object> values) {
  /** Starts a line of the export, with {@code type} as its first member. */
  static JsonObject line(String type) {
    return empty().with("type", type);
  }

  /** Starts a line about a dimension's contents, or with null about the world's or a tree's. */
  static JsonObject line(String type, @Nullable String dimension) {
    return line(type).with("dimension", dimension);
  }

  static JsonObject empty() {
    return new JsonObject(new ArrayList<>(), new ArrayList<>());
  }

  JsonObject with(String name, @Nullable Object value) {
    names.add(name);
    values.add(value);
    return this;
  }

  /** Adds the named parts of a record under their own names. */
  JsonObject withParts(Struct record, String... parts) {
    for (String part : parts) {
      with(part, record.any(part));
    }
    return this;
  }

  /** A list that works out each element as it is asked for. */
  static List<Object> listOf(int size, IntFunction<Object> element) {
    return new AbstractList<>() {
      @Override
      public Object get(int index) {
        return element.apply(index);
      }

      @Override
      public int size() {
        return size;
      }
    };
  }
}
