package dev.orrery.oracle;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.oracle.History.Moment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds what one trial sees to the oracle's history, and its snapshots to it again at the end. */
final class Sightings {
  private final Scenario scenario;
  private final History history;
  private final Coverage coverage;
  private final Dice dice;
  private final Map<Moment, Kept> kept = new LinkedHashMap<>();

  private record Kept(Snapshot snapshot, Model model) {}

  Sightings(Scenario scenario, History history, Coverage coverage, Dice dice) {
    this.scenario = scenario;
    this.history = history;
    this.coverage = coverage;
    this.dice = dice;
  }

  void check(Moment moment, WorldView view, String through) {
    Observation seen = Observation.of(view, scenario);
    Optional<String> difference = history.difference(moment, seen, view.stateHash());
    if (difference.isPresent()) {
      throw new AssertionError(
          "tick %d (after %s), in %s: %s"
              .formatted(moment.tick(), moment.after(), through, difference.get()));
    }
  }

  void checkAndKeep(Moment moment, Snapshot snapshot, Model model, String through) {
    check(moment, snapshot, through);
    kept.put(moment, new Kept(snapshot, model));
  }

  void checkOldSnapshots() {
    kept.forEach(
        (moment, old) -> {
          if (!scenario.isLarge() || dice.oneIn(2)) {
            coverage.count(Feature.OLD_SNAPSHOT_CHECKED);
            check(moment, old.snapshot(), "an old snapshot");
          }
        });
  }

  /** Compares some snapshots with the one before, or with any earlier one of the same model. */
  void checkChanges() {
    List<Moment> moments = new ArrayList<>(kept.keySet());
    moments.sort(Comparator.comparing(Moment::tick).thenComparing(Moment::after));
    int stride = scenario.isLarge() ? 8 : 3;
    for (int i = 1 + dice.below(stride); i < moments.size(); i += 1 + dice.below(stride)) {
      Moment from = moments.get(dice.oneIn(3) ? dice.below(i) : i - 1);
      Moment to = moments.get(i);
      if (kept.get(from).model() == kept.get(to).model()) {
        coverage.count(Feature.CHANGES_CHECKED);
        new Comparison(
                kept.get(from).snapshot(),
                history.at(from).lives(),
                kept.get(to).snapshot(),
                history.at(to).lives())
            .check(from + " to " + to);
      }
    }
  }
}
