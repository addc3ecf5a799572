package dev.orrery.runtime.internal.thread;

import dev.orrery.SimulationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The ways in which a host's thread, or a save's, waits for the work of others. */
public final class Waiting {
  /** A simulator's thread. Nothing else runs unless it gives way, so it must never just block. */
  public interface TakesTurns {
    void giveWayUntil(Future<?> event);
  }

  private Waiting() {}

  /** The result. An interrupt does not end the wait. */
  public static <T> T join(CompletableFuture<T> event) {
    giveWayUntil(event);
    return event.join();
  }

  /**
   * Waits until one of some futures is done, however it ends. An interrupt does not end the wait.
   */
  public static void forAny(CompletableFuture<?>... events) {
    join(CompletableFuture.anyOf(events).handle((result, failure) -> true));
  }

  /**
   * The reply, or what it failed with. An interrupt withdraws the call.
   *
   * @throws java.util.concurrent.CancellationException if no reply will come
   */
  public static <T extends @Nullable Object> T forReply(CompletableFuture<T> reply, String method) {
    giveWayUntil(reply);
    try {
      return reply.get();
    } catch (InterruptedException e) {
      reply.cancel(false);
      Thread.currentThread().interrupt();
      throw new SimulationException(method + "() was interrupted", e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new SimulationException(method + "() failed", e.getCause());
    }
  }

  /**
   * Waits until a future is done, however it ends. An interrupt ends the wait with an exception.
   */
  public static void forEnd(CompletableFuture<?> event, String method) {
    forReply(event.handle((result, failure) -> true), method);
  }

  /** Throws before anything is sent, if this thread has an interrupt pending. */
  public static void checkNotInterrupted(String method) {
    if (Thread.currentThread().isInterrupted()) {
      throw new SimulationException(method + "() was interrupted", null);
    }
  }

  /** Runs work with no interrupt pending: a send to an actor that is still starting would throw. */
  public static void ignoringInterrupt(Runnable work) {
    boolean interrupted = Thread.interrupted();
    try {
      work.run();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Whether it is done by the deadline. Closing must finish, so an interrupt is kept for later. */
  public static boolean until(long deadlineNanos, CompletableFuture<?> event) {
    giveWayUntil(event);
    boolean interrupted = false;
    try {
      while (true) {
        try {
          event.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
          return true;
        } catch (InterruptedException e) {
          interrupted = true;
        } catch (ExecutionException | TimeoutException e) {
          return event.isDone();
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static void giveWayUntil(Future<?> event) {
    if (Thread.currentThread() instanceof TakesTurns own) {
      own.giveWayUntil(event);
    } else if (!event.isDone()) {
      Spin.until(event::isDone);
    }
  }
}
