package dev.orrery.runtime;

import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.sweep.RunDriver;
import dev.orrery.runtime.internal.sweep.RunOrigin;
import dev.orrery.runtime.internal.sweep.SweepExecution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a model once for each combination of some parameters' values and some seeds, as many at a
 * time as a runtime has threads. The results, and their order, do not depend on that number.
 *
 * <p>A run takes the runtime's settings, but it saves nothing, records nothing, is not paced and
 * has no inspector. Any hook that throws ends it. A job that is started with no delay is due in the
 * next tick, unless {@code orrery.jobs.due-after} says otherwise.
 *
 * <p>This is a builder: each method changes it, and later changes do not reach runs that have
 * started. Bad input throws {@link IllegalArgumentException}.
 */
public final class Sweep {
  private static final int MAX_RUNS = 10_000_000;

  private final RunOrigin origin;
  private final Set<Parameter<?>> varied = new HashSet<>();
  private final List<List<Parameters>> factors = new ArrayList<>();
  private Parameters fixed = Parameters.NONE;
  private OptionalLong firstSeed = OptionalLong.empty();
  private int seeds = 1;
  private long ticks = -1;
  private long everyTicks;
  private boolean keepsWorlds;
  private @Nullable Predicate<WorldView> until;
  private @Nullable Path file;
  private final List<Progress> listeners = new ArrayList<>();

  /** A listener for a sweep's progress. See {@link Sweep#onProgress}. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Called on the sweep's thread once a run, and all before it, have ended. What it throws ends
     * the sweep.
     */
    void ran(Run run, int done, int total);
  }

  private Sweep(RunOrigin origin) {
    this.origin = origin;
  }

  /** A sweep of new worlds. The runtime's settings give what the sweep does not. */
  public static Sweep of(Model model) {
    return new Sweep(RunOrigin.of(model));
  }

  /**
   * A sweep in which each run continues from a snapshot. The snapshot gives the seed and parameters
   * that the sweep does not. No {@linkplain Model.Builder#hostState host's state} is restored.
   */
  public static Sweep of(Snapshot snapshot) {
    return new Sweep(RunOrigin.of(snapshot));
  }

  /** Sets parameters for all runs. A parameter that is also varied takes the varied values. */
  public Sweep parameters(Parameters values) {
    fixed = fixed.with(origin.check(values));
    return this;
  }

  /**
   * Varies a parameter: each value is tried with each combination so far. The parameter that is
   * varied first changes slowest.
   */
  public <T> Sweep vary(Parameter<T> parameter, List<T> values) {
    return vary(values.stream().map(value -> Parameters.of(parameter, value)).toList());
  }

  /**
   * Varies several parameters together: each point, as of a Latin hypercube, is tried with each
   * combination so far.
   */
  public Sweep vary(List<Parameters> points) {
    if (points.isEmpty()) {
      throw new IllegalArgumentException("there are no values to vary over");
    }
    Set<Parameter<?>> added = new HashSet<>();
    points.forEach(point -> added.addAll(origin.check(point).asMap().keySet()));
    for (Parameter<?> parameter : added) {
      if (varied.contains(parameter)) {
        throw new IllegalArgumentException(
            "parameter " + Names.quote(parameter.name()) + " is varied twice");
      }
    }
    varied.addAll(added);
    factors.add(List.copyOf(points));
    return this;
  }

  /** Runs each combination with each seed from the first to the last, both included. */
  public Sweep seeds(long first, long last) {
    if (last < first || Long.compareUnsigned(last - first, MAX_RUNS) >= 0) {
      throw new IllegalArgumentException(
          "a sweep takes from 1 seed to at most %s, not those from %s to %s"
              .formatted(MAX_RUNS, first, last));
    }
    firstSeed = OptionalLong.of(first);
    seeds = (int) (last - first + 1);
    return this;
  }

  /** Sets how many ticks each run makes at most. Every sweep needs this. */
  public Sweep ticks(long count) {
    Failures.checkTicks(count);
    ticks = count;
    return this;
  }

  /**
   * Ends a run early once a condition holds. If there are several conditions, they are tested in
   * order, and any of them ends the run. Several runs may test one at once. A condition that throws
   * fails its run.
   */
  public Sweep until(Predicate<WorldView> condition) {
    Objects.requireNonNull(condition, "condition");
    until = until == null ? condition : until.or(condition);
    return this;
  }

  /**
   * Replaces a file with a row for each run, as the sweep goes. The columns are run, seed, tick,
   * error, the parameters and the figures. A later call names another file instead.
   *
   * @param path its ending gives the format: {@code .csv}, {@code .tsv} or {@code .jsonl}, and then
   *     {@code .gz} to compress it
   * @throws IllegalArgumentException if the ending is that of another format
   */
  public Sweep writeTo(Path path) {
    TableFile.checkName(Objects.requireNonNull(path, "path"));
    file = path;
    return this;
  }

  /**
   * Also samples the figures at each tick that is a multiple of {@code count}, up to 10 million
   * times in a run. The samples are in {@link Run#series}, and are further rows in the file.
   */
  public Sweep sampleEvery(long count) {
    if (count < 1) {
      throw new IllegalArgumentException("samples are at least 1 tick apart, not " + count);
    }
    everyTicks = count;
    return this;
  }

  /** Keeps the world that each run ends with, in {@link Run#world}. They all stay in memory. */
  public Sweep keepWorlds() {
    keepsWorlds = true;
    return this;
  }

  /** Adds a listener, which is told of each run in order, on the thread that runs the sweep. */
  public Sweep onProgress(Progress listener) {
    listeners.add(Objects.requireNonNull(listener, "listener"));
    return this;
  }

  /** Runs the sweep on a runtime of its own, with the settings of {@link Settings#load}. */
  public List<Run> run() {
    try (SimulationRuntime runtime = SimulationRuntime.create(Settings.load())) {
      return run(runtime);
    }
  }

  /**
   * Runs the sweep, of at most 10 million runs, and gives them in order, the seed changing fastest.
   * A run that fails is logged and listed, and the rest go on.
   *
   * @throws SimulationException if the file cannot be written, or this thread is interrupted
   */
  public List<Run> run(SimulationRuntime runtime) {
    double count = factors.stream().mapToDouble(List::size).reduce(seeds, (a, b) -> a * b);
    if (count > MAX_RUNS) {
      throw new IllegalArgumentException(
          "a sweep has at most " + MAX_RUNS + " runs, not " + (long) count);
    }
    RunDriver runner = runner(runtime);
    SweepExecution.Design design =
        new SweepExecution.Design(
            List.copyOf(factors), firstSeed.orElse(runner.defaultSeed()), seeds);
    return new SweepExecution(runner, design, List.copyOf(listeners)).run(file);
  }

  /**
   * Starts one run, as a calibration loop would, and returns at once. The future fails if the run
   * does, and cancelling it ends the run.
   *
   * @throws IllegalArgumentException if the sweep varies anything, has seeds, or writes to a file
   */
  public CompletableFuture<Run> runOne(SimulationRuntime runtime, long seed, Parameters values) {
    if (!factors.isEmpty() || firstSeed.isPresent() || file != null) {
      throw new IllegalArgumentException(
          "runOne makes a single run, so its sweep takes no vary, seeds or writeTo");
    }
    return runner(runtime).startAlone(seed, origin.check(values));
  }

  private RunDriver runner(SimulationRuntime runtime) {
    if (ticks < 0) {
      throw new IllegalArgumentException("say how long a run is, with ticks(...)");
    }
    return new RunDriver(
        (ActorRuntime) runtime,
        origin,
        fixed,
        new RunDriver.Options(ticks, until, everyTicks, keepsWorlds));
  }
}
