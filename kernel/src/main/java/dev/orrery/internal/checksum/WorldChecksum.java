package dev.orrery.internal.checksum;

import dev.orrery.ValueList;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.digest.DeclaredNames;
import dev.orrery.internal.digest.Scope;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The checksum of a live world of any size, at a cost that follows what has changed.
 *
 * <p>It covers what the state hash does, as far as a {@link Coverage} knows it, and depends on
 * nothing else: not on when it was asked before, nor on which node has a dimension. Its value is a
 * part of the journal's format. It is not proof against an attacker.
 *
 * <p>The first question reads the whole world, and so does one with another coverage than the last.
 * Keep one instance for a world: several give the same values, but each change of turn reads the
 * shared state and the inboxes again.
 */
public final class WorldChecksum {
  private final LiveWorld live;
  private @Nullable Kept kept;

  /** What has been worked out under one coverage. */
  private record Kept(
      Coverage coverage, Measure.Digest measure, InboxSum inboxes, SharedDigest shared) {
    @SuppressWarnings("ReferenceEquality") // It spares the usual caller a comparison of lists.
    boolean isUnder(Coverage other) {
      return coverage == other || coverage.equals(other);
    }
  }

  /** It costs the world nothing until it is first asked. */
  public WorldChecksum(LiveWorld live) {
    this.live = live;
  }

  /**
   * The checksum at the boundary after a tick. Only whoever owns the world may ask, and not while a
   * change may yet be undone. In a cluster it asks each node once.
   */
  public long at(long tick, Coverage coverage) {
    Kept known = kept;
    if (known == null || !known.shared.isNewest() || !known.isUnder(coverage)) {
      known = startUnder(coverage);
    }
    // If the heap runs out on the way, nothing half done is kept.
    kept = null;
    Hasher hasher = new Hasher().add(tick).add(live.world().seed());
    hasher.add(known.inboxes.value()).add(known.shared.value());
    kept = known;
    // A new source of dimensions, since each remembers its answers.
    return hasher.add(live.shards().source().total(known.measure)).value();
  }

  private Kept startUnder(Coverage coverage) {
    SharedStore shared = live.world().shared();
    ValueDigest values = new ValueDigest(new Scope(coverage.names()));
    List<String> difference =
        DeclaredNames.difference(DeclaredNames.of(shared.model()), coverage.names());
    return new Kept(
        coverage,
        new Measure.Digest(ValueList.copyOf(difference)),
        new InboxSum(live.registry(), shared, values),
        new SharedDigest(shared, live.outputs(), values));
  }
}
