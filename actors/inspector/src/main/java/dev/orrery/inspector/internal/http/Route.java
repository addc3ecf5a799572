package dev.orrery.inspector.internal.http;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * The handler of one path. A POST controls the simulation, and needs the token.
 *
 * @param parameters the names that its query may have
 */
public record Route(
    String method, String path, List<String> parameters, Function<Request, HttpReply> handler) {
  private static final long TIMEOUT_SECONDS = 5;

  public static Route get(String path, Function<Request, HttpReply> handler, String... parameters) {
    return new Route("GET", path, List.of(parameters), handler);
  }

  public static Route post(
      String path, Function<Request, HttpReply> handler, String... parameters) {
    return new Route("POST", path, List.of(parameters), handler);
  }

  /**
   * This route, with a permit held while it makes a response, so clients cannot take every core.
   */
  public Route oneAtATime(Semaphore permit) {
    return new Route(
        method,
        path,
        parameters,
        request -> {
          acquire(permit);
          try {
            return handler.apply(request);
          } finally {
            permit.release();
          }
        });
  }

  private static void acquire(Semaphore permit) {
    try {
      if (permit.tryAcquire(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new Rejection(503, "the inspector is busy with other requests; try again");
  }
}
