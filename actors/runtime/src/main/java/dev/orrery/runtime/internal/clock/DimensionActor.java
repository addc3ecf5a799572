package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.dimension.Task;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Performs one dimension's tasks, and acks each with its report. */
final class DimensionActor extends ExtensibleBehavior<DimensionActor.Perform> {
  /** {@code position} is the task's place in its round. */
  record Perform(Task task, int position, ActorRef<TickClock.Command> replyTo) {}

  private final DimensionWorker worker;

  private DimensionActor(DimensionWorker worker) {
    this.worker = worker;
  }

  static Behavior<Perform> create(DimensionWorker worker) {
    return new DimensionActor(worker);
  }

  @Override
  public Behavior<Perform> receive(TypedActorContext<Perform> context, Perform perform) {
    TickClock.Command reply;
    try {
      reply = new TickClock.Ack(perform.position, worker.perform(perform.task));
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system, which may be the host's.
      reply = new TickClock.Crashed(thrown);
    }
    // Pekko fails an actor that leaves its thread interrupted.
    Thread.interrupted();
    perform.replyTo.tell(reply);
    return Behaviors.same();
  }

  @Override
  public Behavior<Perform> receiveSignal(TypedActorContext<Perform> context, Signal signal) {
    return Behaviors.same();
  }
}
