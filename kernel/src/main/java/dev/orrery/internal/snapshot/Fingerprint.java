package dev.orrery.internal.snapshot;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.entity.ContentHash;
import dev.orrery.internal.entity.ContentWeight;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.value.ValueHash;
import java.util.List;

/**
 * A check on a live world whose cost has a bound. For a small world it covers all that the state
 * hash does. For a larger one it covers counts, variables, and a sample of entities that moves on
 * with each tick.
 *
 * <p>The dimensions' part is a sum, so it is the same wherever they are, and one number from each
 * node of a cluster will do. Events are not counted, so that a later version with more sorts of
 * them can replay this one's journals.
 */
public final class Fingerprint {
  /** The stride that stands for the whole world. */
  public static final long WHOLE = 0;

  private final LiveWorld live;
  private final DimensionSource survey;
  private final long tick;

  /** Of the world as it is now. */
  public Fingerprint(LiveWorld live, long tick) {
    this.live = live;
    this.tick = tick;
    survey = live.dimensions().survey();
  }

  /** The stride at which a check reads about that many cells. It is most often the last one. */
  public long strideFor(long limit, long lastStride) {
    Measure weight = new Measure.Weight(limit);
    survey.expect(
        lastStride > 1
            ? List.of(Measure.Of.ENTITY_CELLS, measureFor(lastStride))
            : List.of(Measure.Of.ENTITY_CELLS, measureFor(lastStride), weight));
    long ofEntities = survey.total(Measure.Of.ENTITY_CELLS);
    return ofEntities <= limit && weightOfTheRest(limit) + survey.total(weight) <= limit
        ? WHOLE
        : 1 + ofEntities / limit;
  }

  public long at(long stride) {
    SharedStore shared = live.world().shared();
    Hasher hasher = new Hasher().add(tick);
    ValueHash values = new ValueHash(hasher);
    if (stride == WHOLE) {
      shared.addTo(hasher);
      live.dispatch().waitingOrders().forEach(values::add);
    } else {
      ContentHash.addSample(shared.contents, hasher, tick, stride);
      hasher.add(shared.scoreboard.size());
    }
    for (DimensionEntry entry : live.registry().entries()) {
      hasher.add(entry.ordinal).add(entry.inboxSize());
      if (stride == WHOLE) {
        entry.messages().forEach(values::add);
      }
    }
    return hasher.add(survey.total(measureFor(stride))).value();
  }

  private Measure measureFor(long stride) {
    return stride == WHOLE ? Measure.Of.HASH : new Measure.Sample(tick, stride);
  }

  private long weightOfTheRest(long limit) {
    SharedStore shared = live.world().shared();
    ContentWeight weight = new ContentWeight(limit);
    // A score is hashed with its holder's name.
    weight.add(4 * (shared.scoreboard.size() + shared.treesOut.size()));
    weight.add(shared.contents);
    weight.addValue(live.dispatch().waitingOrders());
    live.registry().entries().forEach(entry -> weight.addValue(entry.messages()));
    return weight.cells();
  }
}
