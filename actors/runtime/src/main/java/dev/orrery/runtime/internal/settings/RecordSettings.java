package dev.orrery.runtime.internal.settings;

import com.typesafe.config.Config;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** One of the recordings under {@code orrery.record}. An empty list means all. */
public record RecordSettings(
    Subject subject, Path file, long everyTicks, List<String> kinds, List<String> columns) {
  /** What a row is of. */
  public enum Subject {
    WORLD,
    DIMENSIONS,
    ENTITIES;

    public String key(String setting) {
      return "orrery.record." + name().toLowerCase(Locale.ROOT) + "." + setting;
    }
  }

  /** The recordings that are on. Most simulations have none, and then it is quick. */
  public static List<RecordSettings> of(Config config) {
    return Arrays.stream(Subject.values())
            .allMatch(each -> config.getString(each.key("file")).isBlank())
        ? List.of()
        : read(new SettingsReader(config));
  }

  /** Checks the settings of all recordings, and gives those that are on. */
  public static List<RecordSettings> read(SettingsReader reader) {
    List<String> kinds = reader.words(Subject.ENTITIES.key("kinds"));
    List<String> columns = reader.words(Subject.ENTITIES.key("columns"));
    List<RecordSettings> on = new ArrayList<>();
    for (Subject subject : Subject.values()) {
      long every = reader.whole(subject.key("every-ticks"), 1, Long.MAX_VALUE);
      reader
          .path(subject.key("file"))
          .ifPresent(file -> on.add(new RecordSettings(subject, file, every, kinds, columns)));
    }
    return on;
  }
}
