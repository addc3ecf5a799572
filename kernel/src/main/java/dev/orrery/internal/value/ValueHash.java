package dev.orrery.internal.value;

import dev.orrery.Field;
import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Hashes stored values by their content, never by a {@code hashCode}. */
public final class ValueHash {
  /** Stands for null on the stack. */
  private static final Object NOTHING = new Object();

  private final Hasher hasher;

  /** A stack of our own, so that a value of any depth can be hashed. */
  private final Deque<Object> waiting = new ArrayDeque<>();

  public ValueHash(Hasher hasher) {
    this.hasher = hasher;
  }

  /** Adds a value, or the lack of one. */
  public void add(@Nullable Object value) {
    push(value);
    while (!waiting.isEmpty()) {
      Object next = waiting.pop();
      hasher.add(next != NOTHING);
      if (next != NOTHING) {
        open(next);
      }
    }
  }

  private void push(@Nullable Object value) {
    waiting.push(value == null ? NOTHING : value);
  }

  private void open(Object value) {
    if (value instanceof String text) {
      hasher.add(text);
    } else if (value instanceof Double || value instanceof Float) {
      hasher.addReal(((Number) value).doubleValue());
    } else if (value instanceof Number whole) {
      hasher.add(whole.longValue());
    } else if (value instanceof Boolean flag) {
      hasher.add(flag);
    } else if (value instanceof Character letter) {
      hasher.add(letter);
    } else if (value instanceof Enum<?> constant) {
      hasher.add(constant.getDeclaringClass().getSimpleName()).add(constant.name());
    } else if (value instanceof UUID id) {
      hasher.add(id.getMostSignificantBits()).add(id.getLeastSignificantBits());
    } else if (value instanceof Field field) {
      hasher.add(field.name());
    } else if (value instanceof SelfHashing own) {
      own.addTo(hasher);
    } else if (value instanceof ValueList<?> list) {
      hasher.add(list.size());
      for (int i = list.size() - 1; i >= 0; i--) {
        push(list.get(i));
      }
    } else if (value instanceof Record) {
      RecordParts parts = RecordParts.of(value.getClass());
      hasher.add(parts.name);
      for (int i = parts.count() - 1; i >= 0; i--) {
        push(parts.part(value, i));
      }
    } else {
      throw new IllegalStateException(
          "an unchecked cast has put a " + value.getClass().getName() + " into the world");
    }
  }
}
