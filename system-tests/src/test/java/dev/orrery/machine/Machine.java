package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/**
 * Stands in for all threads of one JVM, or of a cluster's JVMs, and lets a seed decide what runs
 * next.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>One thread runs at a time, and hands over only where it waits or {@linkplain #dawdle
 *       dawdles}. So a seed gives one order.
 *   <li>Any actor with mail may be next, so messages are delayed and overtake each other as Pekko
 *       allows.
 *   <li>A short delay may end at any turn. A long one is a timeout, and never ends.
 *   <li>In a cluster, time passes in <i>moments</i>: now and then, and whenever nothing else can
 *       run. All that repeats with a short period runs once in each.
 *   <li>A wait that nothing could end is an error at once, with no timeout.
 * </ul>
 */
public final class Machine {
  private static final List<Integer> SPEEDS = List.of(1, 4, 16, 64);
  private static final Set<Use> ANYTHING = EnumSet.allOf(Use.class);
  private static final int TURNS_PER_MOMENT = 200;
  private static final int MOMENTS_PER_HANG = 16;

  /** Far more than any retry, or any detection of a loss, takes. */
  private static final int MAX_MOMENTS_IN_A_WAIT = 2000;

  /** The ids of the jobs that have returned. */
  public final Set<Long> endedJobs = new HashSet<>();

  /** What the jobs whose hooks have run were about. */
  public final Set<Record> deliveredJobs = new HashSet<>();

  /** To be set where dimensions span nodes. Their threads slow every other seed down. */
  public boolean dimensionsMayWait;

  final SplittableRandom random;

  /** Has the host's thread, and the actors that are on none of Orrery's dispatchers. */
  final SimulatedProcess main;

  private final List<SimulatedExecutor> executors = new ArrayList<>();
  private final SimulatedExecutor pekko;
  private final int hostSpeed;
  private final int yieldOdds;
  private final Set<Use> hung = EnumSet.noneOf(Use.class);
  private final Queue<Planned> byTurn = new PriorityQueue<>(Comparator.comparingLong(Planned::due));
  private final Queue<Planned> byMoment =
      new PriorityQueue<>(Comparator.comparingLong(Planned::due));
  private Set<Use> mayWaitFor = ANYTHING;
  private SimulatedProcess running;
  private Use runningUse;
  private boolean hasNodes;
  private long turn;
  private long moment;
  private long trace;

  private record Planned(long due, Runnable work) {}

  Machine(long seed) {
    random = new SplittableRandom(seed);
    main = new SimulatedProcess(this);
    running = main;
    hostSpeed = anySpeed();
    yieldOdds = 2 + random.nextInt(12);
    pekko = main.executor(Use.TICKS, false);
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

  /** The process whose work has the turn. */
  public SimulatedProcess running() {
    return running;
  }

  /** The sort of work that has the turn, or had it last if the host has it. */
  public Use runningUse() {
    return runningUse;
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

  /** Has the host wait until a condition holds, and perhaps a little longer. */
  public void runUntil(BooleanSupplier condition) {
    long deadline = moment + MAX_MOMENTS_IN_A_WAIT;
    while (takeTurn(condition.getAsBoolean()) || !condition.getAsBoolean() && endIdleness()) {
      if (moment > deadline) {
        throw new AssertionError("the host waits for ever");
      }
    }
  }

  /** Lets enough time pass for all that repeats, such as the watchdog and the autosave. */
  public void passTime() {
    List.copyOf(executors).forEach(executor -> executor.repeat(true));
  }

  /** Does something between two turns, after that many. It must not wait. */
  public void afterTurns(int turns, Runnable work) {
    byTurn.add(new Planned(turn + turns, work));
  }

  /** A digest of every choice so far. */
  public long trace() {
    return trace;
  }

  /** The process of one more node of a cluster. */
  SimulatedProcess newNode() {
    hasNodes = true;
    return new SimulatedProcess(this);
  }

  /** Does something once that many moments have passed, or with 0 before the next turn. */
  void afterMoments(int moments, Runnable work) {
    byMoment.add(new Planned(moment + moments, work));
  }

  long moment() {
    return moment;
  }

  /** For the actors that are on none of Orrery's dispatchers. */
  Executor pekko() {
    return pekko;
  }

  SimulatedExecutor add(SimulatedExecutor executor) {
    executors.removeIf(SimulatedExecutor::isTerminated);
    executors.add(executor);
    return executor;
  }

  int anySpeed() {
    return SPEEDS.get(random.nextInt(SPEEDS.size()));
  }

  private boolean endIdleness() {
    // What hangs is to outlast most frames that are late.
    if (hasNodes && (hung.isEmpty() || random.nextInt(MOMENTS_PER_HANG) > 0)) {
      passMoment();
    } else if (!hung.removeAll(mayWaitFor)) {
      throw new AssertionError(
          hung.isEmpty()
              ? "the host waits, and nothing is left to run"
              : "the host waits for " + hung + ", which must not hold it up");
    }
    return true;
  }

  private void passMoment() {
    moment++;
    List.copyOf(executors).forEach(executor -> executor.repeat(false));
  }

  /** Says whether anything ran. The host is one of those to choose from if it can go on. */
  private boolean takeTurn(boolean hostCanGoOn) {
    if (runIfDue(byTurn, ++turn) || runIfDue(byMoment, moment)) {
      return true;
    }
    SimulatedExecutor chosen = null;
    int total = hostCanGoOn ? hostSpeed : 0;
    for (SimulatedExecutor executor : executors) {
      int weight = executor.weight();
      if (weight > 0 && !hung.contains(executor.use)) {
        total += weight;
        chosen = random.nextInt(total) < weight ? executor : chosen;
      }
    }
    trace = 31 * trace + total;
    if (chosen == null) {
      return false;
    }
    running = chosen.process;
    runningUse = chosen.use;
    chosen.takeTurn();
    running = main;
    if (hasNodes && random.nextInt(TURNS_PER_MOMENT) == 0) {
      passMoment();
    }
    return true;
  }

  private static boolean runIfDue(Queue<Planned> planned, long now) {
    boolean isDue = !planned.isEmpty() && planned.element().due <= now;
    if (isDue) {
      planned.remove().work.run();
    }
    return isDue;
  }
}
