package dev.orrery.persistence.internal.save;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.world.OfflineWorld;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import dev.orrery.persistence.internal.pack.SwapFile;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * The saves of one store, read and written on the caller's thread. Each read looks at the store
 * afresh. The lock lets any thread use it, though the writer serves one at a time.
 */
public final class StoredSaves implements Saves {
  private final SaveStore store;
  private final KeepPolicy keep;
  private @Nullable SaveWriter writer;
  private LoadedSave.@Nullable Lineage lastLoaded;

  public StoredSaves(SaveStore store, KeepPolicy keep) {
    this.store = Objects.requireNonNull(store, "store");
    this.keep = keep;
  }

  @Override
  public List<Long> numbers() {
    return List.copyOf(new Catalog(store).numbers());
  }

  @Override
  public SaveInfo info(long number) {
    return new Catalog(store).manifest(number);
  }

  @Override
  public void verify(long number) {
    Catalog catalog = new Catalog(store);
    Manifest manifest = catalog.verify(number);
    catalog.eventsOf(manifest);
    if (manifest.hasJournal()) {
      catalog.verifyJournal(number);
    }
  }

  @Override
  public void export(long number, Writer out) {
    ExportWriter.export(new Catalog(store), number, Objects.requireNonNull(out, "out"));
  }

  @Override
  public Optional<Snapshot> loadNewest(Model model) {
    Catalog catalog = new Catalog(store);
    return catalog.newest().map(number -> replay(restore(catalog, number, model), Long.MAX_VALUE));
  }

  @Override
  public Snapshot load(Model model, long number) {
    return restore(new Catalog(store), number, model).snapshot;
  }

  @Override
  public Snapshot replay(Model model, long number, long lastTick) {
    return replay(restore(new Catalog(store), number, model), lastTick);
  }

  @Override
  public synchronized SaveInfo write(Snapshot snapshot) {
    Objects.requireNonNull(snapshot, "snapshot");
    if (writer == null) {
      writer = new SaveWriter(store, keep);
    }
    if (lastLoaded != null) {
      writer.continueFrom(lastLoaded);
      lastLoaded = null;
    }
    // What a simulation has left for the next one outlasts a tool's save.
    Manifest.Notes left =
        writer.catalog.newestReadable().map(Manifest::notes).orElse(Manifest.Notes.NONE);
    Manifest.Notes notes = new Manifest.Notes(false, 0, left.restoreSetting(), left.events());
    return writer
        .stage(SaveCapture.whole(snapshot), writer.nextNumber(), notes, () -> false)
        .publish();
  }

  @Override
  public synchronized void close() {
    if (writer != null) {
      writer.close();
    }
    writer = null;
  }

  private synchronized LoadedSave restore(Catalog catalog, long number, Model model) {
    LoadedSave restored = LoadedSave.load(catalog, number, model, SwapFile.paging(model));
    lastLoaded = restored.lineage;
    return restored;
  }

  private static Snapshot replay(LoadedSave restored, long lastTick) {
    JournalCursor<JournalEntry> journal = restored.journal().orElse(null);
    if (journal == null) {
      return restored.snapshot;
    }
    try (journal) {
      Iterator<JournalEntry> wanted =
          StreamSupport.stream(
                  Spliterators.spliteratorUnknownSize(journal, Spliterator.ORDERED), false)
              .takeWhile(
                  entry ->
                      !(entry instanceof JournalEntry.Ticked ticked && ticked.tick() > lastTick))
              .iterator();
      return OfflineWorld.replay(
          restored.snapshot, restored.replayOf(wanted, null, ReplayBacklog.NONE));
    }
  }
}
