package dev.orrery.runtime.internal.save;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.KeepPolicy;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.recording.Recordings;
import dev.orrery.runtime.internal.settings.PagingSettings;
import dev.orrery.runtime.internal.settings.ParameterSettings;
import dev.orrery.runtime.internal.settings.RecordSettings;
import dev.orrery.runtime.internal.thread.Threads;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A world that is about to start, and its saves. If it never starts, the saver must be finished.
 */
public record OpenedWorld(WorldState world, Saver saver) {
  private static final Logger LOG = LoggerFactory.getLogger(OpenedWorld.class);

  /** Where a world is to run. The defaults are for one shard in this JVM. */
  public interface Site {
    /** In this JVM. */
    Site HERE = new Site() {};

    /** In this JVM, on those threads. */
    static Site on(Threads threads) {
      return new Site() {
        @Override
        public Threads threads() {
          return threads;
        }
      };
    }

    default Threads threads() {
      return Threads.REAL;
    }

    /** The store that the settings name, as this site may change it. */
    default SaveStore storeOf(SaveStore named) {
      return named;
    }

    /** Makes the shards that are to hold the dimensions. */
    default Shards shards(WorldEnvironment world) {
      return new Shard(world);
    }

    /** The number of a save to start from whatever the settings say, with all its journal. */
    default Optional<Long> saveToResume(Catalog catalog) {
      return Optional.empty();
    }

    default LoadedSave load(SaveWriter writer, long number, Model model, @Nullable Paging paging) {
      LoadedSave restored = LoadedSave.load(writer.catalog, number, model, paging);
      writer.continueFrom(restored.lineage);
      return restored;
    }

    default WorldState restore(LoadedSave restored, WorldState.Options options) {
      return WorldState.restore(restored.snapshot, options);
    }

    default SaveCapture capture(WorldState world) {
      return SaveCapture.whole(world.snapshot());
    }
  }

  /** The world of the save that the settings ask for, or a new one if the store has none. */
  public static OpenedWorld of(Model model, Settings settings, Site site) {
    Parameters parameters =
        ParameterSettings.read(
            settings.config(), (ModelDef) Objects.requireNonNull(model, "model"));
    return open(
        settings,
        site,
        model,
        () ->
            WorldState.create(model, settings.seed(), parameters, optionsOf(model, settings, site)),
        writer -> RestoreChoice.of(settings.saves(), writer.catalog));
  }

  /** The world of a snapshot. Its saves follow any that the store has. */
  public static OpenedWorld of(Snapshot snapshot, Settings settings, Site site) {
    ModelDef model = WorldSnapshot.modelOf(snapshot);
    warnOfIgnored(ParameterSettings.read(settings.config(), model), snapshot);
    return open(
        settings,
        site,
        model,
        () -> WorldState.restore(snapshot, optionsOf(model, settings, site)),
        writer -> {
          writer
              .catalog
              .newest()
              .ifPresent(
                  newest ->
                      LOG.warn(
                          "this world starts from a snapshot of tick {}, and its saves will take"
                              + " the place of save {} in {}",
                          snapshot.tick(),
                          newest,
                          writer.store));
          return Optional.empty();
        });
  }

  /** A world that the caller makes, whose saves follow any that the store has. */
  public static OpenedWorld of(
      Model model, Supplier<WorldState> world, Settings settings, Site site) {
    return open(settings, site, model, world, writer -> Optional.empty());
  }

  /** A world that writes to no file, whatever the settings say. */
  public static OpenedWorld unwritten(WorldState world) {
    return new OpenedWorld(world, new Saver(Recordings.open(world, List.of())));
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

  /** {@code unsaved} gives the world, unless the site or {@code choose} names a save. */
  private static OpenedWorld open(
      Settings settings,
      Site site,
      Model model,
      Supplier<WorldState> unsaved,
      Function<SaveWriter, Optional<RestoreChoice>> choose) {
    SaveSettings saves = settings.saves();
    if (saves.store().isEmpty()) {
      WorldState world = unsaved.get();
      return new OpenedWorld(world, new Saver(recordingsOf(world, settings)));
    }
    SaveWriter writer =
        new SaveWriter(
            site.storeOf(saves.store().get()), new KeepPolicy(saves.keep(), saves.keepOlder()));
    try {
      if (saves.journal() != SaveSettings.Journal.OFF) {
        writer.lockNow();
      }
      Optional<Long> resumed = site.saveToResume(writer.catalog);
      RestoreChoice choice =
          resumed
              .map(number -> new RestoreChoice(number, true))
              .or(() -> choose.apply(writer))
              .orElse(null);
      if (choice == null) {
        WorldState world = unsaved.get();
        return withStore(world, SaveOrigin.unrestored(world, writer), settings, site, writer);
      }
      LoadedSave save = site.load(writer, choice.number, model, pagingOf(model, settings));
      if (resumed.isEmpty()) {
        warnOfIgnored(ParameterSettings.read(settings.config(), (ModelDef) model), save.snapshot);
      }
      if (!choice.replays && save.manifest.hasJournal()) {
        LOG.warn("the journal of {} is not replayed (orrery.save.replay)", save.manifest);
      }
      WorldState world = site.restore(save, optionsOf(model, settings, site));
      SaveOrigin origin = SaveOrigin.restored(world, save, choice.replays, saves, writer);
      return withStore(world, origin, settings, site, writer);
    } catch (RuntimeException | Error e) {
      writer.close();
      throw e;
    }
  }

  private static OpenedWorld withStore(
      WorldState world, SaveOrigin origin, Settings settings, Site site, SaveWriter writer) {
    try {
      return new OpenedWorld(
          world,
          new StoreSaver(world, settings, writer, origin, recordingsOf(world, settings), site));
    } catch (RuntimeException e) {
      origin.close();
      throw e;
    }
  }

  private static Recordings recordingsOf(WorldState world, Settings settings) {
    return Recordings.open(world, RecordSettings.of(settings.config()));
  }

  public static WorldState.Options optionsOf(Model model, Settings settings, Site site) {
    return new WorldState.Options(
        settings.onFailure(), false, site::shards, pagingOf(model, settings));
  }

  /** Where a world's sleeping zones go, or null if its model has none. */
  public static @Nullable Paging pagingOf(Model model, Settings settings) {
    return PagingSettings.pagingFor((ModelDef) model, settings.config(), settings.saves().store());
  }

  /** The save that the settings ask for, and whether its journal is replayed. */
  private record RestoreChoice(long number, boolean replays) {

    /** The choice, or nothing if the settings name no save and the store has none. */
    static Optional<RestoreChoice> of(SaveSettings settings, Catalog catalog) {
      Optional<Long> newest = catalog.newest();
      if (settings.restore().isEmpty()) {
        return newest.map(number -> new RestoreChoice(number, settings.replay().orElse(true)));
      }
      long wanted = settings.restore().getAsLong();
      if (isCarriedOut(settings, catalog)) {
        LOG.warn(
            "orrery.save.restore = {} has been carried out already, so the world goes on from its"
                + " newest save; to go back again, start once without the setting",
            wanted);
        return newest.map(number -> new RestoreChoice(number, true));
      }
      return Optional.of(
          new RestoreChoice(wanted, settings.replay().orElse(newest.equals(Optional.of(wanted)))));
    }

    /**
     * Whether the rewind that the setting asks for is done. Every save since the rewind names the
     * setting, for as long as that stays in place. It counts anew only to get past a damaged save
     * whose loss is accepted.
     */
    private static boolean isCarriedOut(SaveSettings settings, Catalog catalog) {
      if (catalog.lastRestoreSetting() != settings.restore().orElseThrow()) {
        return false;
      }
      long newest = catalog.newest().orElseThrow();
      return !settings.acceptLoss().equals(OptionalLong.of(newest)) || catalog.isIntact(newest);
    }
  }
}
