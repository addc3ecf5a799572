package dev.orrery.persistence.internal.encode;

import java.util.Locale;

/** The parts of a save that its manifest names. Each is one value. */
public enum Section {
  /** What waits for the next tick. It is always written afresh, so every save has a pack. */
  WORLD,
  SHARED,
  DIMENSIONS,
  HOST;

  /** The version of each section that this code writes, and the highest that it reads. */
  public static final int VERSION = 1;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
