package dev.orrery.internal.model;

import dev.orrery.internal.value.ValueHash;
import dev.orrery.internal.value.ValueSchema.Category;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes values and types in words that are equal on every JVM. */
final class PortableText {
  private static final int MAX_CAPTURE_DEPTH = 6;

  private PortableText() {}

  /** A type's simple name, with its type arguments. */
  static String ofType(Type type) {
    if (type instanceof ParameterizedType generic) {
      return ofType(generic.getRawType())
          + Stream.of(generic.getActualTypeArguments()).map(PortableText::ofType).toList();
    }
    return type instanceof Class<?> plain ? plain.getSimpleName() : "?";
  }

  /** A stored value. All but scalars are given as a hash, since their text may hold an address. */
  static String ofStored(@Nullable Object value) {
    if (value == null) {
      return "nothing";
    }
    return switch (Category.of(value)) {
      case TEXT, WHOLE, REAL, BOOLEAN -> of(value);
      default -> value.getClass().getSimpleName() + " " + Long.toHexString(ValueHash.of(value));
    };
  }

  /**
   * The numbers, flags and enums that a hook has captured, also through records and lambdas. They
   * differ when a program builds its model from arguments that differ. Text and other objects are
   * left out, since they may well be a node's own path or connection.
   */
  static String ofCaptures(Object hook) {
    return captured(hook, 0);
  }

  private static String captured(@Nullable Object value, int depth) {
    if (value == null) {
      return "";
    }
    Class<?> type = value.getClass();
    return switch (Category.of(value)) {
      case WHOLE, REAL, BOOLEAN, CHARACTER -> of(value);
      case ENUM -> ((Enum<?>) value).name();
      case RECORD -> {
        // Orrery's own records hold numbers that each JVM gives out for itself.
        boolean isInternal = type.getName().matches("dev\\.orrery\\.(.+\\.)?internal\\..*");
        String fields = isInternal ? "" : capturedFields(value, depth);
        yield fields.isEmpty() ? "" : type.getSimpleName() + "[" + fields + "]";
      }
      default -> type.isHidden() ? capturedFields(value, depth) : "";
    };
  }

  /**
   * Reads fields and not accessors, since a lambda has none, and no code of the user's need run.
   */
  private static String capturedFields(Object owner, int depth) {
    StringJoiner parts = new StringJoiner(", ");
    Field[] fields =
        depth == MAX_CAPTURE_DEPTH ? new Field[0] : owner.getClass().getDeclaredFields();
    Arrays.sort(fields, Comparator.comparing(Field::getName));
    for (Field field : fields) {
      if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
        String part = captured(read(field, owner), depth + 1);
        if (!part.isEmpty()) {
          parts.add(owner instanceof Record ? field.getName() + "=" + part : part);
        }
      }
    }
    return parts.toString();
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("a field that was opened is closed", e);
    }
  }

  /**
   * An object's text, with the shortest digits for a real number. JDKs differ there, as for 2e23.
   */
  static String of(@Nullable Object value) {
    if (!(value instanceof Double || value instanceof Float)) {
      return String.valueOf(value);
    }
    double real = ((Number) value).doubleValue();
    if (!Double.isFinite(real) || real == 0) {
      return Double.toString(real);
    }
    for (int digits = 1; ; digits++) {
      BigDecimal rounded = new BigDecimal(real).round(new MathContext(digits));
      if (value instanceof Float
          ? Float.parseFloat(rounded.toString()) == real
          : Double.parseDouble(rounded.toString()) == real) {
        return Math.abs(rounded.scale()) < 7 ? rounded.toPlainString() : rounded.toString();
      }
    }
  }
}
