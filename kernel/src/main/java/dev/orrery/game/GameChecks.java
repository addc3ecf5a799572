package dev.orrery.game;

import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.SharedState;
import java.util.Objects;

/** The checks and sums that the parts have in common. */
final class GameChecks {
  private static final int MAX_NAME_LENGTH = 256;

  private GameChecks() {}

  /** The shared fields, which must include the one by which a part is known. */
  static Fields require(SharedState state, Field field, Class<?> part) {
    Fields shared = state.shared();
    if (!shared.has(field)) {
      throw new IllegalStateException(
          "the model has no %1$s; add it with Model.builder().with(%1$s::addTo)"
              .formatted(part.getSimpleName()));
    }
    return shared;
  }

  static void requireName(String what, String name) {
    Objects.requireNonNull(name, () -> "the name of a " + what + " is null");
    if (name.isBlank() || name.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "the name of a %s must not be blank, or longer than %s characters"
              .formatted(what, MAX_NAME_LENGTH));
    }
  }

  static void requireAtLeast(String what, long least, long value) {
    if (value < least) {
      throw new IllegalArgumentException(what + " must be " + least + " or more, not " + value);
    }
  }

  static void requireFinite(String what, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(what + " must be a finite number, not " + value);
    }
  }

  /** The sum of two counts that are not negative. It stops at {@code Long.MAX_VALUE}. */
  static long sum(long first, long second) {
    return first + Math.min(second, Long.MAX_VALUE - first);
  }

  /** Quotes text so that it cannot break a line of a log. */
  static String quote(String text) {
    return '"' + text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?") + '"';
  }
}
