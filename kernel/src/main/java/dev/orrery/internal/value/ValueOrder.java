package dev.orrery.internal.value;

import dev.orrery.internal.value.ValueSchema.Category;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order of the keys of a {@code ValueMap}. It is the same on every JVM, and only equal values
 * tie. The state hash depends on it, so it is a part of the save format.
 */
public final class ValueOrder {
  /** The parts of two values that have been alike so far. */
  private record Level(Iterator<?> ones, Iterator<?> others) {}

  private ValueOrder() {}

  /** Compares two values of any depth. It throws for two of a class that has no order. */
  public static int compare(Object one, Object other) {
    int order = compareOutermost(one, other);
    Level level = order == 0 ? levelOf(one, other) : null;
    return level == null ? order : compareParts(level);
  }

  private static int compareParts(Level outermost) {
    Deque<Level> open = new ArrayDeque<>(2);
    open.push(outermost);
    int order = 0;
    while (order == 0 && !open.isEmpty()) {
      Level top = open.element();
      if (top.ones.hasNext() && top.others.hasNext()) {
        Object one = top.ones.next();
        Object other = top.others.next();
        order = compareOutermost(one, other);
        Level inner = order == 0 ? levelOf(one, other) : null;
        if (inner != null) {
          open.push(inner);
        }
      } else {
        order = Boolean.compare(top.ones.hasNext(), top.others.hasNext());
        open.pop();
      }
    }
    return order;
  }

  @SuppressWarnings("unchecked") // Both are of one class, which is comparable.
  private static int compareOutermost(@Nullable Object one, @Nullable Object other) {
    if (one == null || other == null) {
      return Boolean.compare(one != null, other != null);
    } else if (one instanceof BigDecimal number && other instanceof BigDecimal second) {
      int order = number.compareTo(second);
      return order != 0 ? order : Integer.compare(number.scale(), second.scale());
    }
    Class<?> type = classOf(one);
    Class<?> otherType = classOf(other);
    if (type != otherType) {
      int order = SavedNames.simpleName(type).compareTo(SavedNames.simpleName(otherType));
      return order != 0 ? order : type.getName().compareTo(otherType.getName());
    }
    return switch (Category.of(one)) {
      case TEXT, WHOLE, REAL, BOOLEAN, CHARACTER, UUID, DECIMAL, INSTANT, DURATION ->
          ((Comparable<Object>) one).compareTo(other);
      // A model may reorder its constants with no upgrade.
      case ENUM -> ((Enum<?>) one).name().compareTo(((Enum<?>) other).name());
      case LIST, MAP, RECORD -> 0;
      case BYTES, REGION, TREE, OUTCOME, DECLARATION, UNION, OTHER ->
          throw new IllegalArgumentException(
              "a key of a ValueMap cannot be or hold a %s; use text, a number, an enum or a record"
                  .formatted(type.getName()));
    };
  }

  private static Class<?> classOf(Object value) {
    return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
  }

  /** The parts of two values of one class, or null if there are none to compare. */
  @SuppressWarnings("ReferenceEquality") // What two keys share is not gone through.
  private static @Nullable Level levelOf(@Nullable Object one, @Nullable Object other) {
    if (one == other || one == null || other == null) {
      return null;
    }
    List<?> parts = partsOf(one);
    List<?> otherParts = partsOf(other);
    return parts.isEmpty() && otherParts.isEmpty()
        ? null
        : new Level(parts.iterator(), otherParts.iterator());
  }

  private static List<?> partsOf(Object value) {
    if (value instanceof Record) {
      return ValueSchema.of(value.getClass()).components(value);
    } else if (value instanceof Map<?, ?> map) {
      return ValueSchema.keysAndValues(map);
    }
    return value instanceof List<?> list ? list : List.of();
  }
}
