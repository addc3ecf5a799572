package dev.orrery.internal.probe;

import dev.orrery.Outcome;
import dev.orrery.Refusal;
import org.jspecify.annotations.Nullable;

/** Callbacks for metrics. Each runs on the thread that did the work, and must be quick. */
public interface Probe {
  void commandEnded(String name, boolean succeeded, long nanos);

  /** Entities have arrived or, if there is a cause, have been turned back. */
  void travelled(String source, String destination, Refusal.@Nullable Cause cause, int entities);

  /**
   * A job has been delivered or cancelled.
   *
   * @param latencyNanos the time since the job started, or -1 if there was no probe then
   */
  void jobEnded(String lane, Outcome.Status status, long latencyNanos);
}
