package dev.orrery.internal.dimension;

import java.util.List;

/** Reads a world's dimensions by ordinal. It is good until the world changes. */
public interface DimensionSource {
  /** A dimension itself, or a copy of one that is elsewhere. */
  DimensionState image(int ordinal);

  /** The sum over all dimensions. */
  long total(Measure measure);

  /** Says which sums are about to be wanted, so that one question can get them all. */
  default void expect(List<Measure> totals) {}

  default long of(int ordinal, Measure measure) {
    return measure.of(image(ordinal));
  }

  /** Whether {@link #image} costs nothing. */
  default boolean isAtHand(int ordinal) {
    return true;
  }
}
