package dev.orrery.game;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.SharedState;
import dev.orrery.ValueField;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * A typed setting of a world, with a default. Like a {@link Field} it holds no data: declare it
 * once as a constant, and add it to a model with {@link GameRules}.
 *
 * <p>It is for what a console lists, and sets from text, by name. For an input that settings or a
 * sweep choose, use a {@link dev.orrery.Parameter}.
 */
public final class GameRule<T> {
  private final String name;
  private final T defaultValue;
  private final String expected;
  private final Function<String, T> parser;
  private final Predicate<T> allows;
  private final ValueField<T> field;

  private GameRule(
      String name,
      Class<T> type,
      T defaultValue,
      String expected,
      Function<String, T> parser,
      Predicate<T> allows) {
    if (!name.matches("[\\p{L}\\p{N}_.:-]{1,128}")) {
      throw new IllegalArgumentException(
          "the name of a game rule is one word of up to 128 characters, not "
              + GameChecks.quote(name));
    }
    this.name = name;
    this.defaultValue = defaultValue;
    this.expected = expected;
    this.parser = parser;
    this.allows = allows;
    field = Field.ofValue("orrery.game-rule." + name, type, defaultValue);
    check(defaultValue);
  }

  /** A rule that is true or false. */
  public static GameRule<Boolean> ofBoolean(String name, boolean defaultValue) {
    return new GameRule<>(
        name, Boolean.class, defaultValue, "true or false", GameRule::parseBoolean, value -> true);
  }

  /** A whole number from {@code min} to {@code max}, both included. */
  public static GameRule<Integer> ofInt(String name, int defaultValue, int min, int max) {
    return new GameRule<>(
        name,
        Integer.class,
        defaultValue,
        "a whole number from " + min + " to " + max,
        Integer::valueOf,
        value -> value >= min && value <= max);
  }

  /** A finite number from {@code min} to {@code max}, both included. Both may be infinite. */
  public static GameRule<Double> ofDouble(
      String name, double defaultValue, double min, double max) {
    // Double.valueOf would also take "1f" and "0x1p3".
    return new GameRule<>(
        name,
        Double.class,
        defaultValue,
        "a number from " + min + " to " + max,
        text -> new BigDecimal(text).doubleValue(),
        value -> Double.isFinite(value) && value >= min && value <= max);
  }

  /** The name, as it was declared. */
  public String name() {
    return name;
  }

  /** The value in a new world. */
  public T defaultValue() {
    return defaultValue;
  }

  /** The rule's value in a world now. */
  public T get(SharedState state) {
    Fields shared = state.shared();
    if (!shared.has(field)) {
      throw new IllegalStateException(
          "the model has no game rule %s; add it with Model.builder().with(GameRules.of(...)::addTo)"
              .formatted(name));
    }
    return shared.get(field);
  }

  /**
   * The command that sets the rule.
   *
   * @throws IllegalArgumentException if the value is out of range
   */
  public Command<Void> set(T value) {
    check(Objects.requireNonNull(value, "the value is null"));
    return Commands.set(field, value);
  }

  /**
   * The command that sets the rule from text, as a person types it.
   *
   * @throws IllegalArgumentException if the text is of the wrong type, or out of range
   */
  public Command<Void> setFromText(String text) {
    try {
      return set(parser.apply(text.strip()));
    } catch (IllegalArgumentException e) {
      throw invalid(GameChecks.quote(text));
    }
  }

  @Override
  public String toString() {
    return name;
  }

  Field field() {
    return field;
  }

  private void check(T value) {
    if (!allows.test(value)) {
      throw invalid(value.toString());
    }
  }

  private IllegalArgumentException invalid(String given) {
    return new IllegalArgumentException(
        "game rule " + name + " takes " + expected + ", not " + given);
  }

  private static Boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }
}
