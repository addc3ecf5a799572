package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.Task;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The dimensions that get a task in the next tick. Those with nothing to do are left out, and then
 * cost a tick nothing.
 *
 * <p>A needless task changes nothing, so this is no part of a world's state. A dimension is active
 * from the start, and after anything has reached it, until it reports that it is idle.
 */
final class ActiveSet {
  private static final Comparator<Member> BY_ORDINAL =
      Comparator.comparingInt(member -> member.ordinal);

  private final Map<Integer, Member> members = new HashMap<>();
  private final List<Member> active = new ArrayList<>();
  private final NavigableSet<Member> withTimers =
      new TreeSet<>(
          Comparator.<Member>comparingLong(member -> member.idleUntil).thenComparing(BY_ORDINAL));
  private boolean hasChanged;

  private static final class Member {
    final int ordinal;

    /** Null once it is removed, since it stays listed until the next tick. */
    @Nullable DimensionRunner dimension;

    boolean isListed;
    long idleUntil;

    /** Its task for the tick that is about to start, if anything has reached it. */
    Task.@Nullable Tick task;

    Member(int ordinal, DimensionRunner dimension) {
      this.ordinal = ordinal;
      this.dimension = dimension;
    }
  }

  void add(int ordinal, DimensionRunner dimension) {
    members.put(ordinal, new Member(ordinal, dimension));
    activate(ordinal);
  }

  void remove(int ordinal) {
    idle(ordinal, Long.MAX_VALUE);
    memberOf(ordinal).dimension = null;
    members.remove(ordinal);
  }

  /** Gives a dimension a task in the next tick, unless it is in quarantine by then. */
  void activate(int ordinal) {
    activate(memberOf(ordinal));
  }

  /** Gives a dimension no task before that tick, unless it is activated. */
  void idle(int ordinal, long untilTick) {
    idle(memberOf(ordinal), untilTick);
  }

  /** Activates a dimension, and changes its next task, which is null if it has none yet. */
  void assign(int ordinal, Function<Task.@Nullable Tick, Task.Tick> change) {
    Member member = memberOf(ordinal);
    activate(member);
    member.task = change.apply(member.task);
  }

  /** The first round of a tick. */
  Shard.Round roundOf(ShardTask order) {
    while (!withTimers.isEmpty() && withTimers.first().idleUntil <= order.tick()) {
      activate(withTimers.first());
    }
    if (hasChanged) {
      hasChanged = false;
      for (Member member : active) {
        member.isListed =
            member.idleUntil == 0
                && member.dimension != null
                && member.dimension.state().quarantine() == null;
      }
      active.removeIf(member -> !member.isListed);
      active.sort(BY_ORDINAL);
    }
    Task quiet = new Task.Tick(order.tick(), List.of(), List.of(), List.of());
    Shard.Round round = new Shard.Round(order, active.size());
    for (Member member : active) {
      round.add(
          member.ordinal,
          Objects.requireNonNull(member.dimension),
          member.task == null ? quiet : member.task);
      member.task = null;
    }
    return round;
  }

  private void activate(Member member) {
    if (member.idleUntil != 0 || !member.isListed) {
      idle(member, 0);
    }
    if (!member.isListed) {
      active.add(member);
      member.isListed = true;
    }
  }

  private void idle(Member member, long untilTick) {
    hasChanged = true;
    withTimers.remove(member);
    member.idleUntil = untilTick;
    if (untilTick != 0 && untilTick != Long.MAX_VALUE) {
      withTimers.add(member);
    }
  }

  private Member memberOf(int ordinal) {
    return Objects.requireNonNull(members.get(ordinal));
  }
}
