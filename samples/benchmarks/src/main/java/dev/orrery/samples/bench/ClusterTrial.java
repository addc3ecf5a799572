package dev.orrery.samples.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.orrery.BooleanField;
import dev.orrery.Commands;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Ticks a world with next to no work on some JVMs, by turns with bare round trips between the same
 * JVMs: one for each phase, to all other nodes at once. A lone node is held against one other JVM.
 * Several nodes are then held against round trips through Pekko's reliable delivery too.
 */
final class ClusterTrial {
  private static final int DIMENSIONS = 6;
  private static final int TICKS = 1000;
  private static final int WARM_UP_ROUNDS = Trials.rounds(8, 12);
  private static final int ROUNDS = Trials.rounds(3, 5);
  private static final LongField TICKED = Field.ofLong("ticked");
  private static final BooleanField TRAVELS = Field.ofBoolean("travels");
  private static final Kind WALKER = Kind.of("walker", TICKED);

  private ClusterTrial() {}

  /** Takes the number of nodes and, in each of the other JVMs, the address of the first. */
  public static void main(String[] args) throws IOException {
    int nodes = Integer.parseInt(args[0]);
    try (BareRemoting bare = new BareRemoting()) {
      if (args.length > 1) {
        serve(bare, nodes, args[1]);
      } else {
        measure(bare, nodes);
      }
    }
  }

  private static void serve(BareRemoting bare, int nodes, String seed) throws IOException {
    System.out.println(bare.startEcho());
    if (nodes > 1) {
      System.out.println(ReliableDelivery.startEcho(bare.system));
      Simulation.start(model(), settings(nodes, seed, "127.0.0.1:0"));
    }
    System.in.transferTo(OutputStream.nullOutputStream());
  }

  private static void measure(BareRemoting bare, int nodes) throws IOException {
    String seed = SeedPorts.freeAddress();
    List<Process> others = new ArrayList<>();
    List<String> echoes = new ArrayList<>();
    try {
      for (int other = 1; other < Math.max(2, nodes); other++) {
        Process process = Trials.startHelper(ClusterTrial.class, Integer.toString(nodes), seed);
        others.add(process);
        echoes.add(nextLine(process));
      }
      try (Simulation simulation = Simulation.start(model(), settings(nodes, seed, seed))) {
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
          race(simulation, false, () -> bare.roundTrips(echoes, TICKS), round >= 0);
          race(simulation, true, () -> bare.roundTrips(echoes, 2 * TICKS), round >= 0);
        }
        long expected = (long) DIMENSIONS * TICKS * (WARM_UP_ROUNDS + ROUNDS);
        Duel.check(
            simulation.stats().arrived() == expected, "not every walker has arrived in every tick");
        if (nodes > 1) {
          // Last, so that the compiler has seen none of it while the other figures are taken.
          raceReliableDelivery(
              simulation,
              ReliableDelivery.connect(
                  bare.system, others.stream().map(ClusterTrial::nextLine).toList()),
              () -> bare.roundTrips(echoes, TICKS));
        }
      }
    } finally {
      others.forEach(Process::destroyForcibly);
    }
  }

  private static void race(
      Simulation simulation, boolean travels, Runnable baseline, boolean counts) {
    simulation.execute(Commands.set(TRAVELS, travels));
    Cost ours = Cost.of(() -> simulation.step(TICKS));
    Cost bare = Cost.of(baseline);
    if (counts) {
      String name = travels ? "teleports" : "tick";
      Trials.report(name, ours.micros, bare.micros);
      Trials.report(name + "-cpu", ours.cpuMicros, bare.cpuMicros);
    }
  }

  private static void raceReliableDelivery(
      Simulation simulation, ReliableDelivery delivery, Runnable bareRoundTrips) {
    simulation.execute(Commands.set(TRAVELS, false));
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      Cost ours = Cost.of(() -> simulation.step(TICKS));
      Cost reliable = Cost.of(() -> delivery.roundTrips(TICKS));
      Cost bare = Cost.of(bareRoundTrips);
      if (round >= 0) {
        Trials.report("reliable", ours.micros, reliable.micros);
        Trials.report("reliable-bare", reliable.micros, bare.micros);
      }
    }
  }

  private static String nextLine(Process process) {
    return process.inputReader(StandardCharsets.UTF_8).lines().findFirst().orElseThrow();
  }

  /** For each tick: the time, and the processor time of this JVM. */
  private record Cost(double micros, double cpuMicros) {
    static Cost of(Runnable ticks) {
      OperatingSystemMXBean system =
          (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
      long cpuNanos = system.getProcessCpuTime();
      long startNanos = System.nanoTime();
      ticks.run();
      return new Cost(
          (System.nanoTime() - startNanos) / 1e3 / TICKS,
          (system.getProcessCpuTime() - cpuNanos) / 1e3 / TICKS);
    }
  }

  private static Settings settings(int nodes, String seed, String address) {
    return Settings.builder()
        .tickRate(0)
        .set("orrery.cluster.seeds", seed)
        .set("orrery.cluster.address", address)
        .set("orrery.cluster.nodes", Integer.toString(nodes))
        .build();
  }

  /** Each dimension has one walker, which may go on to the next, and so to another node. */
  private static Model model() {
    Model.Builder model = Model.builder().kinds(WALKER).shared(TRAVELS);
    for (int number = 0; number < DIMENSIONS; number++) {
      String next = "room-" + (number + 1) % DIMENSIONS;
      model.dimension(
          "room-" + number,
          room ->
              room.onCreate(at -> at.spawn(WALKER))
                  .onTick(
                      at -> {
                        for (Entity walker : at.all(WALKER)) {
                          walker.add(TICKED, 1);
                          if (at.shared().get(TRAVELS)) {
                            walker.teleportTo(next);
                          }
                        }
                      }));
    }
    return model.build();
  }
}
