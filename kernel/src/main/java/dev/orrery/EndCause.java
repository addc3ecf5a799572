package dev.orrery;

/** Why an entity has ended. See {@link Model.Builder#onEntityEnd}. A later version may add more. */
public enum EndCause {
  /** A hook, a script or a command called {@link Entity#remove}. */
  REMOVED,
  /** Its dimension is being removed, so whatever the hook spawns there ends too. */
  DIMENSION_REMOVED
}
