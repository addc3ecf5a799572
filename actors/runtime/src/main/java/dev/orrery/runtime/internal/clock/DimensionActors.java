package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import dev.orrery.runtime.internal.metrics.RoundTrace;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/**
 * Performs a shard's phases on one actor for each dimension, which lasts from its first task until
 * it is removed.
 *
 * <p>The threads take tasks in the order of sending, and a round is shortest if its long tasks do
 * not come last. So those that were slowest in their last tick are sent first.
 */
public final class DimensionActors implements ShardExecutor {
  /** Shorter tasks are not worth sorting, and their times are mostly noise. */
  private static final long SLOW_NANOS = 50_000;

  /** Reading the time in every tick would add a tenth to the cost of a light dimension. */
  private static final int TIME_ALL_EVERY = 8;

  private static final Comparator<Member> SLOWEST_FIRST =
      Comparator.<Member>comparingLong(member -> member.tickNanos).reversed();

  private final ActorContext<?> context;
  private final Consumer<Reply> owner;
  private final Shard shard;
  private final SimulationMetrics metrics;
  private final int threads;
  private final int smallRound;
  private final Map<Integer, Member> byOrdinal = new HashMap<>();
  private final List<Member> byPosition = new ArrayList<>();
  private final List<Member> slow = new ArrayList<>();
  private Shard.@Nullable Round underWay;
  private int unreported;
  private long tick;
  private OptionalLong watchedSinceNanos = OptionalLong.empty();
  private boolean ranked;

  /** The reply for a round with no task. */
  private record Empty() implements Reply {}

  private static final class Member {
    final int ordinal;
    final MeteredRef<DimensionActor.Perform> actor;
    final DimensionMetrics metrics;
    int position;
    long tickNanos;

    Member(int ordinal, MeteredRef<DimensionActor.Perform> actor, DimensionMetrics metrics) {
      this.ordinal = ordinal;
      this.actor = actor;
      this.metrics = metrics;
    }
  }

  /**
   * An executor whose actors are children of its owner.
   *
   * @param owner posts to the owner's mailbox
   * @param smallRound in a round of up to this many tasks, the owner performs the first itself,
   *     which saves handing it to another thread and back
   */
  public DimensionActors(
      ActorContext<?> context,
      Consumer<Reply> owner,
      Shard shard,
      SimulationMetrics metrics,
      int smallRound) {
    this.context = context;
    this.owner = owner;
    this.shard = shard;
    this.metrics = metrics;
    this.smallRound = smallRound;
    threads = shard.world.threads();
    shard.onRetired(this::stop);
  }

  /** The round under way. */
  public Shard.Round round() {
    return Objects.requireNonNull(underWay);
  }

  @Override
  public void start(ShardTask task) {
    Shard.Round round = shard.begin(task);
    underWay = round;
    unreported = round.size();
    tick = task.tick();
    boolean watched = metrics.isOn() && round.size() > 0;
    watchedSinceNanos = watched ? OptionalLong.of(System.nanoTime()) : OptionalLong.empty();
    ranked = task.phase() == ShardTask.Phase.TICK && threads > 1 && round.size() > threads;
    if (round.size() == 0) {
      owner.accept(new Empty());
    } else if (round.size() <= smallRound && !watched) {
      // Whoever watches wants each dimension's own figures.
      performFirstHere(round);
    } else {
      sendAll(round);
    }
  }

  @Override
  public @Nullable ShardReport take(Reply reply) {
    Shard.Round round = round();
    if (reply instanceof DimensionActor.Ack ack) {
      round.record(ack.done());
      unreported--;
      if (ack.nanos() != 0) {
        byPosition.get(ack.done().position()).tickNanos = ack.nanos();
      }
    } else if (reply instanceof DimensionActor.Crashed crashed) {
      throw Failures.asStop(crashed.cause());
    }
    if (unreported > 0) {
      return null;
    }
    underWay = null;
    return shard.finish(round);
  }

  @Override
  public RoundTrace trace() {
    return watchedSinceNanos.isEmpty()
        ? RoundTrace.NONE
        : RoundTrace.of(
            tick,
            watchedSinceNanos.getAsLong(),
            byPosition.stream().map(member -> member.metrics).toList());
  }

  private void performFirstHere(Shard.Round round) {
    for (int position = 1; position < round.size(); position++) {
      memberAt(position).actor.tell(new DimensionActor.Perform(round, position, false, owner));
    }

    // So that it is listed if watching starts while it sleeps.
    metrics.dimension(round.ordinal(0), round.dimensionName(0));
    Shard.Round.Done done = round.perform(0, null);
    // A send to an actor that is still starting would throw.
    Thread.interrupted();
    owner.accept(new DimensionActor.Ack(done, 0));
  }

  private void sendAll(Shard.Round round) {
    if (!isLinedUp(round)) {
      byPosition.clear();
      for (int position = 0; position < round.size(); position++) {
        Member member = memberAt(position);
        member.position = position;
        byPosition.add(member);
      }
    }
    for (Member member : byPosition) {
      if (isSlow(member)) {
        slow.add(member);
      }
    }
    slow.sort(SLOWEST_FIRST);
    slow.forEach(this::send);
    slow.clear();
    for (Member member : byPosition) {
      if (!isSlow(member)) {
        send(member);
      }
    }
  }

  /** Most rounds have the members of the one before, and need not look them up. */
  private boolean isLinedUp(Shard.Round round) {
    boolean same = round.size() == byPosition.size();
    for (int position = 0; same && position < round.size(); position++) {
      same = byPosition.get(position).ordinal == round.ordinal(position);
    }
    return same;
  }

  private boolean isSlow(Member member) {
    return ranked && member.tickNanos > SLOW_NANOS;
  }

  private void send(Member member) {

    boolean timed = isSlow(member) || (ranked && tick % TIME_ALL_EVERY == 1);
    member.actor.tell(new DimensionActor.Perform(round(), member.position, timed, owner));
  }

  private void stop(int ordinal) {
    byPosition.clear();
    metrics.removeDimension(ordinal);
    Member member = byOrdinal.remove(ordinal);
    if (member != null) {
      context.stop(member.actor.actor());
    }
  }

  private Member memberAt(int position) {
    Shard.Round round = round();
    int ordinal = round.ordinal(position);
    Member member = byOrdinal.get(ordinal);
    if (member == null) {
      DimensionMetrics own = metrics.dimension(ordinal, round.dimensionName(position));
      // One that has moved to another shard may come back before its name is free.
      String name = "dimension-" + ordinal;
      ActorRef<DimensionActor.Perform> actor =
          context.spawn(
              new DimensionActor(own),
              context.getChild(name).isPresent() ? name + "-" + UUID.randomUUID() : name,
              DispatcherSelector.sameAsParent());
      member = new Member(ordinal, new MeteredRef<>(actor, own.actor), own);
      byOrdinal.put(ordinal, member);
    }
    return member;
  }
}
