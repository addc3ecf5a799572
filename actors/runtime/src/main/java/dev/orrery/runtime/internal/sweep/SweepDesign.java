package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import java.util.List;

/** Numbers the runs of a sweep from 0: the seed changes fastest, and the first factor slowest. */
public record SweepDesign(List<List<Parameters>> factors, long firstSeed, int seeds) {
  int size() {
    return factors.stream().mapToInt(List::size).reduce(seeds, Math::multiplyExact);
  }

  long seedOf(int run) {
    return firstSeed + run % seeds;
  }

  Parameters parametersOf(int run) {
    Parameters all = Parameters.NONE;
    int runsPerValue = size();
    for (List<Parameters> factor : factors) {
      runsPerValue /= factor.size();
      all = all.with(factor.get(run / runsPerValue % factor.size()));
    }
    return all;
  }
}
