package dev.orrery.lua.internal.value;

import dev.orrery.internal.value.ValueSchema;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decimals, instants and durations, which Lua holds as strings of digits. A Lua number would round
 * them, and Lua's arithmetic takes such a string. A time counts seconds, an instant's from 1970.
 */
final class Decimals {
  /** Above the longest text of a decimal of the usual size. A longer text is slow to parse. */
  private static final int MAX_CHARS = 2016;

  private static final int NANO_DIGITS = 9;

  private Decimals() {}

  static String toLua(BigDecimal number, ValuePath path) {
    if (!ValueSchema.isOfUsualSize(number)) {
      throw path.error("is too long for Lua, where a decimal has " + ValueSchema.USUAL_SIZE);
    }
    return number.toString();
  }

  static String toLua(Instant instant) {
    return toLua(Duration.ofSeconds(instant.getEpochSecond(), instant.getNano()));
  }

  static String toLua(Duration duration) {
    return BigDecimal.valueOf(duration.getSeconds())
        .add(BigDecimal.valueOf(duration.getNano(), NANO_DIGITS))
        .stripTrailingZeros()
        .toPlainString();
  }

  static BigDecimal toDecimal(@Nullable Object lua, ValuePath path) {
    BigDecimal number = decimalOrNull(lua);
    if (number == null) {
      throw path.mismatch(lua, "a decimal such as \"12.50\", with " + ValueSchema.USUAL_SIZE);
    }
    return number;
  }

  static Instant toInstant(@Nullable Object lua, ValuePath path) {
    Instant instant = timeOrNull(lua, Instant.EPOCH::plus, Instant::parse);
    if (instant == null) {
      throw path.mismatch(
          lua, "seconds since 1970, or an instant such as \"2030-01-31T12:00:00Z\"");
    }
    return instant;
  }

  static Duration toDuration(@Nullable Object lua, ValuePath path) {
    Duration duration = timeOrNull(lua, seconds -> seconds, Duration::parse);
    if (duration == null) {
      throw path.mismatch(lua, "seconds, or a duration such as \"PT1M30S\"");
    }
    return duration;
  }

  private static <T> @Nullable T timeOrNull(
      @Nullable Object lua, Function<Duration, T> ofSeconds, Function<String, T> parse) {
    BigDecimal seconds = decimalOrNull(lua);
    try {
      if (seconds == null) {
        return lua instanceof String text && text.length() <= MAX_CHARS ? parse.apply(text) : null;
      }
      BigDecimal rounded = seconds.setScale(NANO_DIGITS, RoundingMode.HALF_EVEN);
      BigDecimal whole = rounded.setScale(0, RoundingMode.FLOOR);
      long nanos = rounded.subtract(whole).unscaledValue().longValue();
      return ofSeconds.apply(Duration.ofSeconds(whole.longValueExact(), nanos));
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  private static @Nullable BigDecimal decimalOrNull(@Nullable Object lua) {
    Object digits = lua instanceof Double real ? LuaNumbers.exact(real) : lua;
    if (!(digits instanceof String text) || text.length() > MAX_CHARS) {
      return null;
    }
    try {
      BigDecimal number = new BigDecimal(text);
      return ValueSchema.isOfUsualSize(number) ? number : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
