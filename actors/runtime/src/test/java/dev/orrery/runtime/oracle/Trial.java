package dev.orrery.runtime.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.runtime.oracle.History.After;
import dev.orrery.runtime.oracle.History.Moment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes one engine through one scenario, and holds it to the oracle's history. */
final class Trial {
  /** One tick in so many is snapshotted, or none for 0. Snapshots change which pages are shared. */
  private static final List<Integer> SNAPSHOT_ODDS = List.of(0, 0, 12, 4, 1);

  private final Scenario scenario;
  private final History history;
  private final Engine engine;
  private final Coverage coverage;
  private final Dice dice;
  private final int snapshotOdds;
  private final Map<Moment, Snapshot> kept = new LinkedHashMap<>();

  Trial(Scenario scenario, History history, Engine engine, Coverage coverage) {
    this.scenario = scenario;
    this.history = history;
    this.engine = engine;
    this.coverage = coverage;
    dice = new Dice(scenario.seed(), engine.name().hashCode());
    snapshotOdds = dice.among(SNAPSHOT_ODDS);
  }

  void run(Model model) {
    // Where a restart must not show, some engines go without.
    boolean restarts = scenario.restartTick() >= 0 && (history.restartShows() || dice.oneIn(2));
    coverage.countIf(!restarts && snapshotOdds == 0, Feature.RUN_WITHOUT_SNAPSHOTS);
    if (restarts) {
      Moment last = new Moment(After.TICK, scenario.restartTick());
      Snapshot snapshot = runTo(last, model);
      // The second run finds out whether the first wrote to what they share.
      for (int runs = dice.oneIn(3) ? 2 : 1; runs > 0; runs--) {
        finish(engine.restore().apply(snapshot), next(last), history.at(last).events());
      }
    } else {
      finish(engine.start().apply(model), new Moment(After.TICK, 0), 0);
    }
    kept.forEach(
        (moment, snapshot) -> {
          if (!scenario.isLarge() || dice.oneIn(2)) {
            coverage.count(Feature.OLD_SNAPSHOT_CHECKED);
            check(moment, snapshot, "an old snapshot");
          }
        });
    checkChanges();
  }

  private Snapshot runTo(Moment last, Model model) {
    Stepper simulation = engine.start().apply(model);
    RealHost host = new RealHost(simulation, scenario.seed());
    try (simulation) {
      advance(simulation, host, new Moment(After.TICK, 0), last);
      kept.put(last, simulation.snapshot());
      // The original goes its own way, which must not reach the snapshot.
      simulation.step();
    }
    int events = history.at(last).events();
    checkEvents(host.events().stream().limit(events).toList(), history.events().subList(0, events));
    checkOutcomes(host, true);
    return kept.get(last);
  }

  private void finish(Stepper simulation, Moment first, int earlierEvents) {
    RealHost host = new RealHost(simulation, scenario.seed());
    try (simulation) {
      advance(simulation, host, first, new Moment(After.TICK, scenario.ticks()));
    }
    Moment end = new Moment(After.CLOSE, scenario.ticks());
    kept.put(end, simulation.snapshot());
    check(end, kept.get(end), "the final snapshot");
    checkEvents(host.events(), history.events().subList(earlierEvents, history.events().size()));
    checkOutcomes(host, false);
  }

  private void advance(Stepper simulation, RealHost host, Moment first, Moment last) {
    for (Moment now = first; ; now = next(now)) {
      if (simulation.tick() < now.tick()) {
        step(simulation, now.tick());
      }
      history.at(now).inputs().forEach(host::give);
      look(simulation, now);
      if (now.equals(last)) {
        return;
      }
    }
  }

  private void step(Stepper simulation, long tick) {
    if (dice.oneIn(2)) {
      simulation.step();
    } else {
      simulation.runUntil(view -> view.tick() == tick);
    }
  }

  private void look(Stepper simulation, Moment now) {
    Predicate<WorldView> reader =
        view -> {
          check(now, view, "the borrowed view");
          return true;
        };
    if (snapshotOdds > 0 && dice.oneIn(snapshotOdds)) {
      kept.put(now, simulation.snapshot());
      check(now, kept.get(now), "a new snapshot");
    } else if (dice.oneIn(2)) {
      simulation.runUntil(reader);
    } else {
      simulation.read(reader::test);
    }
  }

  private Moment next(Moment moment) {
    return moment.after() == After.TICK && moment.tick() == scenario.restartTick()
        ? new Moment(After.RESTART, moment.tick())
        : new Moment(After.TICK, moment.tick() + 1);
  }

  private void check(Moment moment, WorldView view, String through) {
    Observation seen =
        Observation.of(
            new RealCommons(view),
            view.dimensions().stream().map(d -> new RealDimension(d, scenario.seed())).toList());
    Optional<String> difference = history.difference(moment, seen, view.stateHash());
    if (difference.isPresent()) {
      throw new AssertionError(
          "tick %d (after %s), in %s: %s"
              .formatted(moment.tick(), moment.after(), through, difference.get()));
    }
  }

  private static void checkEvents(List<String> heard, List<String> expected) {
    Optional<String> difference = Observation.firstDifference(heard, expected);
    if (difference.isPresent()) {
      throw new AssertionError("in the events: " + difference.get());
    }
  }

  /** A run that went on past the restart may have handled what the oracle dropped there. */
  private void checkOutcomes(RealHost host, boolean wentOn) {
    host.outcomes()
        .forEach(
            (input, outcome) -> {
              String expected = history.outcome(input);
              if (!wentOn || !expected.equals("STOPPED")) {
                assertThat(outcome).as("the outcome of input %d", input).isEqualTo(expected);
              }
            });
  }

  /** Compares some snapshots with the one before, or with any earlier one. */
  private void checkChanges() {
    List<Moment> moments = new ArrayList<>(kept.keySet());
    moments.sort(Comparator.comparing(Moment::tick).thenComparing(Moment::after));
    int stride = scenario.isLarge() ? 8 : 3;
    for (int i = 1 + dice.below(stride); i < moments.size(); i += 1 + dice.below(stride)) {
      Moment from = moments.get(dice.oneIn(3) ? dice.below(i) : i - 1);
      Moment to = moments.get(i);
      coverage.count(Feature.CHANGES_CHECKED);
      new Comparison(kept.get(from), history.at(from).lives(), kept.get(to), history.at(to).lives())
          .check(from + " to " + to);
    }
  }
}
