package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.exclusive.Workers;
import dev.orrery.internal.tick.Round;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** One actor for each dimension, from its first task until it is removed. */
final class DimensionActors {
  private final ActorContext<TickClock.Command> context;
  private final Workers workers;
  private final Map<Integer, ActorRef<DimensionActor.Perform>> byOrdinal = new HashMap<>();

  DimensionActors(ActorContext<TickClock.Command> context, Workers workers) {
    this.context = context;
    this.workers = workers;
  }

  /** Sends each task of a round to its dimension. */
  void send(Round round) {
    ActorRef<TickClock.Command> clock = context.getSelf();
    for (int position = 0; position < round.size(); position++) {
      actorOf(round.ordinal(position))
          .tell(new DimensionActor.Perform(round.task(position), position, clock));
    }
  }

  void stop(int ordinal) {
    ActorRef<DimensionActor.Perform> actor = byOrdinal.remove(ordinal);
    if (actor != null) {
      context.stop(actor);
    }
  }

  private ActorRef<DimensionActor.Perform> actorOf(int ordinal) {
    ActorRef<DimensionActor.Perform> actor = byOrdinal.get(ordinal);
    if (actor == null) {
      actor =
          context.spawn(
              DimensionActor.create(workers.get(ordinal)),
              "dimension-" + ordinal,
              DispatcherSelector.sameAsParent());
      byOrdinal.put(ordinal, actor);
    }
    return actor;
  }
}
