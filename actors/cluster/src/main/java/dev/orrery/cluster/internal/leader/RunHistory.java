package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.SaveSummary;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.host.Watchdog;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the figures of one term into those of the whole run, in which no tick counts twice. The
 * clock, the save thread and the responses all use it, under its lock.
 */
final class RunHistory {
  /** Each message to a host repeats them. */
  private static final int MAX_CHANGES = 20;

  private final long term;
  private final RecoveredRun past;
  private final long recoveries;

  private volatile Teleports.Counts trafficBefore = Teleports.Counts.NONE;
  private @Nullable RunMetadata metadata;
  private long serial;
  private long lastTried;
  private long lastPublished;

  /** What a host is told of the running, until the clock has caught up with the run. */
  private volatile boolean catchingUp = true;

  /** Set while the clock is handed over, which cuts short saves that the next one will make. */
  volatile boolean handingOver;

  /**
   * The failure when closing began, if it has. What goes wrong from then on is for the one who
   * closes.
   */
  private @Nullable SimulationException beforeClosing;

  private boolean closing;

  RunHistory(long term, RecoveredRun past) {
    this.term = term;
    this.past = past;
    recoveries =
        past.metadata == null ? 0 : past.metadata.recoveries() + (past.handover == null ? 1 : 0);
    if (past.metadata != null) {
      metadata = past.metadata.with(recoveries, past.metadata.saves());
    }
  }

  /** Whether the term has started from the final save, so that all that is left is to say so. */
  boolean wasClosed() {
    return past.wasClosed();
  }

  long recoveries() {
    return recoveries;
  }

  /** Says how many teleports the run had made when it was where this term starts. */
  void startFrom(Teleports.Counts traffic) {
    trafficBefore = traffic;
  }

  synchronized void closingAfter(@Nullable SimulationException failure) {
    closing = true;
    beforeClosing = failure;
  }

  void caughtUp() {
    catchingUp = false;
  }

  Teleports.Counts trafficOf(Teleports.Counts inTerm) {
    return trafficBefore.plus(inTerm);
  }

  /** A run's first term makes it, once its start is over. */
  synchronized RunMetadata metadata(SimulationHandle handle) {
    if (metadata == null) {
      ClockStatus.Figures figures = handle.progress().figures();
      metadata =
          new RunMetadata(
              figures.tick() - figures.ticks(),
              handle.saves().restored().map(SaveSummary::of).orElse(null),
              0,
              List.of());
    }
    return metadata;
  }

  /** Sends the metadata under the lock, so that it cannot come after that of a later save. */
  synchronized <R> CompletableFuture<R> sendMetadata(
      SimulationHandle handle, Function<RunMetadata, CompletableFuture<R>> send) {
    return send.apply(metadata(handle));
  }

  synchronized void forgetSavesBefore(long published) {
    lastPublished = published;
    if (metadata != null) {
      metadata =
          metadata.with(
              recoveries,
              metadata.saves().stream().filter(save -> save.number() >= published).toList());
    }
  }

  /**
   * The metadata with a save that is about to be written. It takes the place of any that has
   * failed, which the store has removed by now.
   */
  synchronized RunMetadata withSave(SimulationHandle handle, RunMetadata.SavePoint save) {
    RunMetadata before = metadata(handle);
    metadata =
        before.with(
            recoveries,
            Stream.concat(
                    before.saves().stream()
                        .filter(
                            each -> each.number() != lastTried || each.number() == lastPublished),
                    Stream.of(save))
                .toList());
    lastTried = save.number();
    return metadata;
  }

  synchronized RunStatus status(SimulationHandle handle) {
    ClockStatus progress = handle.progress();
    ClockStatus.Figures own = progress.figures();
    RunStatus earlier = past.status;
    RunMetadata run = metadata(handle);
    ClockStatus.Figures figures =
        new ClockStatus.Figures(
            own.tick(),
            own.tick() - run.firstTick(),
            own.skippedTicks() + (earlier == null ? 0 : earlier.figures().skippedTicks()),
            trafficOf(own.traffic()),
            own.lastTickTime());
    boolean isRunning = catchingUp ? earlier != null && earlier.isRunning() : progress.isRunning();
    SimulationException failure = closing ? beforeClosing : progress.failure();
    return new RunStatus(
        term,
        ++serial,
        figures,
        isRunning,
        failure instanceof TermEndedException ? null : failure,
        saving(handle, run),
        handle.stalls().stream().map(Watchdog.Sighting.class::cast).toList());
  }

  private RunStatus.Saving saving(SimulationHandle handle, RunMetadata run) {
    SaveStats own = handle.saves();
    RunStatus.Saving earlier = past.status == null ? RunStatus.Saving.NONE : past.status.saves();
    return new RunStatus.Saving(
        run.origin(),
        own.last().map(SaveSummary::of).orElse(earlier.newest()),
        handingOver ? null : own.failure().orElse(null),
        earlier.completed() + own.completed(),
        earlier.failed() + (handingOver ? 0 : own.failed()),
        Math.max(earlier.longestPauseNanos(), own.longestPause().toNanos()),
        handle.isSaving(),
        past.status == null
            ? own.replayChanges().stream().limit(MAX_CHANGES).toList()
            : earlier.changes());
  }
}
