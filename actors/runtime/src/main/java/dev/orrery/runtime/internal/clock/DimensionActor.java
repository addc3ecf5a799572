package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.runtime.internal.metrics.DimensionMetrics;
import java.util.function.Consumer;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Performs one dimension's tasks, and acks each with its report. */
final class DimensionActor extends ExtensibleBehavior<DimensionActor.Perform> {
  /**
   * One task.
   *
   * @param position its place in its round
   * @param ranked whether its time is wanted, to decide which dimensions start first
   */
  record Perform(Task task, int position, boolean ranked, Consumer<TickClock.Reply> replyTo)
      implements NoSerializationVerificationNeeded {}

  private final DimensionRunner worker;
  private final DimensionMetrics tally;

  private DimensionActor(DimensionRunner worker, DimensionMetrics tally) {
    this.tally = tally;
    this.worker = worker;
  }

  static Behavior<Perform> create(DimensionRunner worker, DimensionMetrics tally) {
    return new DimensionActor(worker, tally);
  }

  @Override
  public Behavior<Perform> receive(TypedActorContext<Perform> context, Perform perform) {
    TickClock.Reply reply;
    try {
      boolean timed = tally.actor.begin();
      if (timed) {
        tally.hooks.startTask();
      }
      worker.timeHooksIn(timed ? tally.hooks : null);
      long startNanos = perform.ranked ? System.nanoTime() : 0;
      Report report = worker.perform(perform.task);
      reply =
          new TickClock.Ack(
              perform.position, report, perform.ranked ? System.nanoTime() - startNanos : 0);
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system, which may be the host's.
      reply = new TickClock.Crashed(thrown);
    }
    tally.actor.end();
    // Pekko fails an actor that leaves its thread interrupted.
    Thread.interrupted();
    perform.replyTo.accept(reply);
    return Behaviors.same();
  }

  @Override
  public Behavior<Perform> receiveSignal(TypedActorContext<Perform> context, Signal signal) {
    return Behaviors.same();
  }
}
