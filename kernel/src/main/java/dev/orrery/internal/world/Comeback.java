package dev.orrery.internal.world;

import dev.orrery.Outcome;
import dev.orrery.internal.host.Happening;

/** A run that goes on from a state of its own, as a cluster does after the loss of a node. */
public interface Comeback {
  /** The journal has this input, so it must not be taken again. */
  void answered(Happening.Stamp input, Outcome<?> outcome);

  /** Whether a dimension had had its start hooks in this run when the state was saved. */
  boolean hadStarted(int ordinal);
}
