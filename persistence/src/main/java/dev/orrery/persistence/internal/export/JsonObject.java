package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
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
}
