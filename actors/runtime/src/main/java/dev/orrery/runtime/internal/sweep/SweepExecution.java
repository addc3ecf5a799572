package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.internal.table.TableFile;
import dev.orrery.runtime.Run;
import dev.orrery.runtime.Sweep;
import dev.orrery.runtime.internal.host.ActorRuntime;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One sweep under way. It starts runs some way ahead, and takes their results in order. */
public final class SweepExecution {
  private static final Logger LOG = LoggerFactory.getLogger(SweepExecution.class);

  /**
   * Enough that one slow run leaves no thread idle, and few enough that their rows fit in memory.
   */
  private static final int RUNS_AHEAD_PER_THREAD = 64;

  private static final int MAX_LOGGED_FAILURES = 10;

  private final RunDriver driver;
  private final Design design;
  private final List<Sweep.Progress> listeners;
  private final ModelDef model;
  private int failures;

  public SweepExecution(RunDriver driver, Design design, List<Sweep.Progress> listeners) {
    this.driver = driver;
    this.design = design;
    this.listeners = listeners;
    model = driver.origin.model();
  }

  public List<Run> run(@Nullable Path path) {
    driver.runtime.checkOutside("run");
    if (driver.runtime.isClosed()) {
      throw ActorRuntime.runtimeClosed();
    }
    if (path == null) {
      return runAll((run, number) -> {});
    }
    try (TableFile file = TableFile.open(path, columns())) {
      file.startAfresh();
      try {
        return runAll((run, number) -> write(file, run, number));
      } finally {
        file.sync();
      }
    }
  }

  private List<Run> runAll(ObjIntConsumer<EndedRun> writer) {
    int total = design.size();
    int ahead = RUNS_AHEAD_PER_THREAD * driver.runtime.settings().threads();
    List<Run> runs = new ArrayList<>();
    Deque<Future<EndedRun>> started = new ArrayDeque<>();
    try {
      while (runs.size() < total) {
        for (int next = runs.size() + started.size();
            next < total && started.size() < ahead;
            next++) {
          started.add(driver.start(design.seedOf(next), design.parametersOf(next)));
        }
        EndedRun run = await(started.element());
        started.remove();
        report(run);
        runs.add(run);
        writer.accept(run, runs.size());
        listeners.forEach(listener -> listener.ran(run, runs.size(), total));
      }
      return Collections.unmodifiableList(runs);
    } finally {
      // The last first, so that no thread that is set free takes up another.
      started.descendingIterator().forEachRemaining(left -> left.cancel(true));
    }
  }

  private static EndedRun await(Future<EndedRun> run) {
    try {
      return run.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SimulationException("the sweep was interrupted", e);
    } catch (ExecutionException e) {
      throw Failures.asStop(e);
    }
  }

  private void report(EndedRun run) {
    if (run.failure().isEmpty()) {
      return;
    }
    if (driver.runtime.isClosed()) {
      throw ActorRuntime.runtimeClosed();
    }
    if (++failures <= MAX_LOGGED_FAILURES) {
      LOG.warn(
          "the run with seed {} and {} failed{}",
          run.seed(),
          Names.quote(run.parameters().toString()),
          failures == MAX_LOGGED_FAILURES ? "; no more are logged" : "",
          run.failure().get());
    }
  }

  private List<String> columns() {
    TableFile.Columns columns = new TableFile.Columns("run", "seed", "tick", "error");
    model.parameters().forEach(parameter -> columns.add("parameter", parameter.name()));
    model.figures().ofWorld().forEach(figure -> columns.add("figure", figure.name()));
    return columns.names();
  }

  /** A run that failed gets a last row with the error, and no figures. */
  private void write(TableFile file, EndedRun run, int number) {
    long[] ticks = run.sampledTicks();
    for (int sample = 0; sample < ticks.length + (run.failure().isPresent() ? 1 : 0); sample++) {
      boolean failed = sample == ticks.length;
      List<@Nullable Object> row = new ArrayList<>();
      Collections.addAll(
          row,
          number,
          run.seed(),
          failed ? run.tick() : ticks[sample],
          failed ? run.error() : null);
      model.parameters().forEach(parameter -> row.add(run.parameters().get(parameter)));
      for (int figure = 0; figure < model.figures().ofWorld().size(); figure++) {
        row.add(failed ? null : run.samples().cell(sample, figure));
      }
      file.add(row);
    }
    file.flush();
  }

  /** Numbers the runs of a sweep from 0: the seed changes fastest, and the first factor slowest. */
  public record Design(List<List<Parameters>> factors, long firstSeed, int seeds) {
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
}
