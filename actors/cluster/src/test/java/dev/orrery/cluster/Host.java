package dev.orrery.cluster;

import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.WorldView;
import dev.orrery.persistence.SaveStore;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.Stats;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A host of {@link Realm} that takes orders as lines of text, so that any JVM can be one. */
final class Host {
  private final Simulation simulation;

  Host(Simulation simulation) {
    this.simulation = simulation;
  }

  /** Runs one node, with settings from system properties, until standard input ends. */
  public static void main(String[] args) throws IOException {
    try {
      Host host = new Host(Simulation.start(Realm.model()));
      System.out.println("> started");
      BufferedReader in =
          new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        System.out.println("> " + host.obey(line));
      }
    } catch (SimulationException e) {
      System.out.println("> " + e.getMessage());
    }
  }

  String obey(String line) {
    String[] words = line.split(" ");
    return switch (words[0]) {
      case "step" -> {
        simulation.step(Long.parseLong(words[1]));
        yield state();
      }
      case "play" -> play();
      case "caravan" -> caravan(Integer.parseInt(words[1]), Integer.parseInt(words[2]));
      case "placement" -> ClusterNode.of(simulation).placement().toString();
      case "die-at" -> {
        Realm.hasStopped = false;
        Realm.deathPoint = words[1];
        yield "doomed";
      }
      case "close" -> {
        simulation.close();
        yield simulation.snapshot().stateHash();
      }
      default -> throw new IllegalArgumentException(line);
    };
  }

  /** Some ticks, with every sort of input, some of it on its way while the ticks are. */
  private String play() {
    List<Object> answers = new ArrayList<>();
    for (int round = 0; round < 2; round++) {
      CompletableFuture<Outcome<Long>> tax = simulation.submit(new Realm.Tax(simulation.tick()));
      CompletableFuture<Outcome<Void>> toll = simulation.send("town-1", new Realm.Toll(11));
      CompletableFuture<Outcome<Void>> gift = simulation.send(new EntityId(5), new Realm.Gift(4));
      simulation.step(4);
      answers.addAll(
          List.of(
              tax.join().result(),
              toll.join().status(),
              gift.join().status(),
              simulation.execute(new Realm.Tax(1))));
      simulation.save().join();
    }
    return answers + " " + state();
  }

  /** Says how many of a caravan are at their destination after one tick, and how much cargo. */
  private String caravan(int pedlars, int cargoBytes) {
    simulation.send("town-1", new Realm.Caravan(pedlars, cargoBytes, "town-2"));
    simulation.step();
    return simulation
            .read(
                world ->
                    world.dimension("town-2").all(Realm.PEDLAR).stream()
                        .filter(pedlar -> pedlar.get(Realm.GOLD) < 0)
                        .mapToLong(
                            pedlar ->
                                pedlar.get(Realm.CARGO) == null
                                    ? 0
                                    : pedlar.get(Realm.CARGO).length)
                        .summaryStatistics())
            .toString()
            .replaceAll(".*count=(\\d+), sum=(\\d+).*", "$1 pedlars, $2 bytes, ")
        + state();
  }

  private String state() {
    Stats stats = simulation.stats();
    return "tick %s %s, %s ticks, %s = %s + %s teleports"
        .formatted(
            simulation.tick(),
            simulation.read(WorldView::stateHash),
            stats.ticks(),
            stats.departed(),
            stats.arrived(),
            stats.returned());
  }

  /** The same world in one JVM. */
  static Simulation alone() {
    return Simulation.start(
        Realm.model(),
        Settings.builder().threads(1).tickRate(0).saveStore(SaveStore.inMemory()).build());
  }
}
