package dev.orrery.samples.server.syntax;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The arguments of one line, by their names in its usage. One of the wrong type throws {@link
 * IllegalArgumentException}, in words for whoever typed it.
 */
public final class Arguments {
  static final String KEYWORD = "keyword";

  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}\\p{So}_.+#$-]{1,64}");
  private static final Map<String, Integer> TICKS_IN_UNIT = Map.of("t", 1, "s", 20, "d", 24_000);

  private final Usage usage;
  private final Map<String, String> values;

  Arguments(Usage usage, Map<String, String> values) {
    this.usage = usage;
    this.values = values;
  }

  /** Whether an optional argument was given. */
  public boolean has(String argument) {
    return values.containsKey(argument);
  }

  /** The line's last keyword, in lower case. */
  public String keyword() {
    return text(KEYWORD);
  }

  /** An argument as it was typed. */
  public String text(String argument) {
    return Objects.requireNonNull(values.get(argument), argument);
  }

  /** The name of a player, an objective or the like. */
  public String name(String argument) {
    if (!NAME.matcher(text(argument)).matches()) {
      throw wrong(argument, "up to 64 letters, digits or any of _.+#$-");
    }
    return text(argument);
  }

  /** Any 64-bit number. */
  public long whole(String argument) {
    try {
      return Long.parseLong(text(argument));
    } catch (NumberFormatException e) {
      throw wrong(argument, "a whole number of at most 64 bits");
    }
  }

  /** A count of ticks, or with {@code s} or {@code d} of seconds or days of the usual length. */
  public long ticks(String argument, long least) {
    String text = text(argument).toLowerCase(Locale.ROOT);
    Integer unit = TICKS_IN_UNIT.get(text.substring(text.length() - 1));
    String expected = "a whole number of ticks, " + least + " or more";
    long ticks;
    try {
      ticks =
          unit == null
              ? Long.parseLong(text)
              : Math.multiplyExact(
                  Long.parseLong(text.substring(0, text.length() - 1)), (long) unit);
    } catch (NumberFormatException | ArithmeticException e) {
      throw wrong(argument, expected);
    }
    if (ticks < least) {
      throw wrong(argument, expected);
    }
    return ticks;
  }

  /** A number within bounds. */
  public double number(String argument, long min, long max) {
    String expected = "a number from " + min + " to " + max;
    double number;
    try {
      number = new BigDecimal(text(argument)).doubleValue();
    } catch (NumberFormatException e) {
      throw wrong(argument, expected);
    }
    if (number < (double) min || number > (double) max) {
      throw wrong(argument, expected);
    }
    return number;
  }

  /** The error for an argument that is not what was expected. */
  public IllegalArgumentException wrong(String argument, String expected) {
    return new IllegalArgumentException(
        "%s must be %s, not \"%s\"; usage: %s"
            .formatted(argument, expected, text(argument), usage));
  }
}
