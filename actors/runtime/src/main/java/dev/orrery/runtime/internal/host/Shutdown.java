package dev.orrery.runtime.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.persistence.SaveException;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.thread.Waiting;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Closes one simulation in this JVM. The stop hooks have {@code orrery.close-timeout}, and the last
 * saves {@code orrery.save.close-timeout} on top of that.
 */
final class Shutdown {
  /** Completes when the clock and the last save have ended, or have been given up. */
  final CompletableFuture<Boolean> saved = new CompletableFuture<>();

  private final SimulationHandle handle;

  private final Duration timeout;
  private final SaveSettings saves;
  private final LongConsumer afterwards;
  private final CompletableFuture<Optional<SimulationException>> stopFailure =
      new CompletableFuture<>();
  private final AtomicReference<@Nullable Long> deadlineNanos = new AtomicReference<>();
  private volatile long nanosInSaves;

  /** {@code afterwards} lets go of what the simulation had of its runtime, by a deadline. */
  Shutdown(SimulationHandle handle, LongConsumer afterwards) {
    this.handle = handle;

    this.afterwards = afterwards;
    timeout = handle.settings.closeTimeout();
    saves = handle.settings.saves();
  }

  /** Asks the clock to close, if nobody has yet, and gives the deadline. Saves put that off. */
  long begin() {
    if (deadlineNanos.compareAndSet(null, System.nanoTime() + timeout.toNanos())) {
      handle.tell(new TickClock.Close(stopFailure));
    }
    return Objects.requireNonNull(deadlineNanos.get()) + nanosInSaves;
  }

  long nanosInSaves() {
    return nanosInSaves;
  }

  /** Waits for the stop hooks and the last saves, and gives what went wrong. */
  List<SimulationException> finish() {
    ClockStatus status = handle.progress();
    long firstDeadlineNanos = begin();
    boolean inTime = Waiting.until(firstDeadlineNanos, status.ended);
    if (!inTime) {
      // A store's slow commit is no stuck hook, and must not cost the final save.
      nanosInSaves = commitNanosAfter(firstDeadlineNanos - timeout.toNanos());
      inTime = Waiting.until(begin(), status.ended);
    }
    SimulationException own =
        inTime ? stopFailure.getNow(Optional.empty()).orElse(null) : abandon();
    if (own != null) {
      status.fail(own);
    }
    long commitNanos = nanosInSaves;
    long savesFromNanos = System.nanoTime();
    SimulationException unsaved = finishSaves(savesFromNanos + saves.closeTimeout().toNanos());
    nanosInSaves = commitNanos + System.nanoTime() - savesFromNanos;
    saved.complete(true);
    afterwards.accept(begin());
    return Stream.of(own, unsaved).filter(Objects::nonNull).toList();
  }

  /** Waits for a commit that has the clock, and says how long after a moment the last one ended. */
  private long commitNanosAfter(long nanos) {
    CompletableFuture<Long> commit = handle.saver().lastCommit().orElse(null);
    return commit != null && Waiting.until(nanos + saves.closeTimeout().toNanos(), commit)
        ? Math.max(0, commit.join() - nanos)
        : 0;
  }

  /** Waits for the pending save and the final one, and says what went wrong. */
  private @Nullable SimulationException finishSaves(long untilNanos) {
    CompletableFuture<Optional<SimulationException>> finished = handle.saver().finish();
    if (!Waiting.until(untilNanos, finished)) {
      return new SaveException(
          (saves.store().isPresent()
                  ? "gave up waiting for the last save after %s ms (orrery.save.close-timeout); the"
                      + " store stays locked until it ends"
                  : "gave up waiting for a recording's last rows after %s ms"
                      + " (orrery.save.close-timeout)")
              .formatted(saves.closeTimeout().toMillis()),
          null);
    }
    Waiting.until(
        untilNanos,
        CompletableFuture.allOf(handle.saver().completing().toArray(CompletableFuture<?>[]::new)));
    return finished.join().orElse(null);
  }

  private SimulationException abandon() {
    String culprits =
        Stream.concat(
                Stream.concat(
                        handle.watchdog.hooksRunningAfter(Duration.ZERO).stream(),
                        handle.shards().reportedStalls().stream())
                    .map(Stall::toString),
                handle.shards().unreportedFailures())
            .collect(Collectors.joining("\n"));
    SimulationException gaveUp =
        new SimulationException(
            "gave up closing after %s ms (orrery.close-timeout): %s"
                .formatted(
                    timeout.toMillis(),
                    culprits.isEmpty()
                        ? "a condition, a store's commit, or another simulation's hook, holds the"
                            + " threads"
                        : culprits),
            null);
    // First, so that the callers hear of this and not of what the interrupt makes a hook throw.
    handle.abort(gaveUp);
    handle.watchdog.interruptHooks();
    return gaveUp;
  }
}
