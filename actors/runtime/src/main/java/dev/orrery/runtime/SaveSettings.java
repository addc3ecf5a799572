package dev.orrery.runtime;

import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.FolderStore;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The settings under {@code orrery.save}. See {@link Settings#saves}. */
public final class SaveSettings {
  private static final int MAX_KEPT = 1_000_000;
  private static final Duration AUTOSAVE = Duration.ofMinutes(1);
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
  private final OptionalLong journalLimit;
  private final List<Duration> keepOlder;
  private final boolean onExit;
  private final OptionalLong acceptChanges;
  private final OptionalLong acceptLoss;

  /** Whether the host's input is recorded between saves, so that a crash does not lose it. */
  public enum Journal {
    /** There is no journal: a crash loses all since the last save. */
    OFF,
    /** A crash loses nothing that was acknowledged to the host, by an outcome or an event. */
    ON,
    /** Outcomes and events do not wait for the disk, so a crash may lose the last moments. */
    LAZY
  }

  SaveSettings(SettingsReader reader, @Nullable SaveStore ownStore) {
    // The builder clears the folder as it takes a store, so a folder that is set came later.
    store = reader.path("orrery.save.folder").map(SaveStore::folder).orElse(ownStore);
    everyTicks = reader.wholeOrOff("orrery.save.every-ticks");
    every = everyOf(reader, store != null && everyTicks == 0);
    keepOlder = reader.durations("orrery.save.keep-older");
    onExit = reader.flag("orrery.save.on-exit");
    acceptChanges = reader.wholeOr("orrery.save.accept-changes", "off");
    acceptLoss = reader.wholeOr("orrery.save.accept-loss", "off");
    journalLimit =
        reader.is("orrery.save.journal-limit", "off")
            ? OptionalLong.empty()
            : OptionalLong.of(reader.bytes("orrery.save.journal-limit"));
    keep = (int) reader.whole("orrery.save.keep", 1, MAX_KEPT);
    restore = reader.wholeOr("orrery.save.restore", "newest");
    replay =
        reader.is("orrery.save.replay", "auto")
            ? Optional.empty()
            : Optional.of(reader.flag("orrery.save.replay"));
    synchronous = reader.flag("orrery.save.synchronous");
    onClose = reader.flag("orrery.save.on-close");
    closeTimeout = reader.duration("orrery.save.close-timeout");
    // Another store may keep no log, or not be ready for calls beside the ticks.
    journal =
        reader.choiceOr(
            "orrery.save.journal",
            Journal.class,
            store instanceof FolderStore ? Journal.ON : Journal.OFF);
    journalCheckLimit = reader.whole("orrery.save.journal-check-limit", 1, Long.MAX_VALUE);
    requireStoreFor("every-ticks", everyTicks > 0);
    requireStoreFor("every", every.isPresent());
    requireStoreFor("restore", restore.isPresent());
    requireStoreFor("journal", journal != Journal.OFF);
  }

  private static Optional<Duration> everyOf(SettingsReader reader, boolean byDefault) {
    String key = "orrery.save.every";
    if (reader.is(key, "auto")) {
      return byDefault ? Optional.of(AUTOSAVE) : Optional.empty();
    }
    return reader.is(key, "off") ? Optional.empty() : Optional.of(reader.duration(key));
  }

  /** Where saves go, if anywhere: {@code orrery.save.folder}, or the builder's store. */
  public Optional<SaveStore> store() {
    return Optional.ofNullable(store);
  }

  /** {@code every-ticks}: a save follows each tick that is a multiple of this. 0 means never. */
  public long everyTicks() {
    return everyTicks;
  }

  /** {@code every}: the time between saves, if set. An unchanged world is not saved. */
  public Optional<Duration> every() {
    return every;
  }

  /** {@code keep}: how many of the newest saves stay. */
  public int keep() {
    return keep;
  }

  /** {@code keep-older}: for each of these ages, a save that is at least that old stays too. */
  public List<Duration> keepOlder() {
    return keepOlder;
  }

  /** {@code on-exit}: whether the end of the JVM, as by SIGTERM, closes the simulation. */
  public boolean onExit() {
    return onExit;
  }

  /** {@code journal-limit}: the journal's growth in bytes that causes a save, or empty if off. */
  public OptionalLong journalLimit() {
    return journalLimit;
  }

  /** {@code accept-changes}: the number of a save whose replay may give other answers, if any. */
  public OptionalLong acceptChanges() {
    return acceptChanges;
  }

  /** {@code accept-loss}: the number of a save whose replay may stop at damage, if any. */
  public OptionalLong acceptLoss() {
    return acceptLoss;
  }

  /** {@code restore}: the number of the save to start from, or empty for the newest. */
  public OptionalLong restore() {
    return restore;
  }

  /**
   * {@code replay}: whether a restore replays the journal. It is empty for {@code auto}, which
   * replays only that of the newest save.
   */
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

  /** {@code journal}: the journal's mode. {@code auto} is on for a folder, and otherwise off. */
  public Journal journal() {
    return journal;
  }

  /**
   * {@code journal-check-limit}: the largest world, in cells of 8 bytes, that gets a checksum after
   * every tick, so that a replay which diverges can name the very tick.
   */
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
