package dev.orrery.samples.bench;

import dev.orrery.runtime.Simulation;
import dev.orrery.samples.bench.peers.ArtemisMovers;
import dev.orrery.samples.bench.peers.DominionMovers;
import java.util.stream.IntStream;

/** Position += velocity for a million entities, against the faster of two entity systems. */
final class EcsTrial {
  private static final int COUNT = 1_000_000;

  private EcsTrial() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    Movers.warmUp(Movers::moveByHandles);
    ArtemisMovers artemis = new ArtemisMovers(COUNT, Movers::speedOf);
    DominionMovers dominion = new DominionMovers(COUNT, Movers::speedOf);
    // A full collection lays their components side by side, which is their best case.
    Footprint.heapAfterCollecting();
    long[] ticks = new long[2];
    try (Simulation ours = Duel.start(Movers.model(COUNT, Movers::moveByHandles), 1)) {
      Race.run(
          Trials.rounds(6, 15),
          Trials.rounds(5, 20),
          nanos -> {
            double perTick = nanos[0] / MoveDuel.TICKS / 1e6;
            Trials.report("faster", perTick, Math.min(nanos[1], nanos[2]) / 1e6);
            Trials.report("artemis", perTick, nanos[1] / 1e6);
            Trials.report("dominion", perTick, nanos[2] / 1e6);
          },
          () -> ours.step(MoveDuel.TICKS),
          () -> {
            artemis.tick();
            ticks[0]++;
          },
          () -> {
            dominion.tick();
            ticks[1]++;
          });
      double inATick = 2 * IntStream.range(0, COUNT).mapToDouble(Movers::speedOf).sum();
      Duel.check(Movers.distanceIn(ours.snapshot()) == inATick * ours.tick(), "Orrery");
      Duel.check(artemis.distance() == inATick * ticks[0], "artemis-odb");
      Duel.check(dominion.distance() == inATick * ticks[1], "Dominion");
    }
  }
}
