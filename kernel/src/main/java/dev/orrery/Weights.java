package dev.orrery;

import dev.orrery.internal.random.Choices.AliasTable;

/**
 * Weights that are prepared once, so that {@link RandomStream#weighted(Weights)} takes constant
 * time. It is immutable, so any hook may use one from a constant. The world cannot hold it.
 */
public final class Weights {
  final AliasTable table;

  private Weights(AliasTable table) {
    this.table = table;
  }

  /** Copies the weights, which must be finite, 0 or more, and not all 0. They need not sum to 1. */
  public static Weights of(double... weights) {
    return new Weights(new AliasTable(weights));
  }

  /** How many weights there are. */
  public int size() {
    return table.size();
  }
}
