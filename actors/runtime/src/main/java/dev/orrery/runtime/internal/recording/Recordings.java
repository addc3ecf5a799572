package dev.orrery.runtime.internal.recording;

import dev.orrery.SimulationException;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.scheduler.Closeables;
import dev.orrery.internal.world.TickListener;
import dev.orrery.internal.world.WorldState;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.settings.RecordSettings;
import dev.orrery.runtime.internal.thread.Daemons;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The data files of one simulation.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>No row is dropped. When the queue is full the next tick waits, and a file that cannot be
 *       written stops the simulation.
 *   <li>A save is made only once the rows up to its tick are durable. So a restore need only cut
 *       off the later ones, which the run, or the replay of its journal, then writes again.
 * </ul>
 */
public final class Recordings implements TickListener {
  static final long QUEUE_CELLS = 1 << 20;

  /** What a tick's rows count for at least. */
  private static final long MIN_CELLS = 16;

  private static final Logger LOG = LoggerFactory.getLogger(Recordings.class);

  private final WorldState world;
  private final List<Track> tracks = new ArrayList<>();

  /** It starts its thread with its first task. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Daemons.named("orrery-record"));

  private final AtomicLong queuedCells = new AtomicLong();
  private volatile Runnable wake = () -> {};
  private volatile @Nullable SimulationException failure;
  private volatile boolean failureWasThrown;
  private @Nullable CompletableFuture<Optional<SimulationException>> closed;
  private boolean warned;

  private static final class Track {
    final RecordSettings settings;
    final RowSource sheet;
    final TableFile file;
    boolean isEmpty = true;

    Track(RecordSettings settings, RowSource sheet) {
      this.settings = settings;
      this.sheet = sheet;
      file = TableFile.open(settings.file(), sheet.columns());
    }
  }

  private Recordings(WorldState world) {
    this.world = world;
  }

  /** Opens the files of a world that has yet to start. */
  public static Recordings open(WorldState world, List<RecordSettings> wanted) {
    Recordings recordings = new Recordings(world);
    List<RowSource> sheets = wanted.stream().map(each -> sheetOf(world.model(), each)).toList();
    try {
      for (int i = 0; i < sheets.size(); i++) {
        recordings.tracks.add(new Track(wanted.get(i), sheets.get(i)));
      }
      for (Track track : recordings.tracks) {
        if (world.startup.isNew()) {
          track.file.startAfresh();
        } else {
          goOn(track, world.finishedTick());
        }
      }
    } catch (RuntimeException e) {
      recordings.tracks.forEach(track -> Closeables.quietly(track.file::close));
      throw e;
    }
    if (!wanted.isEmpty()) {
      world.setTickListener(recordings);
    }
    return recordings;
  }

  private static RowSource sheetOf(ModelDef model, RecordSettings settings) {
    return switch (settings.subject()) {
      case WORLD -> new WorldRows(model, settings);
      case DIMENSIONS -> new DimensionRows(model, settings);
      case ENTITIES -> new EntityRows(model, settings);
    };
  }

  private static void goOn(Track track, long tick) {
    long last = track.file.goOnAfter(tick);
    track.isEmpty = last < 0;
    if (last >= 0 && tick - last >= track.settings.everyTicks()) {
      LOG.warn(
          "{} ends at tick {}, and the world goes on from tick {}",
          track.settings.file(),
          last,
          tick);
    }
  }

  /** Says how to ask the clock for a boundary, once it need wait no longer. */
  public void wakeWith(Runnable clock) {
    wake = clock;
  }

  @Override
  public void started() {
    tracks.stream().filter(track -> track.isEmpty).forEach(this::takeIfDue);
  }

  @Override
  public void tickEnded() {
    SimulationException known = failure;
    if (known != null) {
      failureWasThrown = true;
      throw known;
    }
    tracks.forEach(this::takeIfDue);
    // A replay has no boundaries to wait at, and it reads from the disk in any case.
    if (world.startup.isReplaying() && queuedCells.get() >= QUEUE_CELLS) {
      onWriter(() -> {}).join();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure is kept in its field.
  private void takeIfDue(Track track) {
    if (world.finishedTick() % track.settings.everyTicks() != 0) {
      return;
    }
    track.isEmpty = false;
    RowSource.Rows rows = track.sheet.take(world);
    long cells = Math.max(rows.cells(), MIN_CELLS);
    queuedCells.addAndGet(cells);
    onWriter(
        () -> {
          rows.writer().accept(track.file);
          long before = queuedCells.getAndAdd(-cells);
          if (before >= QUEUE_CELLS) {
            wake.run();
          }
          if (before == cells) {
            tracks.forEach(each -> each.file.flush());
          }
        });
  }

  /** Whether the next tick must wait. The clock asks. */
  public boolean isBehind() {
    boolean behind = queuedCells.get() >= QUEUE_CELLS && failure == null;
    if (behind && !warned) {
      warned = true;
      LOG.warn(
          "tick {} waits, as later ones may, for rows to be written to {}; to record less, see"
              + " orrery.record",
          world.finishedTick() + 1,
          tracks.stream().map(track -> track.settings.file()).toList());
    }
    return behind;
  }

  /** Waits until the rows so far are durable, and throws if they cannot be. */
  public void sync() {
    if (!tracks.isEmpty()) {
      onWriter(() -> tracks.forEach(track -> track.file.sync())).join();
    }
    SimulationException known = failure;
    if (known != null) {
      throw new SaveException(
          "a save would leave a gap in a recording: " + known.getMessage(), known);
    }
  }

  /** Writes what is left. The result is a failure that nobody has been told of. */
  public synchronized CompletableFuture<Optional<SimulationException>> close() {
    if (closed == null && tracks.isEmpty()) {
      closed = CompletableFuture.completedFuture(Optional.empty());
    } else if (closed == null) {
      closed =
          onWriter(() -> tracks.forEach(track -> track.file.sync()))
              .thenApply(
                  unused -> {
                    tracks.forEach(track -> Closeables.quietly(track.file::close));
                    return Optional.ofNullable(failureWasThrown ? null : failure);
                  });
    }
    writer.shutdown();
    return closed;
  }

  /**
   * Work is skipped after a failure, and after closing, when only a clock that was given up asks.
   */
  private synchronized CompletableFuture<?> onWriter(Runnable work) {
    return closed != null ? closed : CompletableFuture.runAsync(() -> attempt(work), writer);
  }

  private void attempt(Runnable work) {
    try {
      if (failure == null) {
        work.run();
      }
    } catch (RuntimeException | Error e) {
      failure =
          e instanceof SimulationException own
              ? own
              : new SimulationException("a recording failed: " + e, e);
      wake.run();
    }
  }
}
