package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/** A thread that runs only while it has the turn. It does one task at a time, for any machine. */
final class SimulatedThread extends Thread implements Waiting.TakesTurns {
  private static final Queue<SimulatedThread> SPARE = new ConcurrentLinkedQueue<>();

  private final Semaphore itsTurn = new Semaphore(0);
  private final Semaphore turnEnded = new Semaphore(0);
  private Machine machine;
  private Runnable task;
  private Throwable failure;

  /** What it needs in order to go on, or null once its task is done. */
  private BooleanSupplier awaited;

  private SimulatedThread() {
    super("simulated");
    setDaemon(true);
  }

  /** A thread that starts the task at its first turn. */
  static SimulatedThread of(Machine machine, Runnable task) {
    SimulatedThread thread = SPARE.poll();
    if (thread == null) {
      thread = new SimulatedThread();
      thread.start();
    }
    thread.machine = machine;
    thread.task = task;
    thread.awaited = () -> true;
    return thread;
  }

  Machine machine() {
    return machine;
  }

  boolean canResume() {
    return awaited.getAsBoolean();
  }

  /** Lets the thread run until it gives way, and says whether its task is done. */
  boolean takeTurn() {
    itsTurn.release();
    turnEnded.acquireUninterruptibly();
    if (failure != null) {
      throw new AssertionError("a task has thrown " + failure, failure);
    }
    boolean isDone = awaited == null;
    if (isDone) {
      SPARE.add(this);
    }
    return isDone;
  }

  @Override
  public void giveWayUntil(Future<?> event) {
    giveWay(event::isDone);
  }

  void giveWay(BooleanSupplier until) {
    awaited = until;
    turnEnded.release();
    itsTurn.acquireUninterruptibly();
  }

  @Override
  public void run() {
    while (true) {
      itsTurn.acquireUninterruptibly();
      try {
        task.run();
      } catch (Throwable thrown) {
        failure = thrown;
      }
      Thread.interrupted();
      awaited = null;
      turnEnded.release();
    }
  }
}
