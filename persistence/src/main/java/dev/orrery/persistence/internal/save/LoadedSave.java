package dev.orrery.persistence.internal.save;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.codec.SaveDecoder;
import dev.orrery.internal.codec.SaveEncoder;
import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.host.Journal.ReplayPlan;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.page.Paging;
import dev.orrery.persistence.SaveException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A save that has been loaded, and what it takes to continue from it. */
public final class LoadedSave {
  public final Manifest manifest;
  public final Snapshot snapshot;
  public final Lineage lineage;

  /** The dimensions that the snapshot lacks. */
  public final List<Listing> leftOut;

  private final Catalog catalog;
  private final JournalCodec entries;
  private final boolean migrated;

  /** Whether the save was made with a journal, be that still kept or not. */
  private final boolean hadJournal;

  /** What lets the next save share the pages of this one. It keeps none of them alive. */
  public record Lineage(Manifest manifest, SaveEncoder encoder) {}

  private LoadedSave(
      Catalog catalog,
      Manifest written,
      Model model,
      IntPredicate wanted,
      @Nullable Paging paging) {
    this.catalog = catalog;
    manifest = catalog.asKept(written);
    hadJournal = written.hasJournal();
    SaveDecoder.Loaded loaded =
        catalog.read(
            manifest,
            (save, decoder) ->
                decoder.load(model, save.modelVersion(), save.tick(), save.seed(), wanted, paging));
    snapshot = loaded.snapshot();
    leftOut = loaded.leftOut();
    migrated = loaded.migrated();
    lineage = new Lineage(manifest, loaded.encoder());
    entries = new JournalCodec(model, manifest.modelVersion());
  }

  /** Loads a save. If a file is at fault, the error offers the newest whole save before it. */
  public static LoadedSave load(
      Catalog catalog, long number, Model model, @Nullable Paging paging) {
    return load(catalog, number, model, ordinal -> true, paging);
  }

  /**
   * Loads only the dimensions of a save whose ordinals are wanted. A save of an earlier version of
   * the model is loaded whole, since its migrations may reach any of them.
   */
  public static LoadedSave load(
      Catalog catalog, long number, Model model, IntPredicate wanted, @Nullable Paging paging) {
    Objects.requireNonNull(model, "model");
    try {
      return new LoadedSave(catalog, catalog.manifestAsWritten(number), model, wanted, paging);
    } catch (SaveException e) {
      if (e.file().isEmpty()) {
        throw e;
      }
      Manifest earlier = wholeBefore(catalog, number);
      String offer =
          earlier == null
              ? "No earlier save is whole. Put the folder back from a copy."
              : offerOf(catalog, earlier);
      throw new SaveException(e.getMessage() + ". " + offer, e.file().get(), earlier, e.getCause());
    }
  }

  private static String offerOf(Catalog catalog, Manifest earlier) {
    long newest = catalog.newest().orElseThrow();
    String setting = "orrery.save.restore = " + earlier.number();
    if (catalog.lastRestoreSetting() == earlier.number()) {
      setting += ", orrery.save.accept-loss = " + newest;
    }
    if (!earlier.hasJournal()) {
      return "The earlier %s is whole; to go back to it, set %s".formatted(earlier, setting);
    }
    return (journalReaches(catalog, earlier, newest)
            ? "The earlier %s is whole, and so is the journal since; to lose nothing, set %s and"
                + " orrery.save.replay = on, for one start"
            : "The earlier %s is whole; to go back to it, set %s, and for one start"
                + " orrery.save.replay = on, for as much as its journal holds")
        .formatted(earlier, setting);
  }

  private static boolean journalReaches(Catalog catalog, Manifest from, long save) {
    try {
      return catalog.verifyJournal(from.number()) >= save;
    } catch (SaveException damagedToo) {
      return false;
    }
  }

  /** The replay of entries of its journal. A null {@code onChange} refuses any difference. */
  public ReplayPlan replayOf(
      Iterator<JournalEntry> journal, @Nullable Consumer<String> onChange, ReplayBacklog events) {
    return new ReplayPlan(journal, manifest.number(), migrated, onChange, events);
  }

  /**
   * The journal that follows the save, which fails to read if it is no longer kept. The caller must
   * close the cursor.
   */
  public Optional<JournalCursor<JournalEntry>> journal() {
    return hadJournal
        ? Optional.of(catalog.journal(manifest.number(), entries::entry))
        : Optional.empty();
  }

  private static @Nullable Manifest wholeBefore(Catalog catalog, long number) {
    for (long earlier : catalog.numbers().headSet(number, false).descendingSet()) {
      try {
        return catalog.verify(earlier);
      } catch (SaveException damagedToo) {
        LoggerFactory.getLogger(LoadedSave.class).warn("{}", damagedToo.getMessage());
      }
    }
    return null;
  }
}
