package dev.orrery.samples.bench;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Lets several sides do the same work in turns, in one JVM. A shared machine's speed drifts over
 * seconds, and the turns of one round drift together.
 */
final class Race {
  private static final long TURN_NANOS = 100_000_000;

  private Race() {}

  /** Gives each round that counts, as the nanoseconds that a unit of each side's work took. */
  static void run(int warmUpRounds, int rounds, Consumer<double[]> report, Runnable... sides) {
    for (int round = -warmUpRounds; round < rounds; round++) {
      double[] nanos = Arrays.stream(sides).mapToDouble(Race::turn).toArray();
      if (round >= 0) {
        report.accept(nanos);
      }
    }
  }

  private static double turn(Runnable unit) {
    long start = System.nanoTime();
    long nanos;
    int units = 0;
    do {
      unit.run();
      units++;
      nanos = System.nanoTime() - start;
    } while (nanos < TURN_NANOS);
    return (double) nanos / units;
  }
}
