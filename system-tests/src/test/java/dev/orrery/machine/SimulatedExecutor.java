package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Threads;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.dispatch.Mailbox;

/** One executor of a process. Work for a little later may be done at any turn. */
final class SimulatedExecutor extends AbstractExecutorService implements ScheduledExecutorService {
  /** A delay of this much or more is a timeout, or the period of something rare. */
  private static final long LONG_NANOS = TimeUnit.SECONDS.toNanos(1);

  final SimulatedProcess process;
  final Threads.Use use;
  private final Machine machine;
  private final boolean isSerial;
  private final int speed;
  private final List<Runnable> queued = new ArrayList<>();
  private final List<Later<?>> later = new ArrayList<>();
  private final List<Later<?>> frequent = new ArrayList<>();
  private final List<Later<?>> rare = new ArrayList<>();
  private final List<SimulatedThread> underWay = new ArrayList<>();
  private long heldUntilMoment;

  /** Pekko's own timer may set it, once the machine is done with. */
  private volatile boolean isShutdown;

  private static final class Later<V> extends FutureTask<V> implements ScheduledFuture<V> {
    Later(Callable<V> work) {
      super(work);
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

  SimulatedExecutor(SimulatedProcess process, Threads.Use use, boolean isSerial, int speed) {
    this.process = process;
    this.use = use;
    this.isSerial = isSerial;
    this.speed = speed;
    machine = process.machine;
  }

  /** Starts no work for that many moments. */
  void hold(int moments) {
    heldUntilMoment = machine.moment() + moments;
  }

  /** Runs what repeats with a short period, and perhaps the rest too. */
  void repeat(boolean withRare) {
    if (!process.isPaused) {
      List.copyOf(frequent).forEach(Later::repeat);
      if (withRare) {
        List.copyOf(rare).forEach(Later::repeat);
      }
    }
  }

  /** How likely it is to get the next turn, or 0 if it has nothing to do. */
  int weight() {
    return process.isPaused ? 0 : speed * (resumable() + startable());
  }

  /** Does any one of the things that could be done next. */
  void takeTurn() {
    int choice = machine.random.nextInt(resumable() + startable());
    for (SimulatedThread thread : underWay) {
      if (thread.canResume() && choice-- == 0) {
        resume(thread);
        return;
      }
    }
    // The clock sends to the slowest dimension first, and real time must decide nothing here.
    if (use == Threads.Use.TICKS) {
      queued.sort(Comparator.comparing(SimulatedExecutor::dimensionOf));
    }
    begin(queued.isEmpty() ? later.remove(0) : queued.remove(choice));
  }

  private int resumable() {
    int count = 0;
    for (int i = 0; i < underWay.size(); i++) {
      count += underWay.get(i).canResume() ? 1 : 0;
    }
    return count;
  }

  private int startable() {
    if ((queued.isEmpty() && later.isEmpty())
        || (isSerial && !underWay.isEmpty())
        || machine.moment() < heldUntilMoment) {
      return 0;
    }
    later.removeIf(Future::isDone);
    return isSerial ? Math.min(1, queued.size() + later.size()) : queued.size();
  }

  private static String dimensionOf(Runnable task) {
    String actor = actorOf(task);
    return actor.startsWith("dimension-") ? actor : "";
  }

  private static String actorOf(Runnable task) {
    return task instanceof Mailbox mailbox && mailbox.actor() != null
        ? mailbox.actor().self().path().name()
        : "";
  }

  private void begin(Runnable task) {
    if (mayWait(task)) {
      SimulatedThread thread = SimulatedThread.of(machine, task);
      underWay.add(thread);
      resume(thread);
    } else {
      task.run();
    }
  }

  /** What never waits needs no thread. A cluster's clock waits for the nodes, at a boundary. */
  private boolean mayWait(Runnable task) {
    return use == Threads.Use.TICKS
        ? process != machine.main
            && (machine.dimensionsMayWait || actorOf(task).startsWith("clock-"))
        : use != Threads.Use.TIMER && use != Threads.Use.DELIVERIES;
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
    return schedule(Executors.callable(task), delay, unit);
  }

  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable task, long first, long delay, TimeUnit unit) {
    requireOpen();
    Later<?> work = new Later<>(Executors.callable(task));
    (unit.toNanos(delay) < LONG_NANOS ? frequent : rare).add(work);
    return work;
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable task, long first, long period, TimeUnit unit) {
    return scheduleWithFixedDelay(task, first, period, unit);
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
    requireOpen();
    Later<V> work = new Later<>(task);
    if (unit.toNanos(delay) < LONG_NANOS) {
      later.add(work);
    }
    return work;
  }

  @Override
  public void shutdown() {
    isShutdown = true;
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutdown();
    later.clear();
    frequent.clear();
    rare.clear();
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
