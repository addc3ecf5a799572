package dev.orrery.samples.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs a duel in fresh JVMs. A fork's figure is the median ratio of its neighbouring iterations.
 */
final class DuelRunner {
  private static final TimeValue ITERATION = TimeValue.milliseconds(100);

  /** Even, so that measuring starts on our side. */
  private static final int WARM_UP_ITERATIONS = 30;

  private static final int QUICK_WARM_UP_ITERATIONS = 16;

  private DuelRunner() {}

  /** {@code flags} name the duel's boolean parameters that are to be true. */
  static Measurement run(
      boolean quick, Class<? extends Duel> duel, int ticksPerUnit, String... flags) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(duel.getName())
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.MICROSECONDS)
            .operationsPerInvocation(ticksPerUnit)
            .forks(quick ? 1 : 5)
            .warmupIterations(quick ? QUICK_WARM_UP_ITERATIONS : WARM_UP_ITERATIONS)
            .warmupTime(ITERATION)
            .measurementIterations(quick ? 10 : 40)
            .measurementTime(ITERATION)
            .jvmArgsAppend("-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch")
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    Arrays.stream(flags).forEach(flag -> options.param(flag, "true"));
    try {
      return summarise(new Runner(options.build()).runSingle().getBenchmarkResults());
    } catch (RunnerException e) {
      // JMH keeps what the benchmark threw as suppressed in the cause.
      Throwable[] thrown = Objects.requireNonNullElse(e.getCause(), e).getSuppressed();
      throw new IllegalStateException(
          "JMH could not run "
              + duel.getSimpleName()
              + ": "
              + (thrown.length == 0 ? e.getMessage() : thrown[0]),
          e);
    }
  }

  private static Measurement summarise(Collection<BenchmarkResult> forks) {
    List<Double> ours = new ArrayList<>();
    List<Double> baseline = new ArrayList<>();
    List<Double> forkRatios = new ArrayList<>();
    for (BenchmarkResult fork : forks) {
      List<Double> ratios = new ArrayList<>();
      for (Iterator<IterationResult> turns = fork.getIterationResults().iterator();
          turns.hasNext(); ) {
        double ourTime = turns.next().getPrimaryResult().getScore();
        double theirTime = turns.next().getPrimaryResult().getScore();
        ours.add(ourTime);
        baseline.add(theirTime);
        ratios.add(ourTime / theirTime);
      }
      forkRatios.add(Measurement.median(ratios));
    }
    String times =
        String.format(
            Locale.ROOT,
            "%,.0f us a tick, against %,.0f",
            Measurement.median(ours),
            Measurement.median(baseline));
    return new Measurement(
        Measurement.median(forkRatios),
        Collections.min(forkRatios),
        Collections.max(forkRatios),
        times);
  }
}
