package dev.orrery.inspector.internal.api;

import dev.orrery.SimulationException;
import dev.orrery.inspector.internal.http.HttpReply;
import dev.orrery.inspector.internal.http.Request;
import dev.orrery.inspector.internal.http.Route;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.metrics.ActorMetrics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The routes for health, the watchdog and the actors' counters. None waits for the world. */
public record RuntimeRoutes(SimulationHandle handle) {
  private static final int MAX_ACTORS = 20_000;

  /** The counters of one actor. */
  public record Actor(
      String name,
      String role,
      int mailboxSize,
      long processed,
      double busyMillis,
      double waitedMillis) {
    public static Actor of(ActorMetrics metrics) {
      ActorMetrics.Reading now = metrics.read();
      return new Actor(
          metrics.name,
          metrics.role,
          now.mailboxSize(),
          now.processed(),
          millis(now.busyNanos()),
          millis(now.waitedNanos()));
    }
  }

  /** What holds up a tick. */
  public record StallReport(
      String dimension, long tick, String hook, long elapsedMillis, List<String> stack) {
    static StallReport of(Stall stall) {
      return new StallReport(
          stall.dimension(),
          stall.tick(),
          stall.hook(),
          stall.elapsed().toMillis(),
          stall.stack().stream().map(Object::toString).toList());
    }
  }

  /** The watchdog's report. */
  public record Health(
      String status, long tick, @Nullable String failure, List<StallReport> stalls) {
    public static Health of(SimulationHandle handle) {
      ClockStatus progress = handle.progress();
      SimulationException failure = progress.failure();
      List<StallReport> stalls = handle.stalls().stream().map(StallReport::of).toList();
      String status = progress.isRunning() ? "running" : "paused";
      if (failure != null) {
        status = "failed";
      } else if (!stalls.isEmpty()) {
        status = "stalled";
      } else if (!progress.started.isDone()) {
        status = "starting";
      } else if (progress.isStepping()) {
        status = "stepping";
      }
      return new Health(
          status, progress.figures().tick(), failure == null ? null : failure.getMessage(), stalls);
    }
  }

  /** Nanoseconds as milliseconds, rounded to a microsecond. */
  public static double millis(long nanos) {
    return Math.rint(nanos / 1e3) / 1e3;
  }

  public List<Route> routes() {
    return List.of(
        Route.get("/health", request -> health()),
        Route.get("/api/watchdog", request -> HttpReply.json(Health.of(handle))),
        Route.get("/api/actors", this::actors, "offset", "limit")
            .oneAtATime(new Semaphore(1, true)));
  }

  private HttpReply health() {
    Health health = Health.of(handle);
    boolean isHealthy = !health.status.equals("failed") && health.stalls.isEmpty();
    return HttpReply.json(isHealthy ? 200 : 503, Map.of("status", health.status));
  }

  private HttpReply actors(Request request) {
    Stream<ActorMetrics> dimensions =
        handle.metrics.dimensions().stream().map(metrics -> metrics.actor);
    return HttpReply.json(
        Stream.concat(handle.metrics.otherActors().stream(), dimensions)
            .skip(request.whole("offset", 0, Integer.MAX_VALUE, 0))
            .limit(request.whole("limit", 1, MAX_ACTORS, MAX_ACTORS))
            .map(Actor::of)
            .toList());
  }
}
