package dev.orrery;

/**
 * A world as it was between two ticks. It never changes, any thread may read it, and its handles
 * last for ever. It shares with the live world every page that has not changed since.
 *
 * <p>A simulation started from a snapshot goes on exactly as the original did, or would have, if it
 * {@linkplain #isExact is exact}.
 */
public interface Snapshot extends WorldView {
  /** The same world with another seed, from which a fork takes another course. */
  Snapshot withSeed(long seed);

  /**
   * The same world with other values of some parameters, to ask what would follow from them.
   *
   * @throws IllegalArgumentException if one is not the model's
   */
  Snapshot withParameters(Parameters parameters);

  /**
   * What differs from an earlier snapshot, as a server would tell its clients.
   *
   * @throws IllegalArgumentException if that is of another {@link Model}
   */
  Changes changesSince(Snapshot earlier);
}
