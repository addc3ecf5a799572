package dev.orrery;

import java.util.Objects;

/** What becomes of the entities in a dimension that is removed. It is a value. */
public sealed interface Residents {
  /** The dimension must have no entities, or its removal fails. */
  static Residents none() {
    return new None();
  }

  /** The entities are removed with their dimension. */
  static Residents discard() {
    return new Discard();
  }

  /** The entities teleport to another dimension, which must admit them all. */
  static Residents moveTo(String destination) {
    return new MoveTo(destination);
  }

  /** The dimension must have no entities. See {@link #none}. */
  record None() implements Residents {}

  /** The entities are removed with their dimension. See {@link #discard}. */
  record Discard() implements Residents {}

  /** The entities teleport to {@code destination}. See {@link #moveTo}. */
  record MoveTo(String destination) implements Residents {
    /** Throws if the destination is null. */
    public MoveTo {
      Objects.requireNonNull(destination, "destination");
    }
  }
}
