package dev.orrery.persistence.internal.journal;

import dev.orrery.Event;
import dev.orrery.Listener;
import dev.orrery.internal.codec.JournalCodec;
import dev.orrery.internal.codec.SaveDecoder.MismatchException;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.internal.store.Closeables;
import dev.orrery.persistence.internal.store.FileName;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The events of replays, in files of the store. Each save lists the files until the listeners have
 * had them, so that they outlast another crash.
 */
public final class ReplayedEvents implements ReplayBacklog {
  private static final Logger LOG = LoggerFactory.getLogger(ReplayedEvents.class);

  /** About how many cells of events are in memory at once: 1 MiB. */
  private static final long BATCH_CELLS = 1 << 17;

  private final SaveStore store;
  private final ModelDef model;
  private long run;
  private final Consumer<FileName> onCreated;
  private final List<EventFile> files;
  private volatile @Nullable CompletableFuture<?> delivered;

  // The file that is being written.
  private final List<Event<Record>> batch = new ArrayList<>();
  private SaveStore.@Nullable Log log;
  private long cells;
  private long bytes;
  private long count;
  private long firstTick;
  private long lastTick;

  /** The files of earlier runs come first, and then one with that run's number. */
  public ReplayedEvents(
      SaveStore store,
      ModelDef model,
      long run,
      List<EventFile> earlier,
      Consumer<FileName> onCreated) {
    this.store = store;
    this.model = model;
    this.run = run;
    this.onCreated = onCreated;
    files = new CopyOnWriteArrayList<>(earlier);
  }

  /** Has the events of one more replay go to a file with that number. No listener has had those. */
  public ReplayBacklog next(long number) {
    files.retainAll(undelivered());
    delivered = null;
    run = number;
    bytes = 0;
    count = 0;
    return this;
  }

  @Override
  public long run() {
    return run;
  }

  @Override
  public void add(Event<Record> event) {
    if (cells >= BATCH_CELLS) {
      write(false);
    }
    firstTick = count++ == 0 ? event.tick() : firstTick;
    lastTick = event.tick();
    batch.add(event);
    cells += JournalCodec.weigh(event, BATCH_CELLS);
  }

  @Override
  public void seal() {
    if (count > 0) {
      write(true);
      close();
      int version = model.version();
      files.add(new EventFile(run, bytes, version, count, firstTick, lastTick));
    }
  }

  @Override
  public boolean isEmpty() {
    return files.isEmpty();
  }

  @Override
  public void read(Consumer<Event<Record>> events, Consumer<Listener.Gap> gaps) {
    for (EventFile file : files) {
      long[] left = {file.events(), file.firstTick()};
      try {
        JournalCodec decoder = new JournalCodec(model, file.modelVersion());
        file.read(
            store,
            plain -> {
              left[1] = plain.whole("tick");
              try {
                decoder.event(plain).ifPresent(events);
              } catch (MismatchException unknownToThisBuild) {
                gaps.accept(new Listener.Gap(1, left[1], left[1]));
              }
              left[0]--;
            });
      } catch (RuntimeException e) {
        LOG.error("the replayed events in {} of {} cannot be read", file.name(), store, e);
        gaps.accept(new Listener.Gap(left[0], left[1], file.lastTick()));
      }
    }
  }

  @Override
  public void handedOut(CompletableFuture<?> done) {
    delivered = done;
  }

  /** Completes once the listeners have had the events, or at once if none is getting them. */
  public CompletableFuture<?> whenDelivered() {
    return Objects.requireNonNullElse(delivered, CompletableFuture.completedFuture(true));
  }

  /** The files that a save must keep. */
  public List<EventFile> undelivered() {
    CompletableFuture<?> done = delivered;
    return done != null && done.isDone() ? List.of() : List.copyOf(files);
  }

  /** Closes the file, if a replay was cut short. */
  public void close() {
    SaveStore.Log open = log;
    log = null;
    Closeables.closeQuietly(open);
  }

  private void write(boolean durably) {
    ByteBuffer wrapped =
        JournalBatches.wrap(JournalCodec.encode(batch.iterator(), Integer.MAX_VALUE), bytes);
    int size = wrapped.limit();
    batch.clear();
    cells = 0;
    try {
      if (log == null) {
        onCreated.accept(FileName.events(run));
        log = store.createLog(FileName.events(run).toString());
      }
      if (durably) {
        log.append(wrapped);
      } else {
        log.write(wrapped);
      }
    } catch (IOException e) {
      throw new SaveException(
          "the events of the replay cannot be kept in %s: %s. Nothing is lost; start again once it can be written"
              .formatted(store, e),
          e);
    }
    bytes += size;
  }
}
