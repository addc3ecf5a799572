package dev.orrery.persistence.internal.save;

import dev.orrery.Snapshot;
import dev.orrery.internal.codec.SaveEncoder;
import dev.orrery.internal.codec.SaveEncoder.Listing;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.pack.PackWriter;
import dev.orrery.persistence.internal.store.FileName;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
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
 *   <li>No number is given out twice.
 * </ul>
 */
public final class SaveWriter implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(SaveWriter.class);
  public final Catalog catalog;
  public final SaveStore store;
  private final Retention retention;
  private final AtomicLong lastNumber;
  private final PagePacker packer = new PagePacker();
  private @Nullable Closeable lock;

  /** Locks the store. If it cannot be written for now, each save tries again. */
  public SaveWriter(SaveStore store, KeepPolicy keep) {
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

  /** Takes the store's lock now, or throws. A journal cannot wait for a save to take it. */
  public void lockNow() {
    try {
      requireLock();
    } catch (IOException e) {
      throw new SaveException("the journal cannot start in " + store + ": " + e, e);
    }
  }

  /** Lets the next save share the pages of one that was loaded, if that is still in the store. */
  public void continueFrom(LoadedSave.Lineage loaded) {
    if (retention.holds(loaded.manifest())) {
      packer.continueFrom(loaded);
    }
  }

  /** The number that the next save will have. It tells this writer from all before it. */
  public long peekNumber() {
    return lastNumber.get() + 1;
  }

  /** Has a file deleted once no save needs it. Any thread may call it. */
  public void noteFile(FileName file) {
    retention.noteFile(file);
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
  public Staged stage(
      SaveCapture capture, long number, Manifest.Notes notes, BooleanSupplier journal) {
    Snapshot snapshot = capture.snapshot();
    SaveCapture.Others others = capture.others();
    retention.noteFile(FileName.journal(number));
    retention.noteFile(FileName.acknowledged(number));
    SaveStore.Update update = null;
    try {
      requireLock();
      update = store.begin(FileName.manifest(number).toString());
      List<SaveShare> shares = others.write(number);
      List<Listing> listed = shares.stream().flatMap(share -> share.dimensions().stream()).toList();
      PagePacker.Packed own =
          packer.pack(
              update::isIntact,
              update::write,
              number,
              new PackWriter.Turn(0, others.count() + 1),
              (encoder, frames) -> encoder.encode(snapshot, listed, frames));
      Manifest manifest = manifestOf(snapshot, number, own, shares, journal.getAsBoolean(), notes);
      manifest.files().keySet().forEach(retention::noteFile);
      retention.noteFile(FileName.manifest(number));
      List<FileName> obsolete = retention.obsoleteAfter(manifest);
      update.stage(
          ManifestJson.write(manifest), obsolete.stream().map(FileName::toString).toList());
      return new Staged(
          update,
          manifest,
          obsolete,
          () -> {
            packer.published(own.files());
            others.published(number);
          });
    } catch (Throwable thrown) {
      throw abort(update, snapshot.tick(), thrown);
    }
  }

  /** A save that waits for its commit. */
  public final class Staged {
    private final SaveStore.Update update;
    private final Manifest manifest;
    private final List<FileName> obsolete;
    private final Runnable onPublished;
    private boolean committed;
    private @Nullable Throwable failure;

    private Staged(
        SaveStore.Update update, Manifest manifest, List<FileName> obsolete, Runnable onPublished) {
      this.onPublished = onPublished;
      this.update = update;
      this.manifest = manifest;
      this.obsolete = obsolete;
    }

    /**
     * Commits, unless another thread has: the clock and a closing thread may race, hence the lock.
     * A failure is kept for {@link #publish}.
     */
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
      onPublished.run();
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

  private static Manifest manifestOf(
      Snapshot snapshot,
      long number,
      PagePacker.Packed own,
      List<SaveShare> shares,
      boolean hasJournal,
      Manifest.Notes notes) {
    NavigableMap<FileName, Manifest.Use> files = new TreeMap<>(own.files());
    shares.forEach(share -> share.packs().forEach(pack -> files.put(pack.file(), pack.use())));
    return new Manifest(
        number,
        Instant.now(),
        snapshot.tick(),
        snapshot.seed(),
        SaveEncoder.modelVersionOf(snapshot),
        own.encoded().dimensions().size(),
        own.encoded().entities() + shares.stream().mapToLong(SaveShare::entities).sum(),
        hasJournal,
        own.encoded().sections(),
        files,
        notes);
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
