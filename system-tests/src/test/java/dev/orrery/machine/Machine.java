package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Threads;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/**
 * Stands in for all threads of a runtime, and lets a seed decide what runs next.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One thread runs at a time, and hands over only where it waits or {@linkplain #dawdle
 *       dawdles}. So a seed gives one order.
 *   <li>Any actor with mail may be next, so messages are delayed and overtake each other as Pekko
 *       allows.
 *   <li>A wait that nothing could end is an error at once, with no timeout.
 * </ul>
 */
public final class Machine implements Threads {
  private static final List<Integer> SPEEDS = List.of(1, 4, 16, 64);
  private static final Set<Use> ANYTHING = EnumSet.allOf(Use.class);

  /** The ids of the jobs that have returned. */
  public final Set<Long> endedJobs = new HashSet<>();

  /** What the jobs whose hooks have run were about. */
  public final Set<Record> deliveredJobs = new HashSet<>();

  private final SplittableRandom random;
  private final List<SimulatedExecutor> executors = new ArrayList<>();
  private final SimulatedExecutor pekko;
  private final Map<Use, Integer> speeds = new EnumMap<>(Use.class);
  private final int hostSpeed;
  private final int yieldOdds;
  private final Set<Use> hung = EnumSet.noneOf(Use.class);
  private Set<Use> mayWaitFor = ANYTHING;
  private long trace;

  Machine(long seed) {
    random = new SplittableRandom(seed);
    ANYTHING.forEach(use -> speeds.put(use, anySpeed()));
    hostSpeed = anySpeed();
    yieldOdds = 2 + random.nextInt(12);
    pekko = add(Use.TICKS, false);
  }

  /** The machine of this thread, or null if the thread is a real one. */
  public static Machine current() {
    if (Thread.currentThread() instanceof SimulatedThread thread) {
      return thread.machine();
    }
    return Thread.currentThread() instanceof Rig rig ? rig.machine() : null;
  }

  /** On a job's or a disk's thread: perhaps lets other work go first. */
  public static void dawdle() {
    if (Thread.currentThread() instanceof SimulatedThread thread
        && thread.machine().random.nextInt(thread.machine().yieldOdds) == 0) {
      thread.giveWay(() -> true);
    }
  }

  /**
   * Has some sorts of work make no progress, until the next call or until the host may wait for
   * them.
   */
  public void hang(Set<Use> uses) {
    hung.clear();
    hung.addAll(uses);
  }

  /** Makes a call of the host's, which fails if it waits for any other sort of work that hangs. */
  public void waitingOnlyFor(Set<Use> uses, Runnable call) {
    mayWaitFor = uses;
    try {
      call.run();
    } finally {
      mayWaitFor = ANYTHING;
    }
  }

  /** Has the host do nothing for some turns. */
  public void rest(int turns) {
    int left = turns;
    while (left > 0 && takeTurn(false)) {
      left--;
    }
  }

  /** Lets enough time pass for all that repeats, such as the watchdog and the autosave. */
  public void passTime() {
    List.copyOf(executors)
        .forEach(executor -> List.copyOf(executor.repeating).forEach(Runnable::run));
  }

  /** A digest of every choice so far. */
  public long trace() {
    return trace;
  }

  @Override
  public ExecutorService fixed(Use use, int count, ThreadFactory factory) {
    return add(use, use != Use.TICKS);
  }

  @Override
  public ExecutorService asNeeded(Use use, ThreadFactory factory) {
    return add(use, false);
  }

  @Override
  public ScheduledExecutorService timer(Use use) {
    return add(use, true);
  }

  /** For the actors that are on none of Orrery's dispatchers. */
  Executor pekko() {
    return pekko;
  }

  void runUntil(Future<?> event) {
    while (takeTurn(event.isDone()) || !event.isDone() && resumeHung()) {
      trace++;
    }
  }

  private boolean resumeHung() {
    if (!hung.removeAll(mayWaitFor)) {
      throw new AssertionError(
          hung.isEmpty()
              ? "the host waits, and nothing is left to run"
              : "the host waits for " + hung + ", which must not hold it up");
    }
    return true;
  }

  /** Says whether anything ran. The host is one of those to choose from if it can go on. */
  private boolean takeTurn(boolean hostCanGoOn) {
    List<Runnable> moves = new ArrayList<>();
    Runnable chosen = null;
    int total = hostCanGoOn ? hostSpeed : 0;
    executors.removeIf(SimulatedExecutor::isTerminated);
    for (SimulatedExecutor executor : executors) {
      moves.clear();
      if (!hung.contains(executor.use)) {
        executor.offer(moves);
      }
      for (Runnable move : moves) {
        total += speeds.get(executor.use);
        chosen = random.nextInt(total) < speeds.get(executor.use) ? move : chosen;
      }
    }
    trace = 31 * trace + total;
    if (chosen != null) {
      chosen.run();
    }
    return chosen != null;
  }

  private SimulatedExecutor add(Use use, boolean isSerial) {
    SimulatedExecutor executor = new SimulatedExecutor(this, use, isSerial);
    executors.add(executor);
    return executor;
  }

  private int anySpeed() {
    return SPEEDS.get(random.nextInt(SPEEDS.size()));
  }
}
