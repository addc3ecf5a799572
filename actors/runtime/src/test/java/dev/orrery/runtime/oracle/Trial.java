package dev.orrery.runtime.oracle;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.runtime.oracle.History.After;
import dev.orrery.runtime.oracle.History.Moment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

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
    // With an idle start hook a restart must not show, so some engines go without.
    boolean restarts = scenario.restartTick() >= 0 && (scenario.busyStart() || dice.oneIn(2));
    coverage.countIf(!restarts && snapshotOdds == 0, Feature.RUN_WITHOUT_SNAPSHOTS);
    if (restarts) {
      Snapshot snapshot = runToRestart(model);
      // The second run finds out whether the first wrote to what they share.
      for (int runs = dice.oneIn(3) ? 2 : 1; runs > 0; runs--) {
        finish(engine.restore().apply(snapshot), After.RESTART);
      }
    } else {
      finish(engine.start().apply(model), After.TICK);
    }
    kept.forEach(
        (moment, snapshot) -> {
          coverage.count(Feature.OLD_SNAPSHOT_CHECKED);
          check(moment, snapshot, "an old snapshot");
        });
  }

  private Snapshot runToRestart(Model model) {
    try (Stepper simulation = engine.start().apply(model)) {
      advance(simulation, After.TICK, scenario.restartTick());
      Snapshot snapshot = simulation.snapshot();
      kept.put(new Moment(After.TICK, scenario.restartTick()), snapshot);
      // The original goes its own way, which must not reach the snapshot.
      simulation.step();
      return snapshot;
    }
  }

  private void finish(Stepper simulation, After first) {
    try (simulation) {
      advance(simulation, first, scenario.ticks());
    }
    check(new Moment(After.CLOSE, scenario.ticks()), simulation.snapshot(), "the final snapshot");
  }

  private void advance(Stepper simulation, After first, long end) {
    long start = simulation.tick();
    LongFunction<Moment> moment = tick -> new Moment(tick == start ? first : After.TICK, tick);
    if (snapshotOdds == 0) {
      simulation.runUntil(
          view -> {
            check(moment.apply(view.tick()), view, "the borrowed view");
            return view.tick() == end;
          });
      return;
    }
    for (long tick = start; tick <= end; tick++) {
      Moment now = moment.apply(tick);
      if (dice.oneIn(snapshotOdds)) {
        Snapshot snapshot = simulation.snapshot();
        check(now, snapshot, "a new snapshot");
        kept.put(now, snapshot);
      } else {
        simulation.runUntil(
            view -> {
              check(now, view, "the borrowed view");
              return true;
            });
      }
      if (tick < end) {
        simulation.step();
      }
    }
  }

  private void check(Moment moment, WorldView view, String through) {
    Observation seen = Observation.of(view.dimensions().stream().map(RealDimension::new).toList());
    Optional<String> difference = history.difference(moment, seen, view.stateHash());
    if (difference.isPresent()) {
      throw new AssertionError(
          "tick %d (after %s), in %s: %s"
              .formatted(moment.tick(), moment.after(), through, difference.get()));
    }
  }
}
