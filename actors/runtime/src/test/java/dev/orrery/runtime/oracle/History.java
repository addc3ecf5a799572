package dev.orrery.runtime.oracle;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the oracle saw at each moment of a scenario, and the hash that Orrery first gave there. */
final class History {
  /** What has just happened. */
  enum After {
    TICK,
    RESTART,
    CLOSE
  }

  record Moment(After after, long tick) {}

  private final Map<Moment, Observation> observations = new HashMap<>();
  private final Map<Moment, String> hashes = new HashMap<>();

  History(Program program, Coverage coverage) {
    Scenario scenario = program.scenario();
    OracleWorld world = new OracleWorld(program, coverage);
    observations.put(new Moment(After.TICK, 0), world.observe());
    while (world.tick() < scenario.ticks()) {
      if (world.tick() == scenario.restartTick()) {
        world.restart();
        observations.put(new Moment(After.RESTART, world.tick()), world.observe());
      }
      world.step();
      observations.put(new Moment(After.TICK, world.tick()), world.observe());
    }
    world.close();
    observations.put(new Moment(After.CLOSE, world.tick()), world.observe());
  }

  Optional<String> difference(Moment moment, Observation seen, String hash) {
    String first = hashes.computeIfAbsent(moment, key -> hash);
    return seen.differenceFrom(observations.get(moment))
        .or(
            () ->
                Optional.of("stateHash was " + first + " before, and is " + hash)
                    .filter(text -> !first.equals(hash)));
  }
}
