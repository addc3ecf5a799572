package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.exclusive.Workers;
import dev.orrery.internal.tick.Round;
import dev.orrery.runtime.internal.watch.Address;
import dev.orrery.runtime.internal.watch.DimensionTally;
import dev.orrery.runtime.internal.watch.Watch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** One actor for each dimension, from its first task until it is removed. */
final class DimensionActors {
  private final ActorContext<TickClock.Command> context;
  private final Address<TickClock.Command> clock;
  private final Workers workers;
  private final Watch watch;
  private final Map<Integer, Member> byOrdinal = new HashMap<>();
  private final List<DimensionTally> inRound = new ArrayList<>();

  private record Member(Address<DimensionActor.Perform> address, DimensionTally tally) {}

  DimensionActors(
      ActorContext<TickClock.Command> context,
      Address<TickClock.Command> clock,
      Workers workers,
      Watch watch) {
    this.context = context;
    this.clock = clock;
    this.workers = workers;
    this.watch = watch;
  }

  /** Sends each task of a round to its dimension. */
  void send(Round round) {
    inRound.clear();
    for (int position = 0; position < round.size(); position++) {
      Member member = memberOf(round.ordinal(position));
      member.address.tell(new DimensionActor.Perform(round.task(position), position, clock));
      inRound.add(member.tally);
    }
  }

  /** Those that had a task in the last round. */
  List<DimensionTally> inRound() {
    return inRound;
  }

  void stop(int ordinal) {
    watch.removeDimension(ordinal);
    Member member = byOrdinal.remove(ordinal);
    if (member != null) {
      context.stop(member.address.actor());
    }
  }

  private Member memberOf(int ordinal) {
    Member member = byOrdinal.get(ordinal);
    if (member == null) {
      DimensionWorker worker = workers.get(ordinal);
      DimensionTally tally = watch.dimension(worker);
      ActorRef<DimensionActor.Perform> actor =
          context.spawn(
              DimensionActor.create(worker, tally),
              "dimension-" + ordinal,
              DispatcherSelector.sameAsParent());
      member = new Member(new Address<>(actor, tally.actor), tally);
      byOrdinal.put(ordinal, member);
    }
    return member;
  }
}
