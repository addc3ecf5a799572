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
  private final List<Line> lines = new ArrayList<>();
  private final Line pekko;
  private final Map<Use, Integer> speeds = new EnumMap<>(Use.class);
  private final int hostSpeed;
  private final int dawdleOdds;
  private final Set<Use> hung = EnumSet.noneOf(Use.class);
  private Set<Use> mayWaitFor = ANYTHING;
  private long trace;

  Machine(long seed) {
    random = new SplittableRandom(seed);
    ANYTHING.forEach(use -> speeds.put(use, anySpeed()));
    hostSpeed = anySpeed();
    dawdleOdds = 2 + random.nextInt(12);
    pekko = add(Use.TICKS, false);
  }

  /** That of this thread, or null if it is a real one. */
  public static Machine current() {
    if (Thread.currentThread() instanceof Strand strand) {
      return strand.machine();
    }
    return Thread.currentThread() instanceof Rig rig ? rig.machine() : null;
  }

  /** On a job's or a disk's thread: perhaps lets other work go first. */
  public static void dawdle() {
    if (Thread.currentThread() instanceof Strand strand
        && strand.machine().random.nextInt(strand.machine().dawdleOdds) == 0) {
      strand.giveWay(() -> true);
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
    List.copyOf(lines).forEach(line -> List.copyOf(line.repeating).forEach(Runnable::run));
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
    while (takeTurn(event.isDone()) || !event.isDone() && thaw()) {
      trace++;
    }
  }

  private boolean thaw() {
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
    lines.removeIf(Line::isTerminated);
    for (Line line : lines) {
      moves.clear();
      if (!hung.contains(line.use)) {
        line.offer(moves);
      }
      for (Runnable move : moves) {
        total += speeds.get(line.use);
        chosen = random.nextInt(total) < speeds.get(line.use) ? move : chosen;
      }
    }
    trace = 31 * trace + total;
    if (chosen != null) {
      chosen.run();
    }
    return chosen != null;
  }

  private Line add(Use use, boolean isSerial) {
    Line line = new Line(this, use, isSerial);
    lines.add(line);
    return line;
  }

  private int anySpeed() {
    return SPEEDS.get(random.nextInt(SPEEDS.size()));
  }
}
