package dev.orrery.runtime.internal.sweep;

import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.host.HostLink.GuardedFuture;
import dev.orrery.runtime.Run;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.recording.FigureReader;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes single runs from one origin. */
public final class RunDriver {
  final ActorRuntime runtime;
  final RunOrigin origin;
  private final Parameters base;
  private final Options course;
  private final FigureReader reader = new FigureReader();

  /**
   * How long a run is, and what is kept of it.
   *
   * @param everyTicks how often its figures are wanted on the way, or 0 for never
   */
  public record Options(
      long ticks, @Nullable Predicate<WorldView> until, long everyTicks, boolean keepsWorld) {}

  public RunDriver(ActorRuntime runtime, RunOrigin origin, Parameters fixed, Options course) {
    this.runtime = runtime;
    this.origin = origin;
    this.course = course;
    base = origin.parameters(runtime.settings()).with(fixed);
  }

  public long defaultSeed() {
    return origin.seed(runtime.settings());
  }

  Future<EndedRun> start(long seed, Parameters values) {
    return runtime.runs.submit(() -> run(seed, base.with(values)));
  }

  /**
   * Starts one run outside a sweep. Its future completes on a delivery thread, so a callback may
   * wait for other runs.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // It only hands on a cancellation.
  public CompletableFuture<Run> startAlone(long seed, Parameters values) {
    CompletableFuture<Run> result = new GuardedFuture<>(runtime::checkOutside);
    Future<?> driver =
        runtime.runs.submit(
            () -> {
              EndedRun run = run(seed, base.with(values));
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

  private EndedRun run(long seed, Parameters parameters) {
    FigureSamples samples = new FigureSamples(origin.model().figures().ofWorld());
    Simulation started = null;
    try (Simulation simulation =
        runtime.startUnseen(
            origin.world(seed, parameters, runtime.runs.settings()), runtime.runs.settings())) {
      started = simulation;
      if (course.until == null && course.everyTicks == 0) {
        simulation.step(course.ticks);
      } else if (!simulation.runUntil(world -> isOver(world, samples))) {
        throw ActorRuntime.runtimeClosed();
      }
      long tick =
          simulation.read(
              world -> {
                samples.add(world, reader);
                return world.tick();
              });
      Snapshot kept = course.keepsWorld ? simulation.snapshot() : null;
      return new EndedRun(seed, parameters, tick, samples, kept, Optional.empty());
    } catch (Throwable thrown) {
      long tick = started == null ? origin.tick() : started.tick();
      return new EndedRun(seed, parameters, tick, samples, null, Optional.of(thrown));
    }
  }

  private boolean isOver(WorldView world, FigureSamples samples) {
    if (course.everyTicks > 0 && world.tick() % course.everyTicks == 0) {
      samples.add(world, reader);
    }
    return world.tick() - origin.tick() >= course.ticks
        || (course.until != null && course.until.test(world));
  }
}
