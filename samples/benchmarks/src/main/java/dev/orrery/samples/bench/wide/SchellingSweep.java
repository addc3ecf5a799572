package dev.orrery.samples.bench.wide;

import dev.orrery.Parameters;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.runtime.Sweep;
import dev.orrery.samples.Schelling;
import dev.orrery.samples.bench.peers.PlainSchelling;
import java.util.stream.LongStream;

/** A sweep of Schelling's model over 16 seeds on all cores. The plain side is a parallel stream. */
final class SchellingSweep implements Workload {
  private static final int SEEDS = 16;
  private static final int STEPS = 20;

  private final SimulationRuntime runtime = SimulationRuntime.create(Settings.load());
  private final Parameters size;
  private double ourMean;
  private double plainMean;

  SchellingSweep(int agents) {
    size =
        Parameters.of(Schelling.AGENTS, agents).with(Schelling.SIDE, (int) Math.sqrt(1.6 * agents));
  }

  @Override
  public void ours() {
    ourMean =
        Sweep.of(Schelling.MODEL)
            .parameters(size)
            .seeds(1, SEEDS)
            .ticks(STEPS)
            .run(runtime)
            .stream()
            .mapToDouble(run -> run.figure("happy"))
            .average()
            .orElseThrow();
  }

  @Override
  public void plain() {
    plainMean =
        LongStream.rangeClosed(1, SEEDS)
            .parallel()
            .mapToDouble(seed -> PlainSchelling.run(seed, size, STEPS)[0])
            .average()
            .orElseThrow();
  }

  /** The two sides draw different numbers, so they agree only to two places. */
  @Override
  public double ourResult() {
    return Math.rint(100 * ourMean);
  }

  @Override
  public double plainResult() {
    return Math.rint(100 * plainMean);
  }

  @Override
  public void close() {
    runtime.close();
  }
}
