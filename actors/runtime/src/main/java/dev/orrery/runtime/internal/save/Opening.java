package dev.orrery.runtime.internal.save;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.internal.save.Entries;
import dev.orrery.persistence.internal.save.Restored;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.data.Recordings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import dev.orrery.runtime.internal.settings.RecordSettings;
import java.util.List;
import java.util.Objects;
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
    Parameters parameters =
        ParameterSettings.read(
            settings.config(), (ModelDef) Objects.requireNonNull(model, "model"));
    Supplier<WorldState> fresh =
        () -> WorldState.create(model, settings.seed(), parameters, optionsOf(settings));
    return open(
        settings,
        fresh,
        writer -> {
          Optional<Long> number =
              settings.saves().restore().stream().boxed().findFirst().or(writer.catalog::newest);
          if (number.isEmpty()) {
            return unrestored(fresh.get(), settings, writer);
          }
          Restored restored = Restored.load(writer.catalog, number.get(), model);
          warnOfIgnored(parameters, restored.snapshot);
          return restore(restored, settings, writer);
        });
  }

  /** The world of a snapshot. Its saves follow any that the store has. */
  public static Opening of(Snapshot snapshot, Settings settings) {
    WorldState world = WorldState.restore(snapshot, optionsOf(settings));
    warnOfIgnored(ParameterSettings.read(settings.config(), world.model()), snapshot);
    return open(settings, () -> world, writer -> unrestored(world, settings, writer));
  }

  /** A world that writes to no file, whatever the settings say. */
  public static Opening unwritten(WorldState world) {
    return new Opening(world, new Saver(Recordings.open(world, List.of())));
  }

  private static void warnOfIgnored(Parameters given, Snapshot snapshot) {
    given
        .asMap()
        .forEach(
            (parameter, value) -> {
              if (!value.equals(snapshot.parameter(parameter))) {
                LOG.warn(
                    "the setting of parameter {} is for new worlds; this one keeps its value, {}",
                    Names.quote(parameter.name()),
                    Names.quote(snapshot.parameter(parameter).toString()));
              }
            });
  }

  private static Opening open(
      Settings settings, Supplier<WorldState> unsaved, Function<SaveWriter, Opening> saved) {
    SaveSettings saves = settings.saves();
    if (saves.store().isEmpty()) {
      WorldState world = unsaved.get();
      return new Opening(world, new Saver(recordingsOf(world, settings)));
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

  private static Opening unrestored(WorldState world, Settings settings, SaveWriter writer) {
    return new Opening(
        world,
        new StoreSaver(
            world,
            settings.saves(),
            writer,
            Optional.empty(),
            () -> {},
            recordingsOf(world, settings)));
  }

  private static Recordings recordingsOf(WorldState world, Settings settings) {
    return Recordings.open(world, RecordSettings.of(settings.config()));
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
    Recordings recordings;
    try {
      recordings = recordingsOf(world, settings);
    } catch (RuntimeException e) {
      journal.ifPresent(Entries::close);
      throw e;
    }
    return new Opening(
        world,
        new StoreSaver(
            world,
            saves,
            writer,
            Optional.of(restored.manifest),
            () -> journal.ifPresent(Entries::close),
            recordings));
  }

  private static WorldState.Options optionsOf(Settings settings) {
    return new WorldState.Options(settings.onFailure());
  }
}
