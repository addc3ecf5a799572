package dev.orrery.samples.bench;

import dev.orrery.Entity;
import dev.orrery.Parameters;
import dev.orrery.Query;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.Murmuration;
import dev.orrery.samples.WolfSheep;
import dev.orrery.space.ContinuousSpace;
import java.lang.management.ManagementFactory;

/** The same ticks of one large dimension on two threads and on one. */
final class CoresTrial {
  private static final int CROWD = 200_000;

  private CoresTrial() {}

  /** Takes the name of a world. */
  public static void main(String[] args) {
    try (Simulation onTwo = start(args[0], 2);
        Simulation onOne = start(args[0], 1)) {
      for (int round = -2; round < Trials.rounds(3, 10); round++) {
        long busyBefore = nanosOfTickThreads();
        double two = nanosOfATick(onTwo);
        double busy = (double) (nanosOfTickThreads() - busyBefore);
        double one = nanosOfATick(onOne);
        if (round >= 0) {
          Trials.report("time", two / 1e6, one / 1e6);
          // While work is serial, one of the two threads is idle.
          Trials.report("serial", (2 * two - busy) / 1e6, busy / 1e6);
        }
      }
      Duel.check(onTwo.snapshot().stateHash().equals(onOne.snapshot().stateHash()), "state hashes");
      if (!args[0].equals("murmuration")) {
        ZoneBalance.report(onOne, args[0].equals("wolfsheep") ? "land" : "sky");
      }
    }
  }

  private static Simulation start(String world, int threads) {
    return switch (world) {
      case "murmuration" -> Duel.start(Murmuration.MODEL, threads);
      case "flocking" -> start(Standard.FLOCKING, Flocking.HUGE, threads);
      case "wolfsheep" -> start(Standard.WOLFSHEEP, WolfSheep.HUGE, threads);
      default -> startCrowd(threads);
    };
  }

  private static Simulation start(Standard standard, Parameters size, int threads) {
    return Simulation.start(
        standard.zoned().orElseThrow(),
        Settings.builder().threads(threads).parameters(size).build());
  }

  /** A flock at the huge size's density, of which nine tenths are in a tenth of the sky. */
  private static Simulation startCrowd(int threads) {
    double side = Math.sqrt(50.0 * CROWD);
    Parameters size = Flocking.HUGE.with(Flocking.BIRDS, CROWD).with(Flocking.SIDE, side);
    Simulation simulation = start(Standard.FLOCKING, size, threads);
    ContinuousSpace sky = Flocking.SKY;
    simulation.executeLocal(
        world ->
            world.in(
                "sky",
                dim -> {
                  int count = 0;
                  for (Entity bird : dim.all(Query.having(sky))) {
                    double scale = count++ % 10 == 0 ? 1 : Math.sqrt(0.1);
                    sky.moveTo(bird, scale * bird.get(sky.x()), scale * bird.get(sky.y()));
                  }
                  return count;
                }));
    return simulation;
  }

  private static double nanosOfATick(Simulation simulation) {
    long start = System.nanoTime();
    simulation.step();
    return (double) (System.nanoTime() - start);
  }

  private static long nanosOfTickThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("orrery-tick-"))
        .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
        .sum();
  }
}
