package dev.orrery.internal.snapshot;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.entity.EntityHash;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.value.ValueHash;

/**
 * The check on a live world that a journal of format 1 holds. For a small world it covers all that
 * the state hash does. For a larger one it covers counts, variables, and a sample of entities that
 * moves on with each tick. The dimensions' part is a sum, so it is the same on whichever nodes they
 * are.
 */
public record Fingerprint(LiveWorld live, long tick) {
  /** The stride that stands for the whole world. */
  private static final long WHOLE = 0;

  /** The check that reads one entity in {@code stride}. */
  public long at(long stride) {
    SharedStore shared = live.world().shared();
    Hasher hasher = new Hasher().add(tick);
    ValueHash values = new ValueHash(hasher);
    if (stride == WHOLE) {
      shared.addTo(hasher);
      live.outputs().waitingOrders().forEach(values::add);
    } else {
      EntityHash.addSample(shared.contents, hasher, tick, stride);
      hasher.add(shared.scoreboard.size());
    }
    for (DimensionEntry entry : live.registry().entries()) {
      hasher.add(entry.ordinal).add(entry.inboxSize());
      if (stride == WHOLE) {
        entry.messages().forEach(values::add);
      }
    }
    Measure measure = stride == WHOLE ? Measure.Of.HASH : new Measure.Sample(tick, stride);
    return hasher.add(live.shards().source().total(measure)).value();
  }
}
