package dev.orrery.internal.checksum;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.digest.ContentsDigest;
import dev.orrery.internal.digest.DeclaredNames;
import dev.orrery.internal.digest.RowSum;
import dev.orrery.internal.digest.ValueDigest;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.OutputRouter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The hash of all live state that belongs to no dimension, and of the commands that wait. */
final class SharedDigest {
  private static final List<SharedStore.Counter> COUNTERS =
      List.of(SharedStore.Counter.ORDINALS, SharedStore.Counter.DRAWS, SharedStore.Counter.TREES);

  private final SharedStore shared;
  private final OutputRouter dispatch;
  private final ValueDigest values;
  private final ContentsDigest contents;
  private final RowSum teams;
  private final RowSum members;
  private Map<String, RowSum> objectives = Map.of();

  private int ordersRead;
  private Output.@Nullable CommandCall lastOrder;
  private long orders;

  SharedDigest(SharedStore shared, OutputRouter dispatch, ValueDigest values) {
    this.shared = shared;
    this.dispatch = dispatch;
    this.values = values;
    contents = new ContentsDigest(shared.contents, DeclaredNames.SHARED, values);
    teams = RowSum.of(shared.scoreboard.teams, values, () -> {});
    members = RowSum.of(shared.scoreboard.teamByHolder, values, () -> {});
  }

  /** False once another has been made for the same state. */
  boolean isKeptUp() {
    return teams.isOf(shared.scoreboard.teams.rows());
  }

  long value() {
    Hasher hasher = new Hasher().add(contents.value()).add(ofScores());
    hasher.add(teams.value()).add(members.value()).add(ofOrders());
    COUNTERS.forEach(counter -> hasher.add(shared.peek(counter)));
    // A ticket is a hash of all of a tree's fields, which a new field changes. What a tree holds
    // counts wherever it is kept.
    return hasher.add(shared.treesOut.size()).value();
  }

  private long ofScores() {
    Map<String, RowSum> now = new HashMap<>();
    shared.scoreboard.forEachObjective(
        (name, scores) -> {
          RowSum known = objectives.get(name);
          boolean isKnown = known != null && known.isOf(scores.rows());
          now.put(name, isKnown ? known : RowSum.of(scores, values, () -> {}));
        });
    objectives = now;
    long sum = 0;
    for (Map.Entry<String, RowSum> objective : now.entrySet()) {
      sum += new Hasher().add(objective.getKey()).add(objective.getValue().value()).value();
    }
    return sum;
  }

  /**
   * Orders are added at the end and taken all at once, so the last one read vouches for the rest.
   */
  @SuppressWarnings("ReferenceEquality") // An equal one may be of a later tick.
  private long ofOrders() {
    List<Output.CommandCall> waiting = dispatch.waitingOrders();
    if (ordersRead > waiting.size()
        || (ordersRead > 0 && waiting.get(ordersRead - 1) != lastOrder)) {
      ordersRead = 0;
      orders = 0;
    }
    for (; ordersRead < waiting.size(); ordersRead++) {
      Output.CommandCall order = waiting.get(ordersRead);
      long command = values.of(order.command());
      orders = Hasher.after(orders).add(order.from()).add(order.awaited()).add(command).value();
      lastOrder = order;
    }
    return orders;
  }
}
