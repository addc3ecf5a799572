package dev.orrery.runtime.internal.save;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.save.Entries;
import dev.orrery.persistence.internal.save.Restored;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world that is about to start, and its saves. If it never starts, the saver must be finished.
 */
public record Opening(WorldState world, Saver saver) {
  private static final Logger LOG = LoggerFactory.getLogger(Opening.class);

  /** The world of the save that the settings ask for, or a new one if the store has none. */
  public static Opening of(Model model, Settings settings) {
    SaveSettings saves = settings.saves();
    Supplier<WorldState> fresh =
        () -> WorldState.create(model, settings.seed(), optionsOf(settings));
    return open(
        saves,
        fresh,
        writer -> {
          Optional<Long> number =
              saves.restore().stream().boxed().findFirst().or(writer.catalog::newest);
          return number.isEmpty()
              ? unrestored(fresh.get(), saves, writer)
              : restore(Restored.load(writer.catalog, number.get(), model), settings, writer);
        });
  }

  /** The world of a snapshot. Its saves follow any that the store has. */
  public static Opening of(Snapshot snapshot, Settings settings) {
    WorldState world = WorldState.restore(snapshot, optionsOf(settings));
    return open(
        settings.saves(), () -> world, writer -> unrestored(world, settings.saves(), writer));
  }

  private static Opening open(
      SaveSettings saves, Supplier<WorldState> unsaved, Function<SaveWriter, Opening> saved) {
    if (saves.store().isEmpty()) {
      return new Opening(unsaved.get(), new Saver());
    }
    SaveWriter writer = new SaveWriter(saves.store().get(), saves.keep());
    try {
      if (saves.journal() != SaveSettings.Journal.OFF) {
        writer.insistOnLock();
      }
      return saved.apply(writer);
    } catch (RuntimeException | Error e) {
      writer.close();
      throw e;
    }
  }

  private static Opening unrestored(WorldState world, SaveSettings saves, SaveWriter writer) {
    return new Opening(world, new StoreSaver(world, saves, writer, Optional.empty(), () -> {}));
  }

  private static Opening restore(Restored restored, Settings settings, SaveWriter writer) {
    SaveSettings saves = settings.saves();
    if (saves.restore().isPresent()) {
      LOG.warn(
          "starting from {}; unset orrery.save.restore before the next start, or it will again",
          restored.manifest);
    }
    writer.goOnFrom(restored.lineage);
    WorldState world = WorldState.restore(restored.snapshot, optionsOf(settings));
    boolean replays =
        saves
            .replay()
            .orElse(writer.catalog.newest().equals(Optional.of(restored.manifest.number())));
    if (!replays && restored.manifest.hasJournal()) {
      LOG.warn("the journal of {} is not replayed (orrery.save.replay)", restored.manifest);
    }
    Optional<Entries<Happening>> journal = replays ? restored.journal() : Optional.empty();
    journal.ifPresent(world::replayFirst);
    return new Opening(
        world,
        new StoreSaver(
            world,
            saves,
            writer,
            Optional.of(restored.manifest),
            () -> journal.ifPresent(Entries::close)));
  }

  private static WorldState.Options optionsOf(Settings settings) {
    return new WorldState.Options(settings.onFailure());
  }
}
