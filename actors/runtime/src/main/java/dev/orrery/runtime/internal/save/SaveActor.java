package dev.orrery.runtime.internal.save;

import dev.orrery.runtime.internal.metrics.ActorMetrics;
import dev.orrery.runtime.internal.metrics.MeteredRef;
import java.util.UUID;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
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
  record Save(SaveJob job) implements Command {}

  /** The owner has committed the save that was staged. */
  record Committed(SaveJob job) implements Command {}

  record Stop() implements Command {}

  private record Staged(SaveJob job) implements Command {}

  private SaveActor() {}

  static MeteredRef<Command> spawn(
      ActorSystem<?> system, Executor saveThread, Consumer<SaveJob> owner, ActorMetrics metrics) {
    Behavior<Command> behavior =
        Behaviors.receive(
            (context, command) -> {
              metrics.begin();
              try {
                if (command instanceof Save save) {
                  MeteredRef<Command> self = new MeteredRef<>(context.getSelf(), metrics);
                  saveThread.execute(() -> stage(save.job, self));
                } else if (command instanceof Staged staged) {
                  owner.accept(staged.job);
                } else if (command instanceof Committed committed) {
                  saveThread.execute(committed.job::publish);
                }
              } finally {
                metrics.end();
              }
              return command instanceof Stop ? Behaviors.stopped() : Behaviors.same();
            });
    String name = "orrery-save-" + UUID.randomUUID();
    return new MeteredRef<>(
        system.systemActorOf(behavior, name, DispatcherSelector.defaultDispatcher()), metrics);
  }

  private static void stage(SaveJob job, MeteredRef<Command> self) {
    if (job.stage()) {
      self.tell(new Staged(job));
    }
  }
}
