package dev.orrery.samples.bench;

import dev.orrery.Parameters;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** Runs one version of a standard model with seed after seed, and keeps its figures. */
final class Outcomes implements Runnable {
  /** Wide enough that few runs, or many rows, give no false alarm. */
  private static final double STANDARD_ERRORS = 6;

  private final LongFunction<double[]> version;
  private final List<double[]> runs = new ArrayList<>();

  Outcomes(Standard.Version version, Parameters size, int steps) {
    this.version = seed -> version.run(seed, size, steps);
  }

  @Override
  public void run() {
    runs.add(version.apply(runs.size() + 1L));
  }

  /** Throws unless the mean of each figure is the other's, within sampling error. */
  void checkAgainst(Outcomes other) {
    checkAgainst(other, 0);
  }

  /** Allows a further difference: {@code slack} times the mean, or times 1 if that is more. */
  void checkAgainst(Outcomes other, double slack) {
    for (int figure = 0; figure < runs.get(0).length; figure++) {
      double squares = squaresOf(figure) + other.squaresOf(figure);
      double variance = squares / (runs.size() + other.runs.size() - 2);
      double error = Math.sqrt(variance / runs.size() + variance / other.runs.size());
      Duel.check(
          Math.abs(meanOf(figure) - other.meanOf(figure))
              <= STANDARD_ERRORS * error + slack * Math.max(1, meanOf(figure)),
          "figure " + figure + " has means of " + meanOf(figure) + " and " + other.meanOf(figure));
    }
  }

  private double meanOf(int figure) {
    return runs.stream().mapToDouble(run -> run[figure]).sum() / runs.size();
  }

  private double squaresOf(int figure) {
    double mean = meanOf(figure);
    return runs.stream().mapToDouble(run -> (run[figure] - mean) * (run[figure] - mean)).sum();
  }
}
