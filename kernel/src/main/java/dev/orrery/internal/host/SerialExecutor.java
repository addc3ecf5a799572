package dev.orrery.internal.host;

import dev.orrery.internal.failure.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs deliveries one at a time and in order, wherever the executor puts them. Any thread may add
 * one, under its lock.
 */
public final class SerialExecutor {
  private final Consumer<Runnable> executor;
  private List<Runnable> waiting = new ArrayList<>();

  /** Done unless a round is under way, or with the executor. */
  private CompletableFuture<Boolean> idle = CompletableFuture.completedFuture(true);

  private boolean busy;
  private volatile @Nullable Thread deliverer;

  public SerialExecutor(Consumer<Runnable> executor) {
    this.executor = executor;
  }

  /** Adds a delivery, which must throw nothing. */
  public synchronized void add(Runnable delivery) {
    waiting.add(delivery);
  }

  /** Sees to it that what has been added is delivered. */
  public void flush() {
    synchronized (this) {
      if (busy || waiting.isEmpty()) {
        return;
      }
      busy = true;
      idle = new CompletableFuture<>();
    }
    executor.accept(this::deliver);
  }

  public synchronized CompletableFuture<Boolean> whenIdle() {
    return idle;
  }

  /** Refuses a wait for a later delivery from within a delivery. */
  public void checkOutside(String method) {
    if (deliverer == Thread.currentThread()) {
      throw Failures.fromCallback(method);
    }
  }

  /** One round at a time, so that a busy world does not keep a host's thread for ever. */
  private void deliver() {
    deliverer = Thread.currentThread();
    take().forEach(Runnable::run);
    deliverer = null;
    CompletableFuture<Boolean> done;
    synchronized (this) {
      busy = !waiting.isEmpty();
      done = busy ? null : idle;
    }
    if (done == null) {
      executor.accept(this::deliver);
    } else {
      done.complete(true);
    }
  }

  private synchronized List<Runnable> take() {
    List<Runnable> taken = waiting;
    waiting = new ArrayList<>();
    return taken;
  }
}
