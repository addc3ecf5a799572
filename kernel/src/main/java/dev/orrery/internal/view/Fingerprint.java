package dev.orrery.internal.view;

import dev.orrery.WorldView;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.ContentHash;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.Table;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Seat;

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
    Shared shared = stage.world().shared();
    long ofEntities = 0;
    long others = weightOf(shared.contents) + shared.scoreboard.size();
    for (Seat seat : stage.roster().seats()) {
      Contents contents = contentsOf(stage, seat);
      others += weightOf(contents) + seat.inboxSize();
      for (int kind = 0; kind < shared.model().kindCount(); kind++) {
        Table table = contents.population.existingTable(kind);
        ofEntities += table == null ? 0 : table.rows.size() * (2L + table.kind.fields().size());
      }
    }
    return ofEntities + others <= limit ? WHOLE : 1 + ofEntities / limit;
  }

  public static long of(Stage stage, long tick, long stride) {
    Hasher hasher = new Hasher().add(tick).add(stage.dispatch().events.nextSequence());
    if (stride == WHOLE) {
      return hasher.add(BorrowedView.<String>lend(stage, tick, WorldView::stateHash)).value();
    }
    ContentHash.addSample(stage.world().shared().contents, hasher, tick, stride);
    hasher.add(stage.world().shared().scoreboard.size());
    for (Seat seat : stage.roster().seats()) {
      ContentHash.addSample(
          contentsOf(stage, seat), hasher.add(seat.ordinal).add(seat.inboxSize()), tick, stride);
    }
    return hasher.value();
  }

  private static Contents contentsOf(Stage stage, Seat seat) {
    return stage.workers().get(seat.ordinal).image().contents();
  }

  private static long weightOf(Contents contents) {
    long weight = contents.population.timers.rows().size();
    for (KeyedRows storage : contents.storages.values()) {
      weight += storage.size();
    }
    for (LayerCells layer : contents.layers.values()) {
      weight += layer.cellsInPages();
    }
    return weight;
  }
}
