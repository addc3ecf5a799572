package dev.orrery.inspector.internal.api;

import dev.orrery.SimulationException;
import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The routes that pause, resume, step and save. Each action ends even if its client leaves. */
public final class ControlRoutes {
  private static final int MAX_WAITING = 16;
  private static final int MAX_STEP = 10_000;
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final SimulationHandle handle;
  private final Semaphore permits = new Semaphore(MAX_WAITING);

  private record Answer(boolean done, String status, long tick) {}

  public ControlRoutes(SimulationHandle handle) {
    this.handle = handle;
  }

  public List<Route> routes() {
    return List.of(
        Route.post("/api/pause", request -> perform(() -> handle.setRunning(false))),
        Route.post("/api/resume", request -> perform(() -> handle.setRunning(true))),
        Route.post("/api/step", request -> step(request.whole("ticks", 1, MAX_STEP, 1)), "ticks"),
        Route.post("/api/save", request -> perform(handle::save)));
  }

  private HttpReply step(int ticks) {
    return perform(() -> handle.step(ticks));
  }

  private HttpReply perform(Supplier<CompletableFuture<?>> action) {
    if (!handle.progress().started.isDone()) {
      throw new Rejection(503, "the simulation has not started yet");
    }
    checkAlive();
    boolean done;
    try {
      done = handle.await(begin(action), TIMEOUT, () -> true);
    } catch (ExecutionException e) {
      throw rejection(Objects.requireNonNullElse(e.getCause(), e));
    }
    if (!done) {
      checkAlive();
    }
    RuntimeRoutes.Health health = RuntimeRoutes.Health.of(handle);
    return HttpReply.json(done ? 200 : 202, new Answer(done, health.status(), health.tick()));
  }

  private CompletableFuture<?> begin(Supplier<CompletableFuture<?>> action) {
    if (!permits.tryAcquire()) {
      throw new Rejection(503, MAX_WAITING + " requests are already waiting for the world");
    }
    try {
      return action.get().whenComplete((result, thrown) -> permits.release());
    } catch (IllegalStateException | SimulationException e) {
      permits.release();
      throw rejection(e);
    }
  }

  private void checkAlive() {
    SimulationException failure = handle.progress().failure();
    if (failure != null) {
      throw new Rejection(409, "the simulation has failed: " + failure.getMessage());
    } else if (handle.progress().ended.isDone()) {
      throw new Rejection(409, "the simulation is closed");
    }
  }

  private static Rejection rejection(Throwable cause) {
    return new Rejection(
        cause instanceof IllegalStateException ? 409 : 500, String.valueOf(cause.getMessage()));
  }
}
