package dev.orrery.internal.view;

import dev.orrery.WorldView;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Survey;
import dev.orrery.internal.entity.ContentHash;
import dev.orrery.internal.entity.ContentWeight;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Seat;
import java.util.Iterator;

/**
 * A check on a live world whose cost has a bound. For a small world it is the state hash. For a
 * larger one it covers counts, variables, and a sample of entities that moves on with each tick.
 */
public final class Fingerprint {
  /** The stride that stands for the state hash. */
  public static final long WHOLE = 0;

  private Fingerprint() {}

  /** The stride at which a check reads about that many cells. */
  public static long strideFor(Stage stage, long limit) {
    long ofEntities = stage.dimensions().survey().total(Measure.Of.ENTITY_CELLS);
    return ofEntities <= limit && !isHeavy(stage, limit) ? WHOLE : 1 + ofEntities / limit;
  }

  public static long of(Stage stage, long tick, long stride) {
    Hasher hasher = new Hasher().add(tick).add(stage.dispatch().events.nextSequence());
    if (stride == WHOLE) {
      return hasher.add(BorrowedView.<String>lend(stage, tick, WorldView::stateHash)).value();
    }
    ContentHash.addSample(stage.world().shared().contents, hasher, tick, stride);
    hasher.add(stage.world().shared().scoreboard.size());
    for (Seat seat : stage.roster().seats()) {
      hasher.add(seat.ordinal).add(seat.inboxSize());
    }
    return hasher.add(stage.dimensions().survey().total(new Measure.Sample(tick, stride))).value();
  }

  private static boolean isHeavy(Stage stage, long limit) {
    Shared shared = stage.world().shared();
    ContentWeight weight = new ContentWeight(limit);
    // A score is hashed with its holder's name.
    weight.add(4 * (shared.scoreboard.size() + shared.treesOut.size()));
    weight.add(shared.contents);
    weight.addValue(stage.dispatch().waitingOrders());
    Survey survey = stage.dimensions().survey();
    for (Iterator<Seat> seats = stage.roster().seats().iterator();
        seats.hasNext() && !weight.isOver(); ) {
      Seat seat = seats.next();
      weight.add(survey.of(seat.ordinal, new Measure.Weight(limit)));
      weight.addValue(seat.messages());
    }
    return weight.isOver();
  }
}
