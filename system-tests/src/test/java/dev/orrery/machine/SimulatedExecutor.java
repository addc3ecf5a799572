package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Threads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.dispatch.Mailbox;

/** One executor of a machine. Time does not pass there: work for later may be done at any turn. */
final class SimulatedExecutor extends AbstractExecutorService implements ScheduledExecutorService {
  final Threads.Use use;

  /** What is to be done again and again. */
  final List<Runnable> repeating = new ArrayList<>();

  private final Machine machine;
  private final boolean isSerial;
  private final List<Runnable> queued = new ArrayList<>();
  private final List<Later> later = new ArrayList<>();
  private final List<SimulatedThread> underWay = new ArrayList<>();

  /** Pekko's own timer may set it, once the machine is done with. */
  private volatile boolean isShutdown;

  private static final class Later extends FutureTask<Object> implements ScheduledFuture<Object> {
    Later(Runnable work) {
      super(work, null);
    }

    void repeat() {
      runAndReset();
    }

    @Override
    public long getDelay(TimeUnit unit) {
      return 0;
    }

    @Override
    public int compareTo(Delayed other) {
      return 0;
    }
  }

  SimulatedExecutor(Machine machine, Threads.Use use, boolean isSerial) {
    this.machine = machine;
    this.use = use;
    this.isSerial = isSerial;
  }

  /** Adds each thing that could be done next. */
  void offer(List<Runnable> moves) {
    // The clock sends to the slowest dimension first, and real time must decide nothing here.
    if (use == Threads.Use.TICKS) {
      queued.sort(Comparator.comparing(SimulatedExecutor::dimensionOf));
    }
    for (SimulatedThread thread : underWay) {
      if (thread.canResume()) {
        moves.add(() -> resume(thread));
      }
    }
    if (isSerial && !underWay.isEmpty()) {
      return;
    }
    for (int i = 0; i < (isSerial ? Math.min(1, queued.size()) : queued.size()); i++) {
      int index = i;
      moves.add(() -> begin(queued.remove(index)));
    }
    later.removeIf(Future::isDone);
    if (queued.isEmpty() && !later.isEmpty()) {
      moves.add(() -> begin(later.remove(0)));
    }
  }

  private static String dimensionOf(Runnable task) {
    String actor =
        task instanceof Mailbox mailbox && mailbox.actor() != null
            ? mailbox.actor().self().path().name()
            : "";
    return actor.startsWith("dimension-") ? actor : "";
  }

  private void begin(Runnable task) {
    // These never wait, so they need no thread.
    if (use == Threads.Use.TICKS || use == Threads.Use.TIMER || use == Threads.Use.DELIVERIES) {
      task.run();
    } else {
      SimulatedThread thread = SimulatedThread.of(machine, task);
      underWay.add(thread);
      resume(thread);
    }
  }

  private void resume(SimulatedThread thread) {
    if (thread.takeTurn()) {
      underWay.remove(thread);
    }
  }

  @Override
  public void execute(Runnable task) {
    requireOpen();
    queued.add(task);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    requireOpen();
    Later work = new Later(task);
    later.add(work);
    return work;
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long first, long delay, TimeUnit unit) {
    requireOpen();
    Later work = new Later(task);
    repeating.add(work::repeat);
    return work;
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long first, long period, TimeUnit unit) {
    return scheduleWithFixedDelay(task, first, period, unit);
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void shutdown() {
    isShutdown = true;
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    later.clear();
    repeating.clear();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return isShutdown;
  }

  @Override
  public boolean isTerminated() {
    return isShutdown && queued.isEmpty() && underWay.isEmpty();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    throw new UnsupportedOperationException();
  }

  private void requireOpen() {
    if (Machine.current() != machine) {
      throw new AssertionError(Thread.currentThread() + " is no thread of this machine");
    }
    if (isShutdown) {
      throw new RejectedExecutionException();
    }
  }
}
