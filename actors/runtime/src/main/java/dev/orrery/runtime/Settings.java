package dev.orrery.runtime;

import com.typesafe.config.Config;
import dev.orrery.FailurePolicy;
import dev.orrery.Kind;
import dev.orrery.Parameters;
import dev.orrery.persistence.SaveStore;
import dev.orrery.runtime.internal.settings.PagingSettings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import dev.orrery.runtime.internal.settings.RecordSettings;
import dev.orrery.runtime.internal.settings.SettingsReader;
import dev.orrery.runtime.internal.settings.SettingsSources;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code orrery.*}, checked and immutable.
 *
 * <p>A builder's values take precedence, then system properties, then {@code application.conf},
 * then the defaults. An unknown key or a bad value throws {@link IllegalArgumentException}, which
 * names it and where it came from.
 */
public final class Settings {
  private static final int MAX_QUEUE = 100_000_000;

  private final Config config;
  private final int threads;
  private final long seed;
  private final double tickRate;
  private final int maxCatchUpTicks;
  private final FailurePolicy onFailure;
  private final Duration watchdogAfter;
  private final Duration closeTimeout;
  private final Duration outboxTimeout;
  private final int hostQueueLimit;
  private final int listenerQueueLimit;
  private final int jobWorkers;
  private final OptionalLong jobsDueAfter;
  private final int jobQueueLimit;
  private final @Nullable SaveStore ownStore;
  private final SaveSettings saves;

  private Settings(Config config, @Nullable SaveStore ownStore) {
    this.ownStore = ownStore;
    this.config = config;
    SettingsReader reader = SettingsReader.checking(config);
    threads = reader.threads("orrery.threads");
    seed = reader.whole("orrery.seed", Long.MIN_VALUE, Long.MAX_VALUE);
    tickRate = reader.rate("orrery.tick-rate");
    maxCatchUpTicks = (int) reader.whole("orrery.max-catch-up-ticks", 0, 1_000_000);
    onFailure = reader.choice("orrery.on-failure", FailurePolicy.class);
    watchdogAfter = reader.duration("orrery.watchdog-after");
    closeTimeout = reader.duration("orrery.close-timeout");
    outboxTimeout = reader.duration("orrery.outbox-timeout");
    hostQueueLimit = (int) reader.whole("orrery.host-queue-limit", 1, MAX_QUEUE);
    listenerQueueLimit = (int) reader.whole("orrery.listener-queue-limit", 1, MAX_QUEUE);
    jobWorkers = reader.threads("orrery.jobs.workers");
    jobsDueAfter = reader.wholeOr("orrery.jobs.due-after", "off");
    jobQueueLimit = (int) reader.whole("orrery.jobs.queue-limit", 1, MAX_QUEUE);
    saves = new SaveSettings(reader, ownStore);
    RecordSettings.read(reader);
    PagingSettings.read(reader);
  }

  /** Settings that differ from checked ones in nothing but their seed and their parameters. */
  private Settings(Settings checked, Config config, long seed) {
    this.config = config;
    this.seed = seed;
    ownStore = checked.ownStore;
    threads = checked.threads;
    tickRate = checked.tickRate;
    maxCatchUpTicks = checked.maxCatchUpTicks;
    onFailure = checked.onFailure;
    watchdogAfter = checked.watchdogAfter;
    closeTimeout = checked.closeTimeout;
    outboxTimeout = checked.outboxTimeout;
    hostQueueLimit = checked.hostQueueLimit;
    listenerQueueLimit = checked.listenerQueueLimit;
    jobWorkers = checked.jobWorkers;
    jobsDueAfter = checked.jobsDueAfter;
    jobQueueLimit = checked.jobQueueLimit;
    saves = checked.saves;
  }

  /** The settings from system properties, {@code application.conf} and the defaults. */
  public static Settings load() {
    return builder().build();
  }

  /** A builder that starts from what {@link #load} would read. */
  public static Builder builder() {
    return new Builder(SettingsSources.application(), null);
  }

  /** A builder that starts from these settings. */
  public Builder toBuilder() {
    Builder builder = new Builder(config, ownStore);
    builder.checked = this;
    builder.seed = seed;
    return builder;
  }

  /** These settings with no save store and no recordings, which a fork would overwrite. */
  Settings forFork() {
    return new Builder(config, null).config(SettingsSources.NO_FILES).build();
  }

  /** {@code orrery.threads}: how many threads run hooks. */
  public int threads() {
    return threads;
  }

  /** {@code orrery.seed}: the seed of a new world. */
  public long seed() {
    return seed;
  }

  /** {@code orrery.tick-rate}: ticks a second while running, or 0 for as fast as it can. */
  public double tickRate() {
    return tickRate;
  }

  /** {@code orrery.max-catch-up-ticks}: how many missed ticks are made up for after a stall. */
  public int maxCatchUpTicks() {
    return maxCatchUpTicks;
  }

  /** {@code orrery.on-failure}: what a hook that throws does to the simulation. */
  public FailurePolicy onFailure() {
    return onFailure;
  }

  /** {@code orrery.watchdog-after}: how long a tick may take before it counts as stalled. */
  public Duration watchdogAfter() {
    return watchdogAfter;
  }

  /** {@code orrery.close-timeout}: how long closing waits for hooks. */
  public Duration closeTimeout() {
    return closeTimeout;
  }

  /**
   * {@code orrery.host-queue-limit}: how many of the host's commands may wait. As many of its
   * messages may.
   */
  public int hostQueueLimit() {
    return hostQueueLimit;
  }

  /** {@code orrery.outbox-timeout}: how long a consumer's call may take before an interrupt. */
  public Duration outboxTimeout() {
    return outboxTimeout;
  }

  /** {@code orrery.listener-queue-limit}: how many events may wait for one listener. */
  public int listenerQueueLimit() {
    return listenerQueueLimit;
  }

  /** {@code orrery.jobs.workers}: how many Java jobs of one simulation run at once. */
  public int jobWorkers() {
    return jobWorkers;
  }

  /** {@code orrery.jobs.due-after}: the delay in ticks of a job with no due tick, if set. */
  public OptionalLong jobsDueAfter() {
    return jobsDueAfter;
  }

  /** {@code orrery.jobs.queue-limit}: how many undelivered jobs one dimension may have. */
  public int jobQueueLimit() {
    return jobQueueLimit;
  }

  /** All of {@code orrery.*} as it was given, with the keys of other modules. */
  public Config config() {
    return config;
  }

  /** The settings under {@code orrery.save}. */
  public SaveSettings saves() {
    return saves;
  }

  /**
   * Builds settings. A later call overrides an earlier one, and {@link #build} checks the result.
   */
  public static final class Builder {
    private Config config;
    private @Nullable SaveStore ownStore;

    /**
     * The settings that this started from, while only the seed and the parameters have been set.
     * Checking all the rest again would take as long as a small run does.
     */
    private @Nullable Settings checked;

    private long seed;

    private Builder(Config config, @Nullable SaveStore ownStore) {
      this.ownStore = ownStore;
      this.config = config;
    }

    /** Sets {@link Settings#threads()}: how many threads run hooks. */
    public Builder threads(int threads) {
      return set("orrery.threads", Integer.toString(threads));
    }

    /** Sets {@link Settings#seed()}: the seed of a new world. */
    public Builder seed(long seed) {
      this.seed = seed;
      config = SettingsSources.withSeed(config, seed);
      return this;
    }

    /**
     * Sets values under {@code orrery.parameters}, for a new world. A world that continues from a
     * save or a snapshot keeps its own.
     */
    public Builder parameters(Parameters parameters) {
      Settings before = checked;
      if (!parameters.asMap().isEmpty()) {
        Config given = ParameterSettings.of(parameters);
        SettingsReader.checking(given);
        config(given);
      }
      checked = before;
      return this;
    }

    /**
     * Records the world's figures in a file, at each tick that is a multiple of {@code everyTicks}.
     * The file's ending gives the format: {@code .csv}, {@code .tsv} or {@code .jsonl}, and then
     * {@code .gz} to compress it. A new world replaces the file. A world that continues from a save
     * or a snapshot keeps the rows up to its tick, and adds to them.
     */
    public Builder recordWorld(Path file, long everyTicks) {
      return record(RecordSettings.Subject.WORLD, file, everyTicks);
    }

    /**
     * Records a row for each dimension that has figures, at each tick that is a multiple of {@code
     * everyTicks}. The file is treated as in {@link #recordWorld}.
     */
    public Builder recordDimensions(Path file, long everyTicks) {
      return record(RecordSettings.Subject.DIMENSIONS, file, everyTicks);
    }

    /**
     * Records the fields and figures of each entity, at each tick that is a multiple of {@code
     * everyTicks}. The file is treated as in {@link #recordWorld}.
     *
     * @param kinds the kinds to record, or none to record all
     */
    public Builder recordEntities(Path file, long everyTicks, Kind... kinds) {
      return record(RecordSettings.Subject.ENTITIES, file, everyTicks)
          .config(
              SettingsSources.list(
                  RecordSettings.Subject.ENTITIES.key("kinds"),
                  Arrays.stream(kinds).map(Kind::name).toList()));
    }

    private Builder record(RecordSettings.Subject subject, Path file, long everyTicks) {
      return set(subject.key("file"), file.toString())
          .set(subject.key("every-ticks"), Long.toString(everyTicks));
    }

    /** Sets {@link Settings#tickRate()}: ticks a second, or 0 for as fast as it can. */
    public Builder tickRate(double ticksPerSecond) {
      return set("orrery.tick-rate", Double.toString(ticksPerSecond));
    }

    /** Sets {@link Settings#maxCatchUpTicks()}: how many missed ticks are made up for. */
    public Builder maxCatchUpTicks(int ticks) {
      return set("orrery.max-catch-up-ticks", Integer.toString(ticks));
    }

    /** Sets {@link Settings#onFailure()}: what happens when a hook throws. */
    public Builder onFailure(FailurePolicy policy) {
      return set("orrery.on-failure", policy.name());
    }

    /** Sets {@link Settings#watchdogAfter()}: how long a tick may take before it is a stall. */
    public Builder watchdogAfter(Duration time) {
      return set("orrery.watchdog-after", SettingsSources.format(time));
    }

    /** Sets {@link Settings#closeTimeout()}: how long closing waits for hooks. */
    public Builder closeTimeout(Duration time) {
      return set("orrery.close-timeout", SettingsSources.format(time));
    }

    /** Sets {@link Settings#hostQueueLimit()}: how many commands, and messages, may wait. */
    public Builder hostQueueLimit(int limit) {
      return set("orrery.host-queue-limit", Integer.toString(limit));
    }

    /** Sets {@link Settings#listenerQueueLimit()}: how many events may wait for a listener. */
    public Builder listenerQueueLimit(int limit) {
      return set("orrery.listener-queue-limit", Integer.toString(limit));
    }

    /** Sets {@link Settings#jobWorkers()}: how many Java jobs run at once. */
    public Builder jobWorkers(int workers) {
      return set("orrery.jobs.workers", Integer.toString(workers));
    }

    /** Sets {@link Settings#jobsDueAfter()}: the delay of a job with no due tick. */
    public Builder jobsDueAfter(long ticks) {
      return set("orrery.jobs.due-after", Long.toString(ticks));
    }

    /** Sets {@link Settings#jobQueueLimit()}: a dimension's most undelivered jobs. */
    public Builder jobQueueLimit(int limit) {
      return set("orrery.jobs.queue-limit", Integer.toString(limit));
    }

    /** Keeps saves in a folder. A simulation continues from the newest save there. */
    public Builder saveFolder(Path folder) {
      return saveStore(SaveStore.folder(folder));
    }

    /** Keeps saves in any store, in place of a folder. A simulation continues from the newest. */
    public Builder saveStore(SaveStore store) {
      ownStore = Objects.requireNonNull(store, "store");
      return set("orrery.save.folder", "");
    }

    /** Sets {@link SaveSettings#everyTicks()}: the ticks between saves, or 0 for none. */
    public Builder saveEveryTicks(long ticks) {
      return set("orrery.save.every-ticks", Long.toString(ticks));
    }

    /** Sets {@link SaveSettings#every()}: the time between saves. */
    public Builder saveEvery(Duration time) {
      return set("orrery.save.every", SettingsSources.format(time));
    }

    /** Sets {@link SaveSettings#keep()}: how many of the newest saves stay. */
    public Builder keepSaves(int count) {
      return set("orrery.save.keep", Integer.toString(count));
    }

    /** Sets {@link SaveSettings#restore()}: the number of the save to start from. */
    public Builder restoreSave(long number) {
      return set("orrery.save.restore", Long.toString(number));
    }

    /** Sets {@link SaveSettings#synchronous()}: whether the world waits for each save. */
    public Builder synchronousSaves(boolean synchronous) {
      return set("orrery.save.synchronous", Boolean.toString(synchronous));
    }

    /** Sets {@link SaveSettings#journal()}: whether input is recorded between saves. */
    public Builder journal(SaveSettings.Journal journal) {
      return set("orrery.save.journal", journal.name());
    }

    /** Sets one setting by its full key, such as {@code orrery.threads}, from text. */
    public Builder set(String key, String value) {
      return config(SettingsSources.single(key, value));
    }

    /** Takes the {@code orrery} section of a HOCON, JSON or properties file. */
    public Builder file(Path file) {
      return config(SettingsSources.file(file));
    }

    /** Takes the {@code orrery} section of a host's configuration. */
    public Builder config(Config overrides) {
      config = SettingsSources.section(overrides, config);
      checked = null;
      return this;
    }

    /** Checks the settings, and makes them. */
    public Settings build() {
      return checked == null ? new Settings(config, ownStore) : new Settings(checked, config, seed);
    }
  }
}
