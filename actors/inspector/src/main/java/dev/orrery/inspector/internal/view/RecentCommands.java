package dev.orrery.inspector.internal.view;

import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.metrics.Observer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The time that each command has taken from the ticks of the last two generations of costs. */
public final class RecentCommands implements Observer {
  private static final int MAX_NAMES = 1_000;

  private final ClockStatus progress;
  private Map<String, Long> olderNanos = new HashMap<>();
  private Map<String, Long> newerNanos = new HashMap<>();

  public RecentCommands(ClockStatus progress) {
    this.progress = progress;
  }

  @Override
  public synchronized void commandEnded(String name, boolean succeeded, long nanos) {
    // One that runs while the world is paused holds up no tick.
    if ((progress.isRunning() || progress.isStepping())
        && (newerNanos.size() < MAX_NAMES || newerNanos.containsKey(name))) {
      newerNanos.merge(name, nanos, Long::sum);
    }
  }

  synchronized void roll() {
    olderNanos = newerNanos;
    newerNanos = new HashMap<>();
  }

  /** The name of the one that has taken longest, and its nanoseconds in all. */
  synchronized Optional<Map.Entry<String, Long>> costliest() {
    Map<String, Long> nanos = new HashMap<>(olderNanos);
    newerNanos.forEach((name, more) -> nanos.merge(name, more, Long::sum));
    return nanos.entrySet().stream().max(Map.Entry.comparingByValue());
  }
}
