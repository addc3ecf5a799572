package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueFactory;
import dev.orrery.internal.base.Names;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads values strictly: HOCON alone would take 2.5 for 2, and a bare 30 for 30 milliseconds. */
public final class SettingsReader {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_PORT = 65_535;
  private static final Duration MIN_TIME = Duration.ofMillis(1);
  private static final Duration MAX_TIME = Duration.ofDays(365);

  private final Config config;

  public SettingsReader(Config config) {
    this.config = config;
  }

  /** A reader of settings that are not checked yet. It throws for a key that does not exist. */
  public static SettingsReader checking(Config config) {
    config.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            entry -> {
              SettingNames.require(entry.getKey(), where(entry.getValue()));
              requireText(entry.getKey(), entry.getValue());
            });
    return new SettingsReader(config);
  }

  /** A byte that is no UTF-8 is read as U+FFFD. In a comment it does no harm. */
  private static void requireText(String key, ConfigValue value) {
    if (String.valueOf(value.unwrapped()).indexOf('\uFFFD') >= 0) {
      throw new IllegalArgumentException(
          "%s%s has bytes that are not UTF-8; save the file in that encoding"
              .formatted(key, where(value)));
    }
  }

  public int threads(String key) {
    if (is(key, "auto")) {
      return Runtime.getRuntime().availableProcessors();
    }
    return (int) whole(key, 1, MAX_THREADS, "auto, or a whole number from 1 to " + MAX_THREADS);
  }

  public long whole(String key, long min, long max) {
    return whole(key, min, max, "a whole number from " + min + " to " + max);
  }

  private long whole(String key, long min, long max, String wanted) {
    return read(
        key, wanted, text -> new BigDecimal(text).longValueExact(), n -> n >= min && n <= max);
  }

  /** Whether the value is that word. */
  public boolean is(String key, String word) {
    return text(key).equalsIgnoreCase(word);
  }

  /** A number from 1, or nothing if the value is {@code word}. */
  public OptionalLong wholeOr(String key, String word) {
    return is(key, word)
        ? OptionalLong.empty()
        : OptionalLong.of(whole(key, 1, Long.MAX_VALUE, word + ", or a whole number from 1"));
  }

  /** A number from 0, for which "off" is another word. */
  public long wholeOrOff(String key) {
    return is(key, "off") ? 0 : whole(key, 0, Long.MAX_VALUE, "off, or a whole number from 0");
  }

  public boolean flag(String key) {
    return read(key, "on or off", text -> config.getBoolean(key), any -> true);
  }

  /** A port, which may be 0, or nothing if the value is {@code word}. */
  public OptionalInt portOr(String key, String word) {
    return is(key, word)
        ? OptionalInt.empty()
        : OptionalInt.of((int) whole(key, 0, MAX_PORT, word + ", or a port from 0 to " + MAX_PORT));
  }

  /** A list of words, or one text with commas between them. */
  public List<String> words(String key) {
    return read(
        key,
        "a list of words",
        text ->
            (config.getValue(key) instanceof ConfigList
                        || config.getValue(key) instanceof ConfigObject
                    ? config.getStringList(key).stream()
                    : Arrays.stream(config.getString(key).split(",")))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList(),
        any -> true);
  }

  /** A path, or nothing for "off" or no text. */
  public Optional<Path> path(String key) {
    if (text(key).matches("(?i)|off|false|no")) {
      return Optional.empty();
    }
    // These would be taken for names, and nobody means them so.
    return Optional.of(
        read(
            key,
            "off, or a path (for the home folder, write ${user.home} outside the quotes)",
            text -> Path.of(config.getString(key)),
            path -> !text(key).matches("(?i)on|true|yes") && !path.startsWith("~")));
  }

  /** A size, such as 64MiB, or a bare number of bytes. */
  public long bytes(String key) {
    return read(
        key,
        "a size, such as 512KiB or 64MiB, from 1KiB to 1024GiB",
        text -> config.getBytes(key),
        size -> size >= 1 << 10 && size <= 1L << 40);
  }

  public double rate(String key) {
    return read(
        key,
        "0, or a number of ticks a second from 0.001 to 1000000",
        text -> text.equalsIgnoreCase("off") ? 0 : new BigDecimal(text).doubleValue(),
        rate -> rate == 0 || (rate >= 0.001 && rate <= 1_000_000));
  }

  public <E extends Enum<E>> E choice(String key, Class<E> type) {
    return choice(key, type, "");
  }

  /** A constant by its name, or the one that "auto" stands for. */
  public <E extends Enum<E>> E choiceOr(String key, Class<E> type, E auto) {
    return is(key, "auto") ? auto : choice(key, type, "auto or ");
  }

  private <E extends Enum<E>> E choice(String key, Class<E> type, String others) {
    String wanted =
        Arrays.stream(type.getEnumConstants())
            .map(constant -> constant.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" or ", others, ""));
    return read(
        key, wanted, text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)), any -> true);
  }

  /** A list of times, or one text with commas between them, or none for "off". */
  public List<Duration> durations(String key) {
    return is(key, "off")
        ? List.of()
        : words(key).stream()
            .map(
                word ->
                    new SettingsReader(
                            config.withValue(
                                key,
                                ConfigValueFactory.fromAnyRef(word)
                                    .withOrigin(config.getValue(key).origin())))
                        .duration(key))
            .toList();
  }

  public Duration duration(String key) {
    return read(
        key,
        "a time with its unit, such as 500ms or 10s, from 1ms to 365d",
        text -> config.getDuration(key),
        time ->
            text(key).matches(".*[a-z]")
                && time.compareTo(MIN_TIME) >= 0
                && time.compareTo(MAX_TIME) <= 0);
  }

  private <T> T read(String key, String wanted, Function<String, T> parse, Predicate<T> fits) {
    RuntimeException cause = null;
    try {
      T value = parse.apply(text(key));
      if (fits.test(value)) {
        return value;
      }
    } catch (IllegalArgumentException | ArithmeticException | ConfigException e) {
      cause = e;
    }
    String origin = config.hasPath(key) ? where(config.getValue(key)) : "";
    throw new IllegalArgumentException(
        "%s%s must be %s, not %s".formatted(key, origin, wanted, Names.quote(text(key))), cause);
  }

  public String text(String key) {
    return config.hasPath(key) ? config.getAnyRef(key).toString().strip() : "null";
  }

  static String where(ConfigValue value) {
    String origin = value.origin().description();
    return origin.equals(SettingsSources.NO_FILE) ? "" : " (" + origin + ")";
  }
}
