package dev.orrery.persistence.internal.export;

import dev.orrery.persistence.internal.value.Struct;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON object that is yet to be written. Its values are plain ones, or more of these. */
record Members(List<String> names, List<@Nullable Object> values) {
  /** One whose first member is {@code type}. */
  static Members line(String type) {
    return empty().with("type", type);
  }

  /** The same, for something in a dimension. Null stands for the world's own, or a tree's. */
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

  /** Adds those parts of a record under their own names. */
  Members withParts(Struct record, String... parts) {
    for (String part : parts) {
      with(part, record.any(part));
    }
    return this;
  }
}
