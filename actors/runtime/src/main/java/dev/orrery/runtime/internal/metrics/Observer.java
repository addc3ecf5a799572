package dev.orrery.runtime.internal.metrics;

import dev.orrery.internal.probe.Probe;
import dev.orrery.persistence.SaveInfo;
import org.jspecify.annotations.Nullable;

/** Is told what a simulation does, on the thread that did it. It must be quick. */
public interface Observer extends Probe {
  default void tickEnded(TickTrace trace) {}

  /** The world has stood for a save's snapshot, or for its commit. */
  default void savePaused(long nanos) {}

  /** A save has become durable or, with null, has failed. */
  default void saveEnded(@Nullable SaveInfo save, long nanos) {}
}
