package dev.orrery.inspector.internal.sample;

import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Something read from the world at a boundary, and kept.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One read at most waits for the clock, however many clients ask.
 *   <li>While the world ticks, reads cost it no more than a fixed share of its time.
 *   <li>Nobody waits for a world that is stuck. They get what was last read.
 * </ul>
 */
public final class Sample<T> {
  private static final Duration PATIENCE = Duration.ofSeconds(1);
  private static final long SLICE_MILLIS = 10;
  private static final long FIRST_READ_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A tick that has taken this long is not waited for, and a rest this long is a pause. */
  private static final long A_WHILE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A slow copy, with the collector's part. The tick after a snapshot copies what it writes. */
  private static final double COPIED_BYTES_A_NANO = 2;

  private final SimulationHandle handle;
  private final double share;
  private final Reader<T> reader;

  private CompletableFuture<?> pending = CompletableFuture.completedFuture(null);
  private volatile @Nullable Kept<T> kept;
  private volatile long pausedAtTick = -1;

  /** Runs on the clock, or in {@link #finish}. */
  public interface Reader<T> {
    Taken<T> read(WorldState world, @Nullable T last);
  }

  /** What was read, and the bytes that the world may have to copy for that. */
  public record Taken<T>(T value, long sharedBytes) {}

  private record Kept<T>(T value, long changes, long readNanos, long affordableAtNanos) {}

  /** {@code share} is the part of the clock's time that it may take. */
  public Sample(SimulationHandle handle, double share, Reader<T> reader) {
    this.handle = handle;
    this.share = share;
    this.reader = reader;
  }

  /** Asks for a new read if one is affordable, and does not wait. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void renew() {
    if (isAffordable() || isPaused()) {
      ask();
    }
  }

  /** The newest value that can be had soon. There is none before the world's first boundary. */
  public Optional<T> fresh() {
    return freshIf(isAffordable());
  }

  /** The newest value of a paused world. A world that ticks is read only the first time. */
  public Optional<T> freshIfPaused() {
    return freshIf(kept == null);
  }

  /** Reads a world whose clock has ended, on the thread that is closing it. */
  public void finish() {
    take(handle.world());
  }

  /** The response to a client while nothing has been read. */
  public static Rejection notYet() {
    return new Rejection(
        503,
        "there is no snapshot yet: the world has not reached a boundary since one was asked for");
  }

  private Optional<T> freshIf(boolean isDue) {
    try {
      if (isDue || isPaused() || staysPaused()) {
        await(ask());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Optional.ofNullable(kept).map(Kept::value);
  }

  private boolean isAffordable() {
    Kept<T> last = kept;
    return last == null || System.nanoTime() - last.affordableAtNanos >= 0;
  }

  private boolean isPaused() {
    return restsAt(pausedAtTick);
  }

  private boolean restsAt(long tick) {
    return !handle.progress().isRunning() && handle.progress().figures().tick() == tick;
  }

  /** A host that steps the world from a loop of its own never calls it running. */
  private boolean staysPaused() throws InterruptedException {
    long tick = handle.progress().figures().tick();
    long untilNanos = System.nanoTime() + A_WHILE_NANOS;
    while (restsAt(tick) && handle.busyNanos() < A_WHILE_NANOS) {
      if (System.nanoTime() - untilNanos >= 0) {
        pausedAtTick = tick;
        return true;
      }
      Thread.sleep(SLICE_MILLIS);
    }
    return false;
  }

  /** The lock keeps the threads of several clients from asking at once. */
  private synchronized CompletableFuture<?> ask() {
    if (pending.isDone()) {
      pending = handle.atBoundary(this::take);
    }
    return pending;
  }

  private boolean take(WorldState world) {
    Kept<T> last = kept;
    if (last == null || last.changes != world.changes()) {
      long startNanos = System.nanoTime();
      Taken<T> taken = reader.read(world, last == null ? null : last.value);
      long readNanos = System.nanoTime() - startNanos;
      // One read that met the collector, or loaded classes, must not put the next off for long.
      long usualNanos = Math.min(readNanos, last == null ? FIRST_READ_NANOS : last.readNanos);
      double costNanos = usualNanos + taken.sharedBytes / COPIED_BYTES_A_NANO;
      kept =
          new Kept<>(
              taken.value, world.changes(), readNanos, startNanos + (long) (costNanos / share));
    }
    return true;
  }

  private void await(CompletableFuture<?> read) {
    try {
      handle.await(
          read,
          PATIENCE,
          () -> handle.busyNanos() < (kept == null ? PATIENCE.toNanos() : A_WHILE_NANOS));
    } catch (ExecutionException e) {
      throw new IllegalStateException("the world could not be read", e.getCause());
    }
  }
}
