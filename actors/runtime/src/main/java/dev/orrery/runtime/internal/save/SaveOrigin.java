package dev.orrery.runtime.internal.save;

import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.internal.journal.EventFile;
import dev.orrery.persistence.internal.journal.ReplayedEvents;
import dev.orrery.persistence.internal.save.JournalCursor;
import dev.orrery.persistence.internal.save.LoadedSave;
import dev.orrery.persistence.internal.save.Manifest;
import dev.orrery.persistence.internal.save.SaveWriter;
import dev.orrery.runtime.SaveSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where a world with a store has come from, and what its saves must say of that. */
final class SaveOrigin {
  private static final Logger LOG = LoggerFactory.getLogger(SaveOrigin.class);
  private static final int MAX_CHANGES = 10_000;

  /** The number of this run's first save. */
  final long run;

  final ReplayedEvents events;
  private final @Nullable Manifest restored;
  private final boolean isCurrent;
  private final List<String> changes = Collections.synchronizedList(new ArrayList<>());
  private @Nullable JournalCursor<JournalEntry> journal;

  private SaveOrigin(
      ModelDef model, SaveWriter writer, @Nullable Manifest restored, List<EventFile> undelivered) {
    this.restored = restored;
    isCurrent = restored != null && restored.modelVersion() == model.version();
    run = writer.peekNumber();
    events = new ReplayedEvents(writer.store, model, run, undelivered, writer::noteFile);
  }

  /** The origin of a world that comes from no save. */
  static SaveOrigin unrestored(WorldState world, SaveWriter writer) {
    return new SaveOrigin(world.model(), writer, null, List.of());
  }

  /**
   * The origin of a world from a save. It sets the world's start to replay the journal, if that is
   * wanted.
   */
  static SaveOrigin restored(
      WorldState world,
      LoadedSave save,
      boolean replays,
      SaveSettings settings,
      SaveWriter writer) {
    OptionalLong number = OptionalLong.of(save.manifest.number());
    boolean acceptsLoss = settings.acceptLoss().equals(number);
    SaveOrigin origin =
        new SaveOrigin(
            world.model(),
            writer,
            save.manifest,
            acceptsLoss ? save.manifest.notes().events() : writer.catalog.eventsOf(save.manifest));
    JournalCursor<JournalEntry> journal = replays ? save.journal().orElse(null) : null;
    if (journal != null) {
      if (acceptsLoss) {
        journal.acceptLoss();
      }
      origin.journal = journal;
      world.replayFirst(
          save.replayOf(
              journal,
              settings.acceptChanges().equals(number) ? origin::noteChange : null,
              origin.events));
    }
    return origin;
  }

  Optional<SaveInfo> restored() {
    return Optional.ofNullable(restored);
  }

  /** The save that the world has grown from with no upgrade and no loss, or 0. */
  long parent() {
    boolean isLossless =
        restored != null && isCurrent && (!restored.hasJournal() || resumedSegment() != 0);
    return isLossless ? Objects.requireNonNull(restored).number() : 0;
  }

  /** The file of the journal whose end this run continues from, or 0. */
  long resumedSegment() {
    return journal != null && isCurrent && changes.isEmpty() ? journal.lastSegment() : 0;
  }

  List<String> changes() {
    return List.copyOf(changes);
  }

  void close() {
    if (journal != null) {
      journal.close();
    }
    events.close();
  }

  private void noteChange(String change) {

    LOG.warn("the replay differs: {}", change);
    if (changes.size() < MAX_CHANGES) {
      changes.add(change);
    }
  }
}
