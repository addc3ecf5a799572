package dev.orrery.internal.dimension;

/** Reads a world's dimensions by ordinal. It is good until the world changes. */
public interface DimensionSource {
  /** A dimension itself, or a copy of one that is elsewhere. */
  DimensionState state(int ordinal);

  /** The sum over all dimensions. */
  long total(Measure measure);

  default long of(int ordinal, Measure measure) {
    return measure.of(state(ordinal));
  }

  /** Whether {@link #state} costs nothing. */
  default boolean isAtHand(int ordinal) {
    return true;
  }
}
