package dev.orrery.internal.value;

import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.value.ValueSchema.Category;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps huge decimals out of a host's input. A player can type one in a dozen characters, and a
 * hook's sum with it would hold up the tick for minutes.
 */
public final class DecimalCheck extends ValueWalker<ValueWalker.Cursor> {
  /** By the class of a record. Most can hold no decimal, and cost no walk. */
  private static final ClassValue<Boolean> MAY_HOLD_ONE =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return mayHoldOne(type, new HashSet<>());
        }
      };

  private final Object input;

  /** A part that is held in many places is gone through once. */
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private DecimalCheck(Object input) {
    this.input = input;
  }

  /** Throws if a command, a message or a request holds a decimal of an unusual size. */
  public static void require(Object input) {
    if (MAY_HOLD_ONE.get(input.getClass())) {
      DecimalCheck check = new DecimalCheck(input);
      check.walk(check.start(input));
    }
  }

  @Override
  protected @Nullable Cursor visit(@Nullable Object part, Cursor parent) {
    return start(part);
  }

  private @Nullable Cursor start(@Nullable Object value) {
    if (value instanceof BigDecimal number && !ValueSchema.isOfUsualSize(number)) {
      throw new IllegalArgumentException(
          "%s holds a decimal that is too long: one from the host has %s"
              .formatted(input.getClass().getSimpleName(), ValueSchema.USUAL_SIZE));
    } else if (value instanceof ValueList<?> list && seen.add(list)) {
      return new Cursor(list);
    } else if (value instanceof ValueMap<?, ?> map && seen.add(map)) {
      return new Cursor(ValueSchema.keysAndValues(map));
    } else if (value instanceof Record && MAY_HOLD_ONE.get(value.getClass()) && seen.add(value)) {
      return new Cursor(value, ValueSchema.of(value.getClass()));
    }
    return null;
  }

  private static boolean mayHoldOne(Type type, Set<Type> seen) {
    if (!seen.add(type)) {
      return false;
    } else if (type instanceof ParameterizedType generic) {
      return mayHoldOne(generic.getRawType(), seen)
          || Stream.of(generic.getActualTypeArguments()).anyMatch(part -> mayHoldOne(part, seen));
    }
    if (!(type instanceof Class<?> plain)) {
      return true;
    }
    return switch (Category.ofClass(plain)) {
      // Other types are those of a command in a command, and of a ready-made command's value.
      case DECIMAL, OTHER -> true;
      case RECORD, UNION ->
          ValueSchema.of(plain).referencedTypes().stream().anyMatch(part -> mayHoldOne(part, seen));
      default -> false;
    };
  }
}
