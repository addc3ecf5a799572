package dev.orrery.runtime.internal.save;

import dev.orrery.HookException;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.internal.dimension.DimensionFailure;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.host.ReplayBacklog;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.OfflineWorld;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.JournalCursor;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.Settings;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets the last whole tick of a simulation that has failed, by replaying its journal. A mended
 * build then starts from a save of that, and need not give the same ticks as the build that failed.
 */
final class FailureSave {
  private static final Logger LOG = LoggerFactory.getLogger(FailureSave.class);

  /** How many times the size of a save's files the heap must have free. */
  private static final int HEAP_FACTOR = 4;

  private FailureSave() {}

  /** Whether a failure is the model's own, so that no hook is still running. */
  static boolean isWorthTrying(SimulationException failure) {
    return failure instanceof HookException && !DimensionFailure.isOutOfMemory(failure);
  }

  /** Nothing if it cannot be had. The journal then stays for the next start. */
  static Optional<Snapshot> replay(
      SaveWriter writer, long save, ModelDef model, Settings settings, ReplayBacklog events) {
    try {
      Catalog catalog = new Catalog(writer.store);
      Runtime jvm = Runtime.getRuntime();
      long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
      if (catalog.manifest(save).bytes() > free / HEAP_FACTOR) {
        throw new SaveException("the heap has no room for a second copy of the world", null);
      }
      LoadedSave restored = LoadedSave.load(catalog, save, model);
      writer.goOnFrom(restored.lineage);
      try (JournalCursor<JournalEntry> journal = restored.journal().orElseThrow()) {
        return Optional.of(
            OfflineWorld.replayBeside(
                restored.snapshot, restored.replayOf(journal, null, events), settings.config()));
      }
    } catch (RuntimeException | VirtualMachineError e) {
      LOG.warn(
          "the last whole tick could not be saved, so the next start replays the journal: {}",
          e.toString());
      return Optional.empty();
    }
  }
}
