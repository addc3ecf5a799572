package dev.orrery.runtime.internal.job;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Lends threads to a Pekko dispatcher. It ignores the shutdown that Pekko asks for whenever the
 * dispatcher has had no actor for a while, since the next simulation needs the threads again.
 */
final class BorrowedExecutor extends AbstractExecutorService {
  /** Pekko runs a mailbox again from inside its last run, if mail has come or is left by then. */
  private static final int MAX_NESTED_RUNS = 4;

  private static final ThreadLocal<int[]> NESTED_RUNS = ThreadLocal.withInitial(() -> new int[1]);

  private final Executor executor;

  BorrowedExecutor(Executor executor) {
    this.executor = executor;
  }

  /**
   * Runs an actor on the thread that finds its mailbox idle, which saves waking another thread for
   * each message. No sender waits: if the actor is running, the message is only queued.
   *
   * @param mayRunHere whether the sender's thread will do. A hook's will not, since its stack may
   *     be about to overflow, and would leave the actor broken.
   * @param overflow runs the actor otherwise, and once a sender has run its mailbox four times
   */
  static ExecutorService onSendersThread(BooleanSupplier mayRunHere, Executor overflow) {
    return new BorrowedExecutor(
        mailbox -> {
          int[] depth = NESTED_RUNS.get();
          if (depth[0] < MAX_NESTED_RUNS && mayRunHere.getAsBoolean()) {
            runInline(mailbox, depth);
          } else {
            overflow.execute(mailbox);
          }
        });
  }

  private static void runInline(Runnable mailbox, int[] depth) {
    depth[0]++;
    try {
      mailbox.run();
    } catch (Exception thrown) {
      // Pekko turns an interrupt into this exception between messages. It was for the sender.
      if (!(thrown instanceof InterruptedException)) {
        throw thrown;
      }
      Thread.currentThread().interrupt();
    } finally {
      depth[0]--;
    }
  }

  @Override
  public void execute(Runnable task) {
    executor.execute(task);
  }

  @Override
  public void shutdown() {}

  @Override
  public List<Runnable> shutdownNow() {
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return false;
  }

  @Override
  public boolean isTerminated() {
    return false;
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    return false;
  }
}
