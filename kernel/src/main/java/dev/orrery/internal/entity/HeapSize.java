package dev.orrery.internal.entity;

import dev.orrery.internal.value.SelfHashing;
import dev.orrery.internal.value.ValueSchema;
import dev.orrery.internal.value.ValueSchema.Category;
import dev.orrery.internal.value.ValueWalker;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the bytes of heap in some cells, with the headers of their objects. A record or a long
 * text that several share counts once, and is one object again when it is read back.
 */
final class HeapSize extends ValueWalker<ValueWalker.Cursor> {
  private static final int HEADER = 16;
  private static final int SLOT = 8;

  /** A String and its array. */
  private static final int TEXT = 48;

  /** A shorter text is not worth remembering. */
  private static final int LONG_TEXT = 64;

  /** An empty collection, with what wraps it. */
  private static final int LIST = 64;

  private static final int MAP = 160;
  private static final int MAP_ENTRY = 48;

  private Set<Object> seen = newSet();
  private long bytes;

  long bytes() {
    return bytes;
  }

  /** Counts again what earlier cells hold too. */
  void forget() {
    seen = seen.isEmpty() ? seen : newSet();
  }

  private static Set<Object> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(2));
  }

  void add(@Nullable Object cell) {
    if (cell instanceof StoredMap map) {
      walk(startMap(map.entries));
    } else {
      walk(start(cell instanceof StoredList list ? list.items : cell));
    }
  }

  @Override
  protected @Nullable Cursor visit(@Nullable Object part, Cursor parent) {
    return start(part);
  }

  private Cursor startMap(Map<?, ?> map) {
    bytes += MAP + (long) MAP_ENTRY * map.size();
    return new Cursor(ValueSchema.keysAndValues(map));
  }

  private @Nullable Cursor start(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    switch (Category.of(value)) {
      case BOOLEAN, ENUM, DECLARATION -> {}
      case WHOLE, REAL, CHARACTER -> bytes += HEADER;
      case UUID, INSTANT, DURATION -> bytes += 2L * HEADER;
      case DECIMAL -> bytes += 3L * HEADER + ((BigDecimal) value).precision() / 2;
      case MAP -> {
        return startMap((Map<?, ?>) value);
      }
      case TEXT -> {
        long length = ((String) value).length();
        bytes += length < LONG_TEXT || seen.add(value) ? TEXT + Character.BYTES * length : 0;
      }
      case BYTES, REGION, TREE, OUTCOME ->
          bytes +=
              seen.add(value)
                  ? 2L * HEADER + SLOT * ((SelfHashing) value).weight(Integer.MAX_VALUE)
                  : 0;
      case RECORD -> {
        if (seen.add(value)) {
          ValueSchema schema = ValueSchema.of(value.getClass());
          bytes += HEADER + (long) SLOT * schema.componentCount();
          return new Cursor(value, schema);
        }
      }
      case LIST, UNION, OTHER -> {
        bytes += LIST;
        if (value instanceof Collection<?> elements) {
          bytes += (long) SLOT * elements.size();
          return new Cursor(elements);
        }
      }
    }
    return null;
  }
}
