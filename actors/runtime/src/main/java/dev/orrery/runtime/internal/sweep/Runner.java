package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import dev.orrery.WorldView;
import dev.orrery.runtime.Run;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.ActorRuntime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes single runs from one origin. */
public final class Runner {
  private static final int MAX_ROWS = 1_000_000;

  final ActorRuntime runtime;
  final Origin origin;
  private final Parameters base;
  private final Length length;

  /**
   * How long a run is.
   *
   * @param everyTicks how often its figures are wanted on the way, or 0 for never
   */
  public record Length(long ticks, @Nullable Predicate<WorldView> until, long everyTicks) {}

  record Sample(long tick, Map<String, Double> figures) {}

  /** A run, and its figures before its end. */
  record Course(EndedRun run, List<Sample> samples) {}

  public Runner(ActorRuntime runtime, Origin origin, Parameters fixed, Length length) {
    this.runtime = runtime;
    this.origin = origin;
    this.length = length;
    base = origin.parameters(runtime.settings()).with(fixed);
  }

  public long defaultSeed() {
    return origin.seed(runtime.settings());
  }

  Future<Course> start(long seed, Parameters values) {
    return runtime.runs.submit(() -> run(seed, base.with(values)));
  }

  /** The same for a user, who may wait for other runs in a callback. */
  @SuppressWarnings("FutureReturnValueIgnored") // It only hands on a cancellation.
  public CompletableFuture<Run> startAlone(long seed, Parameters values) {
    CompletableFuture<Run> result = new CompletableFuture<>();
    Future<?> driver =
        runtime.runs.submit(
            () -> {
              EndedRun run = run(seed, base.with(values)).run;
              runtime.runs.deliveries.execute(
                  () ->
                      run.failure()
                          .ifPresentOrElse(
                              result::completeExceptionally, () -> result.complete(run)));
              return run;
            });
    result.whenComplete((run, failure) -> driver.cancel(failure != null));
    return result;
  }

  private Course run(long seed, Parameters parameters) {
    List<Sample> samples = Collections.synchronizedList(new ArrayList<>());
    Simulation started = null;
    try (Simulation simulation =
        runtime.startUnseen(origin.world(seed, parameters), runtime.runs.settings())) {
      started = simulation;
      if (length.until == null && length.everyTicks == 0) {
        simulation.step(length.ticks);
      } else if (!simulation.runUntil(world -> isOver(world, samples))) {
        throw ActorRuntime.runtimeClosed();
      }
      Map<String, Double> figures = simulation.read(WorldView::figures);
      return new Course(
          new EndedRun(seed, parameters, simulation.tick(), figures, Optional.empty()), samples);
    } catch (Throwable thrown) {
      long tick = started == null ? origin.tick() : started.tick();
      return new Course(
          new EndedRun(seed, parameters, tick, Map.of(), Optional.of(thrown)),
          List.copyOf(samples));
    }
  }

  /** It may be asked more than once at a boundary. */
  private boolean isOver(WorldView world, List<Sample> samples) {
    long tick = world.tick();
    if (tick - origin.tick() >= length.ticks
        || (length.until != null && length.until.test(world))) {
      return true;
    }
    if (length.everyTicks > 0
        && tick % length.everyTicks == 0
        && (samples.isEmpty() || samples.get(samples.size() - 1).tick != tick)) {
      if (samples.size() == MAX_ROWS) {
        throw new IllegalStateException("a run has at most " + MAX_ROWS + " rows");
      }
      samples.add(new Sample(tick, world.figures()));
    }
    return false;
  }
}
