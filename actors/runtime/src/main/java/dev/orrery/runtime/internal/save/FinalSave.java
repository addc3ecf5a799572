package dev.orrery.runtime.internal.save;

import dev.orrery.HookException;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.world.OfflineWorld;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.journal.JournalWriter;
import dev.orrery.persistence.internal.save.Catalog;
import dev.orrery.persistence.internal.save.JournalCursor;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.recording.Recordings;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the last save of a run, on the save thread and with no actor.
 *
 * <p>After a hook has failed, the live world may hold half a tick. The last whole tick is then had
 * by replaying the run's own journal into a second world. A mended build starts from a save of
 * that, and need not give the same ticks as the build that failed.
 */
record FinalSave(
    SaveWriter writer,
    SaveOrigin origin,
    SaveSequence sequence,
    SaveQueue queue,
    Recordings recordings) {
  private static final Logger LOG = LoggerFactory.getLogger(FinalSave.class);

  /** How long the save waits for listeners to finish with replayed events. */
  private static final Duration BACKLOG_GRACE = Duration.ofSeconds(2);

  /** How many times the size of a save's files the heap must have free, for a second world. */
  private static final int HEAP_FACTOR = 4;

  /**
   * What an entity is taken to add to a save, where the rest of it may be terrain that is paged.
   */
  private static final int SAVED_ENTITY_BYTES = 64;

  /**
   * Whether a failure is the model's own, so that no hook is still running and a replay is safe.
   */
  static boolean canFollow(SimulationException failure) {
    return failure instanceof HookException && !Failures.isFatal(failure);
  }

  /** Saves a snapshot and ends the request. The result is the failure, or null. */
  @Nullable SaveException save(
      SaveRequest request, @Nullable Supplier<SaveSequence.Frozen> snapshot, boolean isRegular) {
    try {
      if (snapshot == null) {
        throw SaveRequest.neverStarted();
      }
      recordings.sync();
      Waiting.until(System.nanoTime() + BACKLOG_GRACE.toNanos(), origin.events.whenDelivered());
      SaveSequence.Frozen frozen = snapshot.get();
      SaveSequence.Begun save = sequence.begin(frozen, isRegular);
      SaveInfo info = sequence.stage(save, frozen.capture()).publish();
      sequence.published(save);
      queue.succeed(request, info);
      return null;
    } catch (SaveException failure) {
      sequence.failed(failure);
      queue.fail(request, failure);
      return failure;
    }
  }

  /** Saves the last whole tick of a world whose hook has failed, unless a save has it already. */
  void saveLastWholeTick(WorldState world, JournalWriter journal, Settings settings) {
    Waiting.join(journal.flush());
    long changes = world.changes();
    if (sequence.lastNumber() == 0 || sequence.hasSaved(changes)) {
      return;
    }
    if (!journal.isDurable()) {
      LOG.warn(
          "the journal ends before the failure, as it does after a lambda, so the last save is of"
              + " an earlier tick; the rest was never acknowledged");
      journal.abandonTheRest();
    }
    // The host's states stay as the last save has them, so it needs the events since then again.
    ReplayBacklog events =
        world.model().saves().hostStates().isEmpty()
            ? ReplayBacklog.NONE
            : origin.events.next(writer.peekNumber());
    replay(world.model(), settings, events)
        .map(
            whole ->
                new SaveSequence.Frozen(
                    SaveCapture.whole(whole), changes, JournalEntry.Began.afterFailure(origin.run)))
        .map(frozen -> save(queue.newRequest(), () -> frozen, false))
        .ifPresent(failure -> LOG.warn("{}", failure.getMessage()));
  }

  /** The world at the journal's end, or nothing. The journal then stays for the next start. */
  private Optional<Snapshot> replay(ModelDef model, Settings settings, ReplayBacklog events) {
    try {
      Catalog catalog = new Catalog(writer.store);
      Runtime jvm = Runtime.getRuntime();
      long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
      SaveInfo last = catalog.manifest(sequence.lastNumber());
      Paging paging = OpenedWorld.pagingOf(model, settings);
      long bytes =
          paging == null
              ? last.bytes()
              : Math.min(last.bytes(), last.entities() * SAVED_ENTITY_BYTES);
      if (bytes > free / HEAP_FACTOR) {
        throw new SaveException("the heap has no room for a second copy of the world", null);
      }
      LoadedSave loaded = LoadedSave.load(catalog, sequence.lastNumber(), model, paging);
      writer.continueFrom(loaded.lineage);
      try (JournalCursor<JournalEntry> journal = loaded.journal().orElseThrow()) {
        return Optional.of(
            OfflineWorld.replayBeside(
                loaded.snapshot, loaded.replayOf(journal, null, events), settings.config()));
      }
    } catch (RuntimeException | VirtualMachineError e) {
      LOG.warn(
          "the last whole tick could not be saved, so the next start replays the journal: {}",
          e.toString());
      return Optional.empty();
    }
  }
}
