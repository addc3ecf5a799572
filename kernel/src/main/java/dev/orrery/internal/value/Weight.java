package dev.orrery.internal.value;

import dev.orrery.Field;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Says about how large a stored value is, in cells of 8 bytes, without walking more than it must.
 */
public final class Weight {
  private Weight() {}

  /** The weight, or any number above the limit. */
  public static long of(@Nullable Object value, long limit) {
    Deque<Object> waiting = new ArrayDeque<>(0);
    long weight = 0;
    for (Object next = value; next != null && weight <= limit; next = waiting.poll()) {
      weight += weigh(next, waiting, limit - weight);
    }
    return weight;
  }

  private static long weigh(Object value, Deque<Object> parts, long limit) {
    if (value instanceof String text) {
      return 1L + text.length() / 4;
    } else if (value instanceof SelfHashing own) {
      return own.weight(limit);
    } else if (value instanceof Collection<?> elements) {
      if (elements.size() <= limit) {
        parts.addAll(elements);
      }
      return 1L + elements.size();
    } else if (value instanceof Record && !(value instanceof Field)) {
      RecordParts record = RecordParts.of(value.getClass());
      for (int i = 0; i < record.count(); i++) {
        Optional.ofNullable(record.part(value, i)).ifPresent(parts::add);
      }
    }
    return 1;
  }
}
