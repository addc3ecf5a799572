package dev.orrery.samples.bench;

import dev.orrery.runtime.Simulation;
import dev.orrery.samples.Murmuration;
import java.lang.management.ManagementFactory;

/** The same ticks of the million birds on two threads and on one. */
final class MurmurationTrial {
  private MurmurationTrial() {}

  /** Takes no arguments. */
  public static void main(String[] args) {
    try (Simulation onTwo = Duel.start(Murmuration.MODEL, 2);
        Simulation onOne = Duel.start(Murmuration.MODEL, 1)) {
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
    }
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
