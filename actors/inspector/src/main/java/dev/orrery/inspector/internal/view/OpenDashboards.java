package dev.orrery.inspector.internal.view;

import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The dashboards that are open in browsers. A page learns only by polling, so when the simulation
 * ends the inspector stays until each has fetched the final state, and has left.
 */
public final class OpenDashboards {
  private static final int MAX_PAGES = 64;

  /** A page polls about once a second, so one that is silent for this long has been closed. */
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** How long {@link #end} waits, which is less than Pekko gives a phase of a host's shutdown. */
  private static final long END_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(4);

  private final Map<String, Long> polledAtNanos = new ConcurrentHashMap<>();
  private final CompletableFuture<Boolean> allLeft = new CompletableFuture<>();
  private volatile boolean ended;

  public OpenDashboards() {}

  /** Records a poll. The route calls it for one request at a time, so the limit holds. */
  void visit(String page) {
    forgetSilent();
    if (polledAtNanos.size() < MAX_PAGES || polledAtNanos.containsKey(page)) {
      polledAtNanos.put(page, System.nanoTime());
    }
  }

  void leave(String page) {
    polledAtNanos.remove(page);
    if (ended && isEmpty()) {
      allLeft.complete(true);
    }
  }

  boolean hasEnded() {
    return ended;
  }

  public boolean isEmpty() {
    forgetSilent();
    return polledAtNanos.isEmpty();
  }

  /** Tells the pages that the simulation has ended, and waits for them to leave. */
  public void end() {
    ended = true;
    Waiting.until(System.nanoTime() + END_TIMEOUT_NANOS, allLeft);
  }

  private void forgetSilent() {
    polledAtNanos.values().removeIf(nanos -> System.nanoTime() - nanos > SILENCE_NANOS);
  }
}
