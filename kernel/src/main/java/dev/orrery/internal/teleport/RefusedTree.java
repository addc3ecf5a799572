package dev.orrery.internal.teleport;

import dev.orrery.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** One tree of a batch, on its way back to its source. */
public record RefusedTree(TeleportBatch batch, int tree, Refusal refusal) {
  /** The order in which the trees of one source left it. */
  public static final Comparator<RefusedTree> DEPARTURE_ORDER =
      Comparator.comparingLong(refused -> refused.batch.departureNumber(refused.tree));

  /** Every tree of a batch whose destination does not exist. */
  public static List<RefusedTree> forLackOfDestination(TeleportBatch batch) {
    Refusal refusal =
        new Refusal(batch.destination, Refusal.Cause.MISSING, "there is no such dimension");
    return IntStream.range(0, batch.treeCount())
        .mapToObj(tree -> new RefusedTree(batch, tree, refusal))
        .toList();
  }
}
