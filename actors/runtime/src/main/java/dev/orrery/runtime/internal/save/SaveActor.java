package dev.orrery.runtime.internal.save;

import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Takes each save through its steps: it has it staged, replies to the owner, who commits at a
 * boundary, and then has it published. All work is on the save thread, so its mailbox is never held
 * up.
 */
final class SaveActor {
  sealed interface Command extends NoSerializationVerificationNeeded {}

  /** Starts a save. The one before it has ended. */
  record Save(SaveJob job, Consumer<SaveJob> replyTo) implements Command {}

  /** The owner has committed the save that was staged. */
  record Committed() implements Command {}

  record Stop() implements Command {}

  private record StagingEnded(Save save, boolean succeeded) implements Command {}

  private final MeteredRef<Command> self;
  private final Executor saveThread;

  private SaveActor(MeteredRef<Command> self, Executor saveThread) {
    this.self = self;
    this.saveThread = saveThread;
  }

  static MeteredRef<Command> spawn(
      ActorSystem<?> system, Executor saveThread, ActorMetrics metrics) {
    Behavior<Command> behavior =
        Behaviors.setup(
            context ->
                new SaveActor(new MeteredRef<>(context.getSelf(), metrics), saveThread).idle());
    String name = "orrery-save-" + UUID.randomUUID();
    return new MeteredRef<>(
        system.systemActorOf(behavior, name, DispatcherSelector.defaultDispatcher()), metrics);
  }

  private Behavior<Command> idle() {
    return metered(
        command -> {
          if (command instanceof Save save) {
            saveThread.execute(() -> self.tell(new StagingEnded(save, save.job.stage())));
          } else if (command instanceof StagingEnded ended && ended.succeeded) {
            ended.save.replyTo.accept(ended.save.job);
            return awaitingCommit(ended.save.job);
          }
          return command instanceof Stop ? Behaviors.stopped() : Behaviors.same();
        });
  }

  private Behavior<Command> awaitingCommit(SaveJob job) {
    return metered(
        command -> {
          if (command instanceof Committed) {
            saveThread.execute(job::publish);
            return idle();
          }
          return command instanceof Stop ? Behaviors.stopped() : Behaviors.unhandled();
        });
  }

  private Behavior<Command> metered(Function<Command, Behavior<Command>> state) {
    return Behaviors.receiveMessage(
        command -> {
          self.metrics().begin();
          try {
            return state.apply(command);
          } finally {
            self.metrics().end();
          }
        });
  }
}
