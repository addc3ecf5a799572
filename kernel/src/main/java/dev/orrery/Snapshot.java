package dev.orrery;

/**
 * A world as it was between two ticks. It never changes, any thread may read it, and its handles
 * last for ever. It shares with the live world every page that has not changed since.
 *
 * <p>A simulation started from a snapshot goes on exactly as the original did, or would have, if it
 * {@linkplain #isExact is exact}.
 */
public interface Snapshot extends WorldView {
  /** A copy of this snapshot with another seed, so that a run from it takes another course. */
  Snapshot withSeed(long seed);

  /**
   * A copy of this snapshot with other values of some parameters, to see what follows from them.
   *
   * @throws IllegalArgumentException if the model does not have one of the parameters
   */
  Snapshot withParameters(Parameters parameters);

  /**
   * What differs from an earlier snapshot, as a server would tell its clients.
   *
   * @throws IllegalArgumentException if the other snapshot is of another {@link Model}
   */
  Changes changesSince(Snapshot earlier);
}
