package dev.orrery.internal.probe;

import org.jspecify.annotations.Nullable;

/** Holds a world's probe. It changes only at a boundary, and while it is empty nothing is timed. */
public final class ProbeSlot {
  public @Nullable Probe probe;
}
