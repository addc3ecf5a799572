package dev.orrery.internal.teleport;

import dev.orrery.Refusal;
import java.util.Comparator;

/** One tree of a batch, on its way back to its source. */
public record Refused(Batch batch, int tree, Refusal refusal) {
  /** The order in which the trees of one source left it. */
  public static final Comparator<Refused> DEPARTURE_ORDER =
      Comparator.comparingLong(refused -> refused.batch.departureNumber(refused.tree));
}
