package dev.orrery.runtime.internal.recording;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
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
 * The data files of one simulation. They have a thread of their own, since a disk may block and no
 * tick may. The lock keeps a clock that was given up from queueing work after the close.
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
public final class Recordings implements WorldState.TickListener {
  static final long QUEUE_CELLS = 1 << 20;

  /** What a tick's rows count for at least. */
  private static final long MIN_CELLS = 16;

  private static final Logger LOG = LoggerFactory.getLogger(Recordings.class);

  private final WorldState world;
  private final List<OpenFile> files = new ArrayList<>();

  /** The executor starts its thread with its first task. */
  private final ExecutorService writer =
      Executors.newSingleThreadExecutor(Daemons.named("orrery-record"));

  private final AtomicLong queuedCells = new AtomicLong();
  private volatile Runnable wake = () -> {};
  private volatile @Nullable SimulationException failure;
  private volatile boolean failureWasThrown;
  private @Nullable CompletableFuture<Optional<SimulationException>> closed;
  private boolean warned;

  private static final class OpenFile {
    final RecordSettings settings;
    final RowSource source;
    final TableFile file;
    boolean isEmpty = true;

    OpenFile(RecordSettings settings, RowSource source) {
      this.settings = settings;
      this.source = source;
      file = TableFile.open(settings.file(), source.columns.names());
    }
  }

  private Recordings(WorldState world) {
    this.world = world;
  }

  /** Opens the files of a world that has yet to start. */
  public static Recordings open(WorldState world, List<RecordSettings> wanted) {
    Recordings recordings = new Recordings(world);
    List<RowSource> sources =
        wanted.stream().map(each -> RowSource.of(world.model(), each)).toList();
    try {
      for (int i = 0; i < sources.size(); i++) {
        recordings.files.add(new OpenFile(wanted.get(i), sources.get(i)));
      }
      for (OpenFile open : recordings.files) {
        if (world.isNew()) {
          open.file.startAfresh();
        } else {
          resume(open, world.finishedTick());
        }
      }
    } catch (RuntimeException e) {
      recordings.files.forEach(open -> Failures.closeQuietly(open.file::close));
      throw e;
    }
    if (!wanted.isEmpty()) {
      world.setTickListener(recordings);
    }
    return recordings;
  }

  private static void resume(OpenFile open, long tick) {
    long last = open.file.resumeAfter(tick);
    open.isEmpty = last < 0;
    if (last >= 0 && tick - last >= open.settings.everyTicks()) {
      LOG.warn(
          "{} ends at tick {}, and the world goes on from tick {}",
          open.settings.file(),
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
    files.stream().filter(open -> open.isEmpty).forEach(this::takeIfDue);
  }

  @Override
  public void tickEnded() {
    SimulationException known = failure;
    if (known != null) {
      failureWasThrown = true;
      throw known;
    }
    files.forEach(this::takeIfDue);
    // A replay has no boundaries to wait at, and it reads from the disk in any case.
    if (world.isReplaying() && queuedCells.get() >= QUEUE_CELLS) {
      onWriter(() -> {}).join();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure is kept in its field.
  private void takeIfDue(OpenFile open) {
    if (world.finishedTick() % open.settings.everyTicks() != 0) {
      return;
    }
    open.isEmpty = false;
    RowSource.Rows rows = open.source.take(world);
    long cells = Math.max(rows.cells(), MIN_CELLS);
    queuedCells.addAndGet(cells);
    onWriter(
        () -> {
          rows.writer().accept(open.file);
          long before = queuedCells.getAndAdd(-cells);
          if (before >= QUEUE_CELLS) {
            wake.run();
          }
          if (before == cells) {
            files.forEach(each -> each.file.flush());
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
          files.stream().map(open -> open.settings.file()).toList());
    }
    return behind;
  }

  /** Waits until the rows so far are durable, and throws if they cannot be. */
  public void sync() {
    if (!files.isEmpty()) {
      onWriter(() -> files.forEach(open -> open.file.sync())).join();
    }
    SimulationException known = failure;
    if (known != null) {
      throw new SaveException(
          "a save would leave a gap in a recording: " + known.getMessage(), known);
    }
  }

  /** Writes what is left. The result is a failure that has not been thrown yet. */
  public synchronized CompletableFuture<Optional<SimulationException>> close() {
    if (closed == null && files.isEmpty()) {
      closed = CompletableFuture.completedFuture(Optional.empty());
    } else if (closed == null) {
      closed =
          onWriter(() -> files.forEach(open -> open.file.sync()))
              .thenApply(
                  unused -> {
                    files.forEach(open -> Failures.closeQuietly(open.file::close));
                    return Optional.ofNullable(failureWasThrown ? null : failure);
                  });
    }
    writer.shutdown();
    return closed;
  }

  /**
   * Queues work for the writing thread. It is skipped after a failure, and after closing, when only
   * a clock that was given up asks.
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
