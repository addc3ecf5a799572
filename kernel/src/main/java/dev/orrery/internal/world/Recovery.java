package dev.orrery.internal.world;

import dev.orrery.Outcome;
import dev.orrery.internal.host.JournalEntry;

/** A run that goes on from a state of its own, as a cluster does after the loss of a node. */
public interface Recovery {
  /** The journal has this input, so it must not be taken again. */
  void answered(JournalEntry.InputId input, Outcome<?> outcome);

  /** Whether a dimension had had its start hooks in this run when the state was saved. */
  boolean hadStarted(int ordinal);
}
