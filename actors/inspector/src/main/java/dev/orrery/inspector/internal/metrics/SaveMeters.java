package dev.orrery.inspector.internal.metrics;

import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.SaveStats;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.Observer;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.DoubleAdder;
import org.jspecify.annotations.Nullable;

/** The meters of a simulation that has somewhere to save. */
final class SaveMeters implements Observer {
  private final Timer pauses;
  private final Timer durations;
  private final DoubleAdder written;

  SaveMeters(Meters meters, SimulationHandle handle) {
    pauses = meters.timer(Metric.SAVE_PAUSE);
    durations = meters.timer(Metric.SAVE_DURATION);
    written = meters.counter(Metric.SAVE_WRITTEN);
    meters.total(Metric.SAVES, () -> handle.saves().completed(), "outcome", "done");
    meters.total(Metric.SAVES, () -> handle.saves().failed(), "outcome", "failed");
    meters.gauge(Metric.SAVE_SIZE, () -> lastGood(handle).map(SaveInfo::bytes).orElse(0L));
    // A world whose saves have all failed must set off an alert on the age too.
    Instant since = Instant.now();
    meters.gauge(
        Metric.SAVE_AGE,
        () ->
            Duration.between(lastGood(handle).map(SaveInfo::time).orElse(since), Instant.now())
                    .toMillis()
                / 1e3);
  }

  private static Optional<SaveInfo> lastGood(SimulationHandle handle) {
    SaveStats saves = handle.saves();
    return saves.last().or(saves::restored);
  }

  @Override
  public void savePaused(long nanos) {
    pauses.record(nanos, TimeUnit.NANOSECONDS);
  }

  @Override
  public void saveEnded(@Nullable SaveInfo save, long nanos) {
    if (save != null) {
      durations.record(nanos, TimeUnit.NANOSECONDS);
      written.add((double) save.bytesWritten());
    }
  }
}
