package dev.orrery.inspector.internal.http;

import dev.orrery.runtime.internal.watch.Daemons;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives each request a thread and a deadline. The JDK's server reads and writes on that thread, and
 * an interrupt closes the connection. When all threads are taken, the oldest request makes way, so
 * slow clients cannot shut out a quick one.
 */
final class Exchanges implements Executor {
  private static final int MAX_AT_ONCE = 64;
  private static final long DEADLINE_SECONDS = 10;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(Daemons.named("orrery-inspector"));
  private final ScheduledExecutorService timer = Daemons.timer("orrery-inspector-deadlines");

  /** Oldest first. */
  private final Set<Turn> turns = new LinkedHashSet<>();

  private static final class Turn {
    @Nullable Thread thread;
  }

  @Override
  public synchronized void execute(Runnable exchange) {
    if (turns.size() == MAX_AT_ONCE) {
      cutShort(turns.iterator().next());
    }
    Turn turn = new Turn();
    turns.add(turn);
    Future<?> deadline = timer.schedule(() -> cutShort(turn), DEADLINE_SECONDS, TimeUnit.SECONDS);
    threads.execute(
        () -> {
          begin(turn);
          try {
            exchange.run();
          } finally {
            deadline.cancel(false);
            end(turn);
          }
        });
  }

  /** One that was cut short before it began must still run, to close its connection. */
  private synchronized void begin(Turn turn) {
    turn.thread = Thread.currentThread();
    if (!turns.contains(turn)) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void end(Turn turn) {
    turns.remove(turn);
  }

  private synchronized void cutShort(Turn turn) {
    if (turns.remove(turn) && turn.thread != null) {
      turn.thread.interrupt();
    }
  }

  void close() {
    threads.shutdownNow();
    timer.shutdownNow();
  }
}
