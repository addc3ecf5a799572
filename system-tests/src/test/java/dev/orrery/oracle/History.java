package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The host's input to a scenario, what the oracle made of it, and the hashes that Orrery gave. */
final class History {
  /** What has just happened. The host's input follows a tick and a restart. */
  enum After {
    TICK,
    RESTART,
    CLOSE
  }

  record Moment(After after, long tick) {}

  /**
   * One moment.
   *
   * @param inputs those that came just before it
   * @param events how many there had been
   * @param lives what stands for each dimension, by name, and for each entity's stay, by id
   */
  record Frame(
      List<Input> inputs, Observation observation, int events, Map<Object, Object> lives) {}

  /**
   * One restart.
   *
   * @param shows whether a run that has it differs from one that goes without
   */
  record Restart(boolean shows, List<Cargo> cargo) {}

  private final Map<Moment, Frame> frames = new HashMap<>();
  private final Map<Moment, String> hashes = new HashMap<>();
  private final List<String> events = new ArrayList<>();
  private final Map<Long, Restart> restarts = new HashMap<>();
  private final OracleWorld world;

  History(Program program, Coverage coverage) {
    Scenario scenario = program.scenario();
    world = new OracleWorld(program, coverage);
    Host host = new Host(scenario, () -> world);
    record(After.TICK, host.act(!scenario.restartsAfter(0)));
    while (world.tick() < scenario.ticks()) {
      if (scenario.restartsAfter(world.tick())) {
        boolean shows = world.host.stop() || scenario.busyStart();
        restarts.put(world.tick(), new Restart(shows, Cargo.of(world)));
        world.restart();
        record(After.RESTART, host.act(true));
      }
      world.step(job -> false);
      record(After.TICK, host.act(!scenario.restartsAfter(world.tick())));
    }
    world.close();
    record(After.CLOSE, List.of());
  }

  Restart restartAt(long tick) {
    return restarts.get(tick);
  }

  Frame at(Moment moment) {
    return frames.get(moment);
  }

  List<String> events() {
    return events;
  }

  String outcome(int input) {
    return world.host.outcomes.get(input);
  }

  Optional<String> difference(Moment moment, Observation seen, String hash) {
    String first = hashes.computeIfAbsent(moment, key -> hash);
    return seen.differenceFrom(at(moment).observation())
        .or(
            () ->
                Optional.of("stateHash was " + first + " before, and is " + hash)
                    .filter(text -> !first.equals(hash)));
  }

  private void record(After after, List<Input> inputs) {
    events.addAll(world.events.take());
    Map<Object, Object> lives = new HashMap<>(world.dimensions);
    for (OracleDimension dimension : world.dimensions.values()) {
      dimension.forEach(Selector.EVERYTHING, thing -> lives.put(thing.id(), thing));
    }
    frames.put(
        new Moment(after, world.tick()), new Frame(inputs, world.observe(), events.size(), lives));
  }
}
