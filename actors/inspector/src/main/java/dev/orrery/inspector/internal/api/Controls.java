package dev.orrery.inspector.internal.api;

import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.inspector.internal.http.Reply;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.Window;
import dev.orrery.runtime.internal.watch.Daemons;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Pause, resume, step and save. They run in order on one thread, so a client that leaves, or is cut
 * off, does not stop one halfway.
 */
public final class Controls {
  private static final int MAX_WAITING = 16;
  private static final int MAX_STEP = 10_000;
  private static final long PATIENCE_SECONDS = 5;

  private final Window window;
  private final ExecutorService thread =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(MAX_WAITING),
          Daemons.named("orrery-inspector-control"));

  private record Answer(boolean done, String status, long tick) {}

  public Controls(Window window) {
    this.window = window;
  }

  public List<Route> routes() {
    return List.of(
        Route.post("/api/pause", request -> answer(run(Simulation::pause))),
        Route.post("/api/resume", request -> answer(run(Simulation::resume))),
        Route.post("/api/step", this::step, "ticks"),
        Route.post("/api/save", request -> save()));
  }

  public void close() {
    thread.shutdownNow();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The save's own future is composed in.
  private Reply save() {
    return answer(call(Simulation::save).thenCompose(save -> save));
  }

  private Reply step(Request request) {
    int ticks = request.whole("ticks", 1, MAX_STEP, 1);
    return answer(run(simulation -> simulation.step(ticks)));
  }

  private CompletableFuture<?> run(Consumer<Simulation> action) {
    return call(
        simulation -> {
          action.accept(simulation);
          return true;
        });
  }

  private <T> CompletableFuture<T> call(Function<Simulation, T> action) {
    Simulation simulation = window.simulation.getNow(null);
    if (simulation == null) {
      throw new Rejection(503, "the simulation has not started yet");
    }
    if (window.progress().failure() != null) {
      // A call would count as the host's having seen the failure, which close then would not throw.
      throw new Rejection(409, "the simulation has failed");
    }
    try {
      return CompletableFuture.supplyAsync(() -> action.apply(simulation), thread);
    } catch (RejectedExecutionException e) {
      throw new Rejection(503, MAX_WAITING + " requests are already waiting for the world");
    }
  }

  private Reply answer(CompletableFuture<?> work) {
    boolean done = false;
    try {
      work.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      done = true;
    } catch (TimeoutException e) {
      // It goes on, and the answer says so.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new Rejection(
          cause instanceof IllegalStateException ? 409 : 500, String.valueOf(cause.getMessage()));
    }
    RuntimeRoutes.Health health = RuntimeRoutes.Health.of(window);
    return Reply.json(done ? 200 : 202, new Answer(done, health.status(), health.tick()));
  }
}
