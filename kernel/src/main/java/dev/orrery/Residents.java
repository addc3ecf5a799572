package dev.orrery;

import java.util.Objects;

/** What becomes of the entities in a dimension that is removed. It is a value. */
public sealed interface Residents {
  /** There must be none. */
  static Residents none() {
    return new None();
  }

  /** They are removed with it. */
  static Residents discard() {
    return new Discard();
  }

  /** They teleport to that dimension, which must admit them all. */
  static Residents moveTo(String destination) {
    return new MoveTo(destination);
  }

  /** See {@link #none}. */
  record None() implements Residents {}

  /** See {@link #discard}. */
  record Discard() implements Residents {}

  /** See {@link #moveTo}. */
  record MoveTo(String destination) implements Residents {
    /** Throws for null. */
    public MoveTo {
      Objects.requireNonNull(destination, "destination");
    }
  }
}
