package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON object that is yet to be written. Its values are plain values, or other objects. */
record Members(List<String> names, List<@Nullable Object> values) {
  /** Starts a line of the export, with {@code type} as its first member. */
  static Members line(String type) {
    return empty().with("type", type);
  }

  /** Starts a line about a dimension's contents, or with null about the world's or a tree's. */
  static Members line(String type, @Nullable String dimension) {
    return line(type).with("dimension", dimension);
  }

  static Members empty() {
    return new Members(new ArrayList<>(), new ArrayList<>());
  }

  Members with(String name, @Nullable Object value) {
    names.add(name);
    values.add(value);
    return this;
  }

  /** Adds the named parts of a record under their own names. */
  Members withParts(Struct record, String... parts) {
    for (String part : parts) {
      with(part, record.any(part));
    }
    return this;
  }
}
