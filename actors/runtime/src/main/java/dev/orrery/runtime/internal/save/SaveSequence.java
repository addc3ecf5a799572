package dev.orrery.runtime.internal.save;

import dev.orrery.SimulationException;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.persistence.internal.journal.JournalWriter;
import dev.orrery.persistence.internal.save.Manifest;
import dev.orrery.persistence.internal.save.SaveCapture;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Numbers one run's saves, ties each to the journal, and records its place among the earlier saves.
 *
 * <p>A save is interim if only the journal wants it, or if the world has had no tick or command
 * since the last regular one. So neither idle runs nor crash loops push older saves out.
 */
final class SaveSequence {
  private final SaveWriter writer;
  private final @Nullable JournalWriter journal;
  private final SaveOrigin origin;
  private final long restoreSetting;
  private volatile long lastNumber;

  // The world's count of changes at the last save, and at the last regular one.
  private volatile long changesSaved;
  private volatile long changesKept;

  /**
   * A world at a boundary, as a save takes it.
   *
   * @param began how the journal goes on from it, if there is one
   */
  record Frozen(SaveCapture capture, long changes, JournalEntry.@Nullable Began began) {}

  /** One save that has begun. */
  record Begun(
      long number, long changes, Manifest.Notes notes, CompletableFuture<Boolean> journalReady) {}

  SaveSequence(
      SaveWriter writer,
      @Nullable JournalWriter journal,
      SaveOrigin origin,
      SaveSettings settings) {
    this.writer = writer;
    this.journal = journal;
    this.origin = origin;
    restoreSetting = settings.restore().orElse(0);
    changesKept = origin.restored().isPresent() ? 0 : -1;
  }

  /** The number of the run's last save that is durable, or 0. */
  long lastNumber() {
    return lastNumber;
  }

  /** Whether a save has the world as it is with that count of changes. */
  boolean hasSaved(long changes) {
    return changes == changesSaved;
  }

  /**
   * Whether a regular save has the world with that count of changes, or the run has changed nothing
   * since its restore.
   */
  boolean hasKept(long changes) {
    return changes == changesKept;
  }

  /** Begins a save, whose world must be as the journal's last entry left it. */
  Begun begin(Frozen world, boolean wantedAsRegular) {
    long number = writer.nextNumber();
    // The first save of a world that comes from none is what later ones can go back to.
    boolean isRegular =
        (wantedAsRegular && !hasKept(world.changes))
            || (lastNumber == 0 && origin.restored().isEmpty());
    long resumes = number == origin.run && world.changes == 0 ? origin.resumedSegment() : 0;
    CompletableFuture<Boolean> journalReady =
        journal == null || world.began == null
            ? CompletableFuture.completedFuture(false)
            : journal.rotate(number, world.began, resumes);
    Manifest.Notes notes =
        new Manifest.Notes(
            !isRegular,
            lastNumber == 0 ? origin.parent() : lastNumber,
            restoreSetting,
            origin.events.undelivered());
    return new Begun(number, world.changes, notes, journalReady);
  }

  void failed(SimulationException failure) {
    if (journal != null) {
      journal.saveFailed(String.valueOf(failure.getMessage()));
    }
  }

  SaveWriter.Staged stage(Begun save, SaveCapture capture) {
    return writer.stage(capture, save.number, save.notes, () -> Waiting.join(save.journalReady));
  }

  void published(Begun save) {
    lastNumber = save.number;
    changesSaved = save.changes;
    changesKept = save.notes.interim() ? changesKept : save.changes;
    if (journal != null) {
      journal.published(save.number);
    }
  }
}
