package dev.orrery.samples.bench.wide;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What a server with no Orrery does with commands: it queues them, and runs them between ticks. */
final class QueuedWork {
  private final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();

  CompletableFuture<Void> submit(Runnable command) {
    return CompletableFuture.runAsync(command, queue::add);
  }

  void runAll() {
    for (Runnable next = queue.poll(); next != null; next = queue.poll()) {
      next.run();
    }
  }
}
