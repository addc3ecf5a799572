package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/**
 * One actor for each dimension, from its first task until it is removed.
 *
 * <p>The threads take tasks in the order of sending, and a round is shortest if its long tasks do
 * not come last. So those that were slowest in their last tick are sent first.
 */
final class DimensionActors {
  /** Shorter tasks are not worth sorting, and their times are mostly noise. */
  private static final long SLOW_NANOS = 50_000;

  /** Reading the time in every tick would add a tenth to the cost of a light dimension. */
  private static final int TIME_ALL_EVERY = 8;

  private static final Comparator<Member> SLOWEST_FIRST =
      Comparator.<Member>comparingLong(member -> member.tickNanos).reversed();

  private final ActorContext<?> context;
  private final Consumer<TickClock.Reply> clock;
  private final LocalDimensions workers;
  private final SimulationMetrics watch;
  private final Map<Integer, Member> byOrdinal = new HashMap<>();
  private final List<DimensionMetrics> inRound = new ArrayList<>();

  private final List<Member> byPosition = new ArrayList<>();
  private final List<Member> slow = new ArrayList<>();
  private final int threads;
  private boolean ranked;

  /** Whether the lists and the members' positions are as {@link #lineUp} left them. */
  private boolean linedUp;

  private static final class Member {
    final int ordinal;
    final MeteredRef<DimensionActor.Perform> address;
    final DimensionMetrics tally;
    int position;
    long tickNanos;

    Member(int ordinal, MeteredRef<DimensionActor.Perform> address, DimensionMetrics tally) {
      this.ordinal = ordinal;
      this.address = address;
      this.tally = tally;
    }
  }

  DimensionActors(
      ActorContext<?> context,
      Consumer<TickClock.Reply> clock,
      LocalDimensions workers,
      SimulationMetrics watch,
      int threads) {
    this.threads = threads;
    this.context = context;
    this.clock = clock;
    this.workers = workers;
    this.watch = watch;
  }

  /** Sends each task of a round to its dimension. */
  void send(Round round) {
    ranked = round.phase() == Round.Phase.TICK && threads > 1 && round.size() > threads;
    if (!isLinedUpFor(round)) {
      lineUp(round);
    }
    for (Member member : byPosition) {
      if (isSlow(member)) {
        slow.add(member);
      }
    }
    slow.sort(SLOWEST_FIRST);
    for (Member member : slow) {
      send(round, member);
    }
    slow.clear();
    for (Member member : byPosition) {
      if (!isSlow(member)) {
        send(round, member);
      }
    }
  }

  /**
   * Performs a round's only task on the clock's thread, which would otherwise hand it to another
   * and wait. The ack still goes through the mailbox, so that requests are heard between rounds.
   */
  void performAlone(Round round) {
    Report report = performHere(round);
    clock.accept(new TickClock.Ack(0, report, 0));
  }

  /** Performs a round's first task on this thread, with no ack, and sends any others. */
  Report performHere(Round round) {
    ranked = false;
    linedUp = false;
    inRound.clear();
    for (int position = 1; position < round.size(); position++) {
      Member member = memberOf(round.ordinal(position));
      member.position = position;
      send(round, member);
    }
    DimensionRunner worker = workers.get(round.ordinal(0));
    // So that it is listed if watching starts while it sleeps.
    watch.dimension(worker);
    worker.timeHooksIn(null);
    Report report = worker.perform(round.task(0));
    // A send to an actor that is still starting would throw.
    Thread.interrupted();
    return report;
  }

  /** Most rounds have the members of the one before, and need not look them up. */
  private boolean isLinedUpFor(Round round) {
    boolean same = linedUp && round.size() == byPosition.size();
    for (int position = 0; same && position < round.size(); position++) {
      same = byPosition.get(position).ordinal == round.ordinal(position);
    }
    return same;
  }

  private void lineUp(Round round) {
    inRound.clear();
    byPosition.clear();
    for (int position = 0; position < round.size(); position++) {
      Member member = memberOf(round.ordinal(position));
      member.position = position;
      byPosition.add(member);
      inRound.add(member.tally);
    }
    linedUp = true;
  }

  private boolean isSlow(Member member) {
    return ranked && member.tickNanos > SLOW_NANOS;
  }

  private void send(Round round, Member member) {
    Task task = round.task(member.position);
    boolean timed = isSlow(member) || (ranked && task.tick() % TIME_ALL_EVERY == 1);
    member.address.tell(new DimensionActor.Perform(task, member.position, timed, clock));
  }

  /** Notes how long a task of the last round took, or with 0 that it was not timed. */
  void took(int position, long nanos) {
    if (nanos != 0) {
      byPosition.get(position).tickNanos = nanos;
    }
  }

  /** Those that had a task in the last round. */
  List<DimensionMetrics> inRound() {
    return inRound;
  }

  void stop(int ordinal) {
    linedUp = false;
    watch.removeDimension(ordinal);
    Member member = byOrdinal.remove(ordinal);
    if (member != null) {
      context.stop(member.address.actor());
    }
  }

  private Member memberOf(int ordinal) {
    Member member = byOrdinal.get(ordinal);
    if (member == null) {
      DimensionRunner worker = workers.get(ordinal);
      DimensionMetrics tally = watch.dimension(worker);
      // One that has moved to another node may come back before its name is free.
      String name = "dimension-" + ordinal;
      ActorRef<DimensionActor.Perform> actor =
          context.spawn(
              DimensionActor.create(worker, tally),
              context.getChild(name).isPresent() ? name + "-" + UUID.randomUUID() : name,
              DispatcherSelector.sameAsParent());
      member = new Member(ordinal, new MeteredRef<>(actor, tally.actor), tally);
      byOrdinal.put(ordinal, member);
    }
    return member;
  }
}
