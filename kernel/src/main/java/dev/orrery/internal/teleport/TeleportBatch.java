package dev.orrery.internal.teleport;

import dev.orrery.Query;
import dev.orrery.Refusal;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.state.Contents;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All trees that go from one dimension to another in one tick, in columns.
 *
 * <p>It does not change once it has left its source. A reference to something left behind is kept
 * negated: it reads as null, and comes alive again only if the tree lands where it left.
 */
public final class TeleportBatch {
  public final int sourceOrdinal;
  public final String source;
  public final String destination;
  public final Population travellers;

  private final LongList roots = new LongList();

  /** For each tree, how many had left the source before it in this tick, for any destination. */
  private final LongList departureNumbers = new LongList();

  /** A batch with no trees yet, over the population that holds or will hold them. */
  public TeleportBatch(
      int sourceOrdinal, String source, String destination, Population travellers) {
    this.sourceOrdinal = sourceOrdinal;
    this.source = source;
    this.destination = destination;
    this.travellers = travellers;
  }

  public void add(long root, long departureNumber) {
    roots.add(root);
    departureNumbers.add(departureNumber);
  }

  /** Takes back the tree that was added last. The batch must not have left its source. */
  void removeLast() {
    departureNumbers.removeLast();
    EntityEditor.dropLastTree(travellers, roots.removeLast());
  }

  public int treeCount() {
    return roots.size();
  }

  public int entityCount() {
    return travellers.count(Query.EVERYTHING);
  }

  /** The address of a tree's root among the travellers. */
  public long root(int tree) {
    return roots.get(tree);
  }

  public long departureNumber(int tree) {
    return departureNumbers.get(tree);
  }

  /** Recreates trees in a dimension: given a root here, it gives the root's address there. */
  public LongUnaryOperator unpackerInto(Contents contents) {
    boolean home = contents.ordinal == sourceOrdinal;
    return new TreeCopy(travellers, contents.population, ref -> home ? -ref : 0)::copy;
  }

  /** A source has one batch for a destination at a time, so a copy is known by those two. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TeleportBatch batch
        && sourceOrdinal == batch.sourceOrdinal
        && destination.equals(batch.destination);
  }

  @Override
  public int hashCode() {
    return 31 * sourceOrdinal + destination.hashCode();
  }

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
}
