package dev.orrery.inspector.internal.api;

import dev.orrery.SimulationException;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Pause, resume, step and save. Once one is asked for, it is done even if its client leaves. */
public final class Controls {
  private static final int MAX_WAITING = 16;
  private static final int MAX_STEP = 10_000;
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final SimulationHandle window;
  private final Semaphore room = new Semaphore(MAX_WAITING);

  private record Answer(boolean done, String status, long tick) {}

  public Controls(SimulationHandle window) {
    this.window = window;
  }

  public List<Route> routes() {
    return List.of(
        Route.post("/api/pause", request -> perform(() -> window.setRunning(false))),
        Route.post("/api/resume", request -> perform(() -> window.setRunning(true))),
        Route.post("/api/step", request -> step(request.whole("ticks", 1, MAX_STEP, 1)), "ticks"),
        Route.post("/api/save", request -> perform(window::save)));
  }

  private Reply step(int ticks) {
    return perform(() -> window.step(ticks));
  }

  private Reply perform(Supplier<CompletableFuture<?>> action) {
    if (!window.progress().started.isDone()) {
      throw new Rejection(503, "the simulation has not started yet");
    }
    checkAlive();
    boolean done;
    try {
      done = window.await(begin(action), PATIENCE, () -> true);
    } catch (ExecutionException e) {
      throw rejection(Objects.requireNonNullElse(e.getCause(), e));
    }
    if (!done) {
      checkAlive();
    }
    RuntimeRoutes.Health health = RuntimeRoutes.Health.of(window);
    return Reply.json(done ? 200 : 202, new Answer(done, health.status(), health.tick()));
  }

  private CompletableFuture<?> begin(Supplier<CompletableFuture<?>> action) {
    if (!room.tryAcquire()) {
      throw new Rejection(503, MAX_WAITING + " requests are already waiting for the world");
    }
    try {
      return action.get().whenComplete((result, thrown) -> room.release());
    } catch (IllegalStateException | SimulationException e) {
      room.release();
      throw rejection(e);
    }
  }

  private void checkAlive() {
    SimulationException failure = window.progress().failure();
    if (failure != null) {
      throw new Rejection(409, "the simulation has failed: " + failure.getMessage());
    } else if (window.progress().ended.isDone()) {
      throw new Rejection(409, "the simulation is closed");
    }
  }

  private static Rejection rejection(Throwable cause) {
    return new Rejection(
        cause instanceof IllegalStateException ? 409 : 500, String.valueOf(cause.getMessage()));
  }
}
