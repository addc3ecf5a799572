package dev.orrery.persistence.internal.save;

import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.internal.view.WorldSnapshot;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.encode.Section;
import dev.orrery.persistence.internal.encode.WorldEncoder;
import dev.orrery.persistence.internal.pack.KnownPages;
import dev.orrery.persistence.internal.pack.PackBuffer;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.pack.Shelf;
import dev.orrery.persistence.internal.store.FileName;
import dev.orrery.persistence.internal.value.Blob;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes the saves of one store, one at a time, and holds its lock.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A save shares only packs of the last one that was published, so a failed one leaves nothing
 *       that a later one could count on.
 *   <li>A save uses at least half of each older pack that it shares. So the packs of the kept saves
 *       take about twice what those need, at most.
 *   <li>No number is given out twice.
 * </ul>
 */
public final class SaveWriter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
  private static final int SMALL_PACK_BYTES = 1 << 20;
  private static final int MAX_SMALL_PACKS = 64;

  public final Catalog catalog;
  private final SaveStore store;
  private final Retention retention;
  private final AtomicLong lastNumber;
  private final PackBuffer packBuffer = new PackBuffer();
  private @Nullable Closeable lock;
  private KnownPages known = new KnownPages();
  private Map<FileName, Long> lastPacks = Map.of();

  /** Locks the store. If it cannot be written for now, each save tries again. */
  public SaveWriter(SaveStore store, int keep) {
    this.store = store;
    IOException refusal = null;
    try {
      lock = store.lock();
    } catch (IOException e) {
      refusal = e;
    }
    try {
      catalog = new Catalog(store);
      retention = new Retention(catalog, keep);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    if (refusal != null) {
      LOG.warn(
          "{} cannot be written, so saves will fail until it can: {}", store, refusal.toString());
    }
    lastNumber =
        new AtomicLong(catalog.files.keySet().stream().mapToLong(FileName::number).max().orElse(0));
  }

  /** For a journal, whose files do not wait for a save to take the lock. */
  public void insistOnLock() {
    try {
      requireLock();
    } catch (IOException e) {
      throw new SaveException("the journal cannot start in " + store + ": " + e, e);
    }
  }

  /** Lets the next save share the pages of one that was loaded, if that is still in the store. */
  public void goOnFrom(Restored.Lineage loaded) {
    if (retention.holds(loaded.manifest())) {
      known = loaded.pages();
      lastPacks = loaded.manifest().sizes();
    }
  }

  /** The number for a save whose snapshot is being taken. Any thread may ask. */
  public long nextNumber() {
    return lastNumber.incrementAndGet();
  }

  /**
   * Writes all of a save but its last step.
   *
   * @param journal is asked, once the pages are written, whether a journal goes on from this save
   */
  public Staged stage(Snapshot snapshot, long number, BooleanSupplier journal) {
    retention.noteFile(FileName.journal(number));
    SaveStore.Update update = null;
    try {
      requireLock();
      update = store.begin(FileName.manifest(number).toString());
      Manifest manifest = write((WorldSnapshot) snapshot, number, update, journal);
      manifest.files().keySet().forEach(retention::noteFile);
      retention.noteFile(FileName.manifest(number));
      List<FileName> obsolete = retention.obsoleteAfter(manifest);
      update.stage(
          ManifestJson.write(manifest), obsolete.stream().map(FileName::toString).toList());
      return new Staged(update, manifest, obsolete);
    } catch (Throwable thrown) {
      throw abort(update, snapshot.tick(), thrown);
    }
  }

  /** A save that waits for its commit. */
  public final class Staged {
    private final SaveStore.Update update;
    private final Manifest manifest;
    private final List<FileName> obsolete;
    private boolean committed;
    private @Nullable Throwable failure;

    private Staged(SaveStore.Update update, Manifest manifest, List<FileName> obsolete) {
      this.update = update;
      this.manifest = manifest;
      this.obsolete = obsolete;
    }

    /** Commits, unless another thread has. A failure is kept for {@link #publish}. */
    public synchronized void commit() {
      try {
        if (!committed) {
          committed = true;
          update.commit();
        }
      } catch (Throwable thrown) {
        failure = thrown;
      }
    }

    /** Makes the save durable. It commits first, if nobody has. */
    public SaveInfo publish() {
      commit();
      try {
        if (failure != null) {
          throw failure;
        }
        update.publish();
      } catch (Throwable thrown) {
        throw abort(update, manifest.tick(), thrown);
      }
      lastPacks = manifest.sizes();
      retention.published(manifest, obsolete);
      return manifest;
    }
  }

  @Override
  public void close() {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      LOG.warn("the lock on {} did not close", store, e);
    }
    lock = null;
  }

  private void requireLock() throws IOException {
    if (lock == null) {
      lock = store.lock();
      try {
        if (!new Catalog(store).files.equals(catalog.files)) {
          throw new IOException("another has changed its saves while it could not be locked");
        }
      } catch (IOException | RuntimeException e) {
        close();
        throw e;
      }
    }
  }

  private Manifest write(
      WorldSnapshot snapshot, long number, SaveStore.Update update, BooleanSupplier journal)
      throws IOException {
    Set<FileName> shareable = new HashSet<>();
    for (Map.Entry<FileName, Long> pack : lastPacks.entrySet()) {
      if (update.isIntact(pack.getKey().toString(), pack.getValue())) {
        shareable.add(pack.getKey());
      }
    }
    PackWriter packs = new PackWriter(update, number, packBuffer);
    Shelf shelf;
    Map<Section, Blob> sections;
    // Only once all is placed is it known which packs to leave. A second pass moves their pages.
    do {
      shelf = new Shelf(known, packs, shareable);
      sections = WorldEncoder.encode(snapshot.state, shelf);
    } while (shareable.removeAll(worthLeaving(shelf.usage())));
    shelf.close();
    Map<FileName, Long> usage = shelf.usage();
    NavigableMap<FileName, Manifest.Use> files = new TreeMap<>();
    packs
        .finish()
        .forEach(
            (file, bytes) ->
                files.put(file, new Manifest.Use(bytes, usage.getOrDefault(file, 0L))));
    usage.forEach(
        (file, used) ->
            files.computeIfAbsent(
                file, old -> new Manifest.Use(Objects.requireNonNull(lastPacks.get(old)), used)));
    return new Manifest(
        number,
        Instant.now(),
        snapshot.tick(),
        snapshot.seed(),
        snapshot.state.shared().model().saves().versions().current(),
        snapshot.state.dimensions().size(),
        snapshot.count(Query.EVERYTHING),
        journal.getAsBoolean(),
        sections,
        files);
  }

  /** The older packs that are mostly unused, and all small ones once there are many. */
  private Set<FileName> worthLeaving(Map<FileName, Long> usage) {
    Set<FileName> wasteful = new HashSet<>();
    Set<FileName> small = new HashSet<>();
    lastPacks.forEach(
        (file, bytes) -> {
          Long used = usage.get(file);
          if (used != null && 2 * used < bytes) {
            wasteful.add(file);
          } else if (used != null && bytes < SMALL_PACK_BYTES) {
            small.add(file);
          }
        });
    wasteful.addAll(small.size() > MAX_SMALL_PACKS ? small : Set.of());
    return wasteful;
  }

  private SaveException abort(SaveStore.@Nullable Update update, long tick, Throwable thrown) {
    Throwable cause = thrown instanceof UncheckedIOException wrapper ? wrapper.getCause() : thrown;
    SaveException failure =
        new SaveException(
            "the save of tick %s to %s failed: %s".formatted(tick, store, cause), cause);
    try {
      if (update != null) {
        update.abort();
      }
    } catch (IOException | RuntimeException e) {
      failure.addSuppressed(e);
    }
    return failure;
  }
}
