package dev.orrery.runtime;

import dev.orrery.persistence.SaveStore;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The settings under {@code orrery.save}. See {@link Settings#saves}. */
public final class SaveSettings {
  private static final int MAX_KEPT = 1_000_000;

  private final @Nullable SaveStore store;
  private final long everyTicks;
  private final Optional<Duration> every;
  private final int keep;
  private final OptionalLong restore;
  private final Optional<Boolean> replay;
  private final boolean synchronous;
  private final boolean onClose;
  private final Duration closeTimeout;
  private final Journal journal;
  private final long journalCheckLimit;

  /** Whether the host's inputs are written down between saves. */
  public enum Journal {
    /** A crash loses all since the last save. */
    OFF,
    /** A crash loses only input whose outcome the host has not been told. */
    ON,
    /** Outcomes do not wait for the disk, so a crash may lose the last moments. */
    LAZY
  }

  SaveSettings(SettingsReader reader, @Nullable SaveStore ownStore) {
    // The builder clears the folder as it takes a store, so a folder that is set came later.
    store = reader.path("orrery.save.folder").map(SaveStore::folder).orElse(ownStore);
    everyTicks = reader.wholeOrOff("orrery.save.every-ticks");
    every =
        reader.is("orrery.save.every", "off")
            ? Optional.empty()
            : Optional.of(reader.duration("orrery.save.every"));
    keep = (int) reader.whole("orrery.save.keep", 1, MAX_KEPT);
    restore = reader.wholeOr("orrery.save.restore", "newest");
    replay =
        reader.is("orrery.save.replay", "auto")
            ? Optional.empty()
            : Optional.of(reader.flag("orrery.save.replay"));
    synchronous = reader.flag("orrery.save.synchronous");
    onClose = reader.flag("orrery.save.on-close");
    closeTimeout = reader.duration("orrery.save.close-timeout");
    journal = reader.choice("orrery.save.journal", Journal.class);
    journalCheckLimit = reader.whole("orrery.save.journal-check-limit", 1, Long.MAX_VALUE);
    requireStoreFor("every-ticks", everyTicks > 0);
    requireStoreFor("every", every.isPresent());
    requireStoreFor("restore", restore.isPresent());
    requireStoreFor("journal", journal != Journal.OFF);
  }

  /** {@code folder}, or the store that the builder was given: where saves go, if anywhere. */
  public Optional<SaveStore> store() {
    return Optional.ofNullable(store);
  }

  /** {@code every-ticks}: it saves after each tick that is a multiple of this, unless that is 0. */
  public long everyTicks() {
    return everyTicks;
  }

  /** {@code every}: it saves this often, if the world has changed. */
  public Optional<Duration> every() {
    return every;
  }

  /** {@code keep}: how many saves stay. */
  public int keep() {
    return keep;
  }

  /** {@code restore}: the number of the save to start from, unless that is the newest. */
  public OptionalLong restore() {
    return restore;
  }

  /** {@code replay}: whether a restore goes on through the journal, unless that is {@code auto}. */
  public Optional<Boolean> replay() {
    return replay;
  }

  /** {@code synchronous}: whether the world, and the caller, wait for each save. */
  public boolean synchronous() {
    return synchronous;
  }

  /** {@code on-close}: whether closing makes a final save. */
  public boolean onClose() {
    return onClose;
  }

  /** {@code close-timeout}: how long closing waits for saves. */
  public Duration closeTimeout() {
    return closeTimeout;
  }

  /** {@code journal}. */
  public Journal journal() {
    return journal;
  }

  /** {@code journal-check-limit}: how many cells the journal's check of each tick may read. */
  public long journalCheckLimit() {
    return journalCheckLimit;
  }

  private void requireStoreFor(String key, boolean isSet) {
    if (isSet && store == null) {
      throw new IllegalArgumentException(
          "orrery.save." + key + " is set, but orrery.save.folder is not");
    }
  }
}
