package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What a cluster's hosts have done, and the oracle that follows it. The loss of a host cuts it back
 * to what the cluster has kept.
 */
final class ExpectedRun {
  /** The names of the dimensions that have been in quarantine, if only in ticks that were lost. */
  final Set<String> everQuarantined = new HashSet<>();

  private final Program program;
  private final Logbook logbook;

  /** How many entries no loss may take back. */
  private int durable;

  private record Ticked() implements Consumer<OracleWorld> {
    @Override
    public void accept(OracleWorld world) {
      world.step(job -> false);
    }
  }

  private record Given(Input input) implements Consumer<OracleWorld> {
    @Override
    public void accept(OracleWorld world) {
      world.host.take(input);
    }
  }

  private record Hashed(String hash) implements Consumer<OracleWorld> {
    @Override
    public void accept(OracleWorld world) {}
  }

  ExpectedRun(Program program) {
    this.program = program;
    logbook = new Logbook(program, new Coverage());
  }

  OracleWorld world() {
    return logbook.world();
  }

  List<String> events() {
    return logbook.events();
  }

  SimulatedNode.Position nextEvent() {
    return new SimulatedNode.Position(world().tick(), world().events.nextSequence());
  }

  void tick() {
    add(new Ticked());
  }

  void give(Input input) {
    add(new Given(input));
  }

  void close() {
    add(OracleWorld::close);
  }

  /** Holds a reading of the world as it is now to the oracle, and to any earlier one. */
  void check(Reading seen) {
    assertThat(seen.differenceFrom(world())).as("the difference at tick %s", seen.tick).isEmpty();
    List<Consumer<OracleWorld>> history = logbook.history();
    if (!history.isEmpty() && history.get(history.size() - 1) instanceof Hashed earlier) {
      assertThat(seen.hash).as("the hash of a world that has not changed").isEqualTo(earlier.hash);
    } else {
      add(new Hashed(seen.hash));
    }
  }

  /** Says that no loss may take back any input so far. */
  void markDurable() {
    List<Consumer<OracleWorld>> history = logbook.history();
    for (int place = durable; place < history.size(); place++) {
      durable = history.get(place) instanceof Given ? place + 1 : durable;
    }
  }

  /**
   * Goes back to the longest history that explains a world after the loss of the host that gave the
   * input, and says whether that lacks any input. Such a history is a beginning of this one,
   * without the messages that were waiting at its end, and then ticks alone.
   *
   * @param otherDifference what else speaks against the history that the oracle has
   */
  boolean cutBackTo(Reading seen, Supplier<Optional<String>> otherDifference) {
    List<Consumer<OracleWorld>> planned = logbook.history();
    List<String> differences = new ArrayList<>();
    for (int place = planned.size(); place >= durable; place--) {
      if (place < planned.size() && planned.get(place) instanceof Hashed) {
        continue;
      }
      if (planned.stream().limit(place).filter(Ticked.class::isInstance).count() > seen.tick) {
        continue;
      }
      if (place < planned.size()) {
        logbook.takeUp(planned.subList(0, place));
      }
      add(oracle -> oracle.host.stop());
      while (world().tick() < seen.tick) {
        tick();
      }
      Optional<String> difference = seen.differenceFrom(world()).or(otherDifference);
      if (difference.isEmpty()) {
        return planned.stream().skip(place).anyMatch(Given.class::isInstance);
      }
      differences.add(
          "\nwith " + place + " of " + planned.size() + " entries: " + difference.get());
    }
    throw new AssertionError("no history explains the world of tick " + seen.tick + differences);
  }

  /** Holds each hash to that of one JVM, which also covers what the oracle cannot see. */
  @SuppressWarnings("FutureReturnValueIgnored") // The outcomes are held to the oracle.
  void checkHashes(Model model) {
    Map<Integer, String> outcomes = world().host.outcomes;
    try (LocalSimulation alone =
        LocalSimulation.start(model, program.scenario().seed(), FailurePolicy.QUARANTINE)) {
      RealHost host = new RealHost(alone, program.scenario(), false, event -> {});
      for (Consumer<OracleWorld> entry : logbook.history()) {
        if (entry instanceof Ticked) {
          alone.step();
        } else if (entry instanceof Given given
            && !"STOPPED".equals(outcomes.get(given.input.number()))) {
          host.give(given.input);
        } else if (entry instanceof Hashed seen) {
          assertThat(seen.hash)
              .as("the hash at tick %s, against one JVM's", alone.tick())
              .isEqualTo(alone.<String>read(WorldView::stateHash));
        }
      }
    }
  }

  private void add(Consumer<OracleWorld> entry) {
    int before = events().size();
    logbook.add(entry);
    events().stream()
        .skip(before)
        .filter(event -> event.contains(" null quarantined "))
        .forEach(event -> everQuarantined.add(event.substring(event.lastIndexOf(' ') + 1)));
  }

  /**
   * All that was read of a world at one boundary.
   *
   * @param nextEvent the sequence number of the next event, which only a snapshot shows
   */
  record Reading(long tick, OptionalLong nextEvent, Observation observation, String hash) {
    static Reading of(WorldView view, Scenario scenario) {
      return new Reading(
          view.tick(),
          view instanceof WorldSnapshot snapshot
              ? OptionalLong.of(snapshot.state.nextEvent())
              : OptionalLong.empty(),
          Observation.of(view, scenario),
          view.stateHash());
    }

    Optional<String> differenceFrom(OracleWorld world) {
      long expected = world.events.nextSequence();
      return tick == world.tick() && nextEvent.orElse(expected) == expected
          ? observation.differenceFrom(world.observe())
          : Optional.of("the oracle's next event is " + world.tick() + "." + expected);
    }
  }
}
