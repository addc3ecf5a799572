package dev.orrery.lua.internal.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Prints doubles as C's {@code %g} does. It uses exact arithmetic only, because the digits of
 * {@link Double#toString} depend on the JDK.
 */
public final class LuaNumbers {
  /** A decimal of up to this many digits comes back from a double as it was. */
  private static final int SAFE_DIGITS = 15;

  private static final double SAFE_LIMIT = 1e15;
  private static final double SMALLEST_PLAIN = 1e-4;
  private static final int LUA_DIGITS = 14;
  private static final int ENOUGH_DIGITS = 17;
  private static final int QUICK_DECIMALS = 6;

  private LuaNumbers() {}

  /** The first of {@code %.15g}, {@code %.16g} and {@code %.17g} that reads back as the value. */
  public static String exact(double value) {
    String quick = withoutDigits(value);
    if (quick == null) {
      quick = withFewDecimals(value);
    }
    if (quick != null) {
      return quick;
    }
    BigDecimal decimal = new BigDecimal(value);
    for (int digits = SAFE_DIGITS; digits < ENOUGH_DIGITS; digits++) {
      String text = general(decimal, digits);
      if (Double.parseDouble(text) == value) {
        return text;
      }
    }
    return general(decimal, ENOUGH_DIGITS);
  }

  /** A number as Lua prints it, by {@code %.14g}. Every NaN is {@code nan}. */
  public static String asInLua(double value) {
    String quick = withoutDigits(value);
    return quick != null ? quick : general(new BigDecimal(value), LUA_DIGITS);
  }

  static boolean isWhole(double value) {
    return Double.isFinite(value) && value == Math.rint(value);
  }

  private static @Nullable String withoutDigits(double value) {
    if (Double.isNaN(value)) {
      return "nan";
    } else if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    } else if (value == 0) {
      return 1 / value > 0 ? "0" : "-0";
    }
    return null;
  }

  /** What {@code %.15g} gives for the likes of 3 and 0.25, without the cost of long division. */
  private static @Nullable String withFewDecimals(double value) {
    if (Math.abs(value) < SMALLEST_PLAIN) {
      return null;
    }
    double scale = 1;
    for (int decimals = 0; decimals <= QUICK_DECIMALS; decimals++, scale *= 10) {
      double digits = Math.rint(value * scale);
      // Both operands are exact, so the division rounds just as reading the decimal would.
      if (Math.abs(digits) < SAFE_LIMIT && digits / scale == value) {
        return decimals == 0
            ? Long.toString((long) digits)
            : BigDecimal.valueOf((long) digits, decimals).toPlainString();
      }
    }
    return null;
  }

  private static String general(BigDecimal value, int digits) {
    BigDecimal rounded =
        value.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    int exponent = rounded.precision() - rounded.scale() - 1;
    if (exponent >= -4 && exponent < digits) {
      return rounded.toPlainString();
    }
    return rounded.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }
}
