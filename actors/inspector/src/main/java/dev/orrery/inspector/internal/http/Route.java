package dev.orrery.inspector.internal.http;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * What answers at one path. A POST is control, and needs the token.
 *
 * @param parameters those that its query may have
 */
public record Route(
    String method, String path, List<String> parameters, Function<Request, Reply> handler) {
  private static final long PATIENCE_SECONDS = 5;

  public static Route get(String path, Function<Request, Reply> handler, String... parameters) {
    return new Route("GET", path, List.of(parameters), handler);
  }

  public static Route post(String path, Function<Request, Reply> handler, String... parameters) {
    return new Route("POST", path, List.of(parameters), handler);
  }

  /** Has requests take turns at making their replies, so that many cannot take every core. */
  public Route oneAtATime(Semaphore turn) {
    return new Route(
        method,
        path,
        parameters,
        request -> {
          acquire(turn);
          try {
            return handler.apply(request);
          } finally {
            turn.release();
          }
        });
  }

  private static void acquire(Semaphore turn) {
    try {
      if (turn.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Rejection(503, "the inspector is busy with other requests; try again");
  }
}
