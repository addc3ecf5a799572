package dev.orrery.internal.field;

import dev.orrery.Parameter;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.value.Codec;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A parameter, as the shared value that holds it. Only numbers have a range. */
public record ParameterDef<T>(
    String name, Class<T> type, FieldDef.OfValue<T> field, @Nullable T min, @Nullable T max)
    implements Parameter<T> {

  public static <T> ParameterDef<T> of(
      String name, Class<T> type, T initial, @Nullable T min, @Nullable T max) {
    FieldDef.OfValue<T> field =
        new FieldDef.OfValue<>(
            ColumnNumbers.managed(
                "parameter." + Names.check("parameter", name), ArrayType.OBJECT, initial),
            Codec.plain(type));
    ParameterDef<T> parameter = new ParameterDef<>(name, type, field, min, max);
    parameter.check(initial);
    return parameter;
  }

  @Override
  public T defaultValue() {
    return check(field.column().initial());
  }

  /** Returns the value if the parameter allows it. */
  public T check(@Nullable Object value) {
    if (value == null || !type.isInstance(value) || !isInRange(value)) {
      throw invalid(value instanceof String text ? Names.quote(text) : String.valueOf(value), null);
    }
    return type.cast(value);
  }

  private boolean isInRange(Object value) {
    if (!(min instanceof Number least
        && max instanceof Number most
        && value instanceof Number number)) {
      return true;
    }
    return value instanceof Double real
        ? real >= least.doubleValue() && real <= most.doubleValue()
        : number.longValue() >= least.longValue() && number.longValue() <= most.longValue();
  }

  /** The value that a setting's text means. */
  public T parse(String text) {
    try {
      return check(type == String.class ? text : valueOf(text.strip()));
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw invalid(Names.quote(text), e);
    }
  }

  private @Nullable Object valueOf(String text) {
    if (type == Integer.class) {
      return new BigDecimal(text).intValueExact();
    } else if (type == Long.class) {
      return new BigDecimal(text).longValueExact();
    } else if (type == Double.class) {
      // Java's own parser would take "3d" for 3.
      return text.matches(".*[fFdD]") ? null : Double.valueOf(text);
    } else if (type == Boolean.class) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "on", "true", "yes" -> true;
        case "off", "false", "no" -> false;
        default -> null;
      };
    }
    return Stream.concat(
            constants().filter(constant -> constant.name().equals(text)),
            constants()
                .filter(constant -> constant.name().equalsIgnoreCase(text.replace('-', '_'))))
        .findFirst()
        .orElse(null);
  }

  private Stream<Enum<?>> constants() {
    return Arrays.stream(type.getEnumConstants()).map(constant -> (Enum<?>) constant);
  }

  private IllegalArgumentException invalid(String given, @Nullable Throwable cause) {
    String wanted = type == Boolean.class ? "on or off" : "text";
    if (min != null) {
      wanted = "a %snumber from %s to %s".formatted(type == Double.class ? "" : "whole ", min, max);
    } else if (type.isEnum()) {
      wanted = "one of " + Names.list(constants().map(Enum::name).toList());
    }
    return new IllegalArgumentException(
        "parameter %s must be %s, not %s".formatted(Names.quote(name), wanted, given), cause);
  }

  /** Hashes the name. A record's default uses method handles, which are slow until compiled. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ParameterDef<?> parameter
            && field.equals(parameter.field)
            && Objects.equals(min, parameter.min)
            && Objects.equals(max, parameter.max));
  }

  @Override
  public String toString() {
    return name;
  }
}
