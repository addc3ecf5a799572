package dev.orrery.cluster.internal.protocol;

import dev.orrery.SimulationException;
import dev.orrery.internal.failure.Failures;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.Watchdog;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a host can ask of a simulation with no waiting. It counts from the start of the run.
 *
 * @param serial grows with each status of a term
 */
public record RunStatus(
    long term,
    long serial,
    ClockStatus.Figures figures,
    boolean isRunning,
    @Nullable Throwable failure,
    Saving saves,
    List<Watchdog.Sighting> stalls) {
  /** Of two, the one that knows of more ticks, and then the later. */
  public static final Comparator<RunStatus> BY_AGE =
      Comparator.comparingLong(RunStatus::tick)
          .thenComparingLong(RunStatus::term)
          .thenComparingLong(RunStatus::serial);

  /** The longest pause is left out, since the end of its save is news in any case. */
  public boolean saysTheSameAs(RunStatus other) {
    return equals(
        new RunStatus(
            term,
            serial,
            other.figures,
            other.isRunning,
            other.failure,
            other.saves.withLongestPause(saves.longestPauseNanos),
            other.stalls));
  }

  public long tick() {
    return figures.tick();
  }

  /** The run's saves. */
  public record Saving(
      @Nullable SaveSummary origin,
      @Nullable SaveSummary newest,
      @Nullable Throwable problem,
      long completed,
      long failed,
      long longestPauseNanos,
      boolean isUnderWay,
      List<String> changes)
      implements SaveStats {
    public static final Saving NONE = new Saving(null, null, null, 0, 0, 0, false, List.of());

    private Saving withLongestPause(long nanos) {
      return new Saving(origin, newest, problem, completed, failed, nanos, isUnderWay, changes);
    }

    @Override
    public Optional<SaveInfo> restored() {
      return Optional.ofNullable(origin);
    }

    @Override
    public List<String> replayChanges() {
      return changes;
    }

    @Override
    public Optional<SaveInfo> last() {
      return Optional.ofNullable(newest);
    }

    @Override
    public Optional<SimulationException> failure() {
      return Optional.ofNullable(problem).map(Failures::asStop);
    }

    @Override
    public Duration longestPause() {
      return Duration.ofNanos(longestPauseNanos);
    }
  }
}
