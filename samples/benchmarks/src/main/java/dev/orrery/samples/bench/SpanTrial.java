package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.WorldView;
import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.WolfSheep;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Has a huge model's one dimension span three JVMs of one thread each. It holds the bytes on the
 * wire against those at a quarter of the area, and the home node's processor time against that of a
 * JVM which runs it all.
 */
final class SpanTrial {
  private static final int NODES = 3;
  private static final int WARM_UP_TICKS = 12;
  private static final int TICKS = Trials.rounds(6, 12);

  private SpanTrial() {}

  /** For each tick. */
  private record Cost(double kilobytes, double cpuMillis, String stateHash) {}

  /**
   * Takes a model and, in each of the other JVMs, the share of its side and the first's address.
   */
  public static void main(String[] args) throws IOException {
    if (args.length > 1) {
      Settings.Builder settings = settings(args[0], Double.parseDouble(args[1]));
      Simulation.start(model(args[0]), joining(settings, args[2], "127.0.0.1:0"));
      System.in.transferTo(OutputStream.nullOutputStream());
      return;
    }
    Cost quarter = onNodes(args[0], 0.5);
    Cost whole = onNodes(args[0], 1);
    Cost alone;
    try (Simulation simulation = Simulation.start(model(args[0]), settings(args[0], 1).build())) {
      alone = costOf(simulation);
    }
    Duel.check(whole.stateHash.equals(alone.stateHash), "state hashes");
    Trials.report("bytes", whole.kilobytes, quarter.kilobytes);
    Trials.report("cpu", whole.cpuMillis, alone.cpuMillis);
  }

  private static Cost onNodes(String name, double side) throws IOException {
    String seed = SeedPorts.freeAddress();
    List<Process> others = new ArrayList<>();
    try {
      while (others.size() < NODES - 1) {
        others.add(Trials.startHelper(SpanTrial.class, name, Double.toString(side), seed));
      }
      try (Simulation simulation =
          Simulation.start(model(name), joining(settings(name, side), seed, seed))) {
        return costOf(simulation);
      }
    } finally {
      others.forEach(Process::destroyForcibly);
    }
  }

  private static Cost costOf(Simulation simulation) {
    MeterRegistry metrics = new SimpleMeterRegistry();
    Inspector.metrics(simulation).bindTo(metrics);
    simulation.step(WARM_UP_TICKS);
    double bytes = -bytesOnTheWire(metrics);
    long cpuNanos = -cpuNanos();
    simulation.step(TICKS);
    cpuNanos += cpuNanos();
    bytes += bytesOnTheWire(metrics);
    return new Cost(
        bytes / 1e3 / TICKS, cpuNanos / 1e6 / TICKS, simulation.read(WorldView::stateHash));
  }

  /** Of all Java threads. The compiler's would swamp a run as short as this. */
  private static long cpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Arrays.stream(threads.getAllThreadIds()).map(threads::getThreadCpuTime).sum();
  }

  /** All that has gone to and from this node, which leads and is the dimension's home. */
  private static double bytesOnTheWire(MeterRegistry metrics) {
    return Stream.of("orrery.node.sent", "orrery.node.received")
        .flatMap(name -> metrics.find(name).functionCounters().stream())
        .mapToDouble(FunctionCounter::count)
        .sum();
  }

  private static Model model(String name) {
    return (name.equals("flocking") ? Standard.FLOCKING : Standard.WOLFSHEEP).zoned().orElseThrow();
  }

  /** The huge size, with a share of its side and the same density. */
  private static Settings.Builder settings(String name, double side) {
    Parameters birds = Flocking.HUGE;
    Parameters herds = WolfSheep.HUGE;
    Parameters size =
        name.equals("flocking")
            ? birds
                .with(Flocking.SIDE, side * birds.get(Flocking.SIDE))
                .with(Flocking.BIRDS, (int) (side * side * birds.get(Flocking.BIRDS)))
            : herds
                .with(WolfSheep.SIDE, (int) (side * herds.get(WolfSheep.SIDE)))
                .with(WolfSheep.FLOCK, (int) (side * side * herds.get(WolfSheep.FLOCK)))
                .with(WolfSheep.PACK, (int) (side * side * herds.get(WolfSheep.PACK)));
    return Settings.builder().threads(1).tickRate(0).parameters(size);
  }

  private static Settings joining(Settings.Builder settings, String seed, String address) {
    return settings
        .set("orrery.cluster.seeds", seed)
        .set("orrery.cluster.address", address)
        .set("orrery.cluster.nodes", Integer.toString(NODES))
        .set("orrery.cluster.span-above", "always")
        .set("orrery.cluster.snapshot-on-close", "1MiB")
        .build();
  }
}
