package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.shard.Shard;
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
  record Perform(
      Shard.Round round, int position, boolean ranked, Consumer<ShardExecutor.Reply> replyTo)
      implements NoSerializationVerificationNeeded {}

  /** A task is done. It took that long, or was not timed if that is 0. */
  record Ack(Shard.Round.Done done, long nanos) implements ShardExecutor.Reply {}

  /** The dimension could not even make a report. */
  record Crashed(Throwable cause) implements ShardExecutor.Reply {}

  private final DimensionMetrics metrics;

  DimensionActor(DimensionMetrics metrics) {
    this.metrics = metrics;
  }

  @Override
  public Behavior<Perform> receive(TypedActorContext<Perform> context, Perform perform) {
    ShardExecutor.Reply reply;
    try {
      boolean timed = metrics.actor.begin();
      if (timed) {
        metrics.hooks.startTask();
      }

      long startNanos = perform.ranked ? System.nanoTime() : 0;
      Shard.Round.Done done = perform.round.perform(perform.position, timed ? metrics.hooks : null);
      reply = new Ack(done, perform.ranked ? System.nanoTime() - startNanos : 0);
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system, which may be the host's.
      reply = new Crashed(thrown);
    }
    metrics.actor.end();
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
