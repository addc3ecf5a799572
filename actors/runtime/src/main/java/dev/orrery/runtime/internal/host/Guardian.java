package dev.orrery.runtime.internal.host;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * The parent of a runtime's actors on the tick threads. While it lives, Pekko keeps those threads.
 */
final class Guardian {
  sealed interface Command extends NoSerializationVerificationNeeded {}

  /** Spawns a child, which is sent {@code stop} if nobody waits for the reply any more. */
  record Spawn<T>(String role, Behavior<T> behavior, T stop, CompletableFuture<ActorRef<T>> reply)
      implements Command {}

  record Stop() implements Command {}

  private Guardian() {}

  /** {@code onStopped} runs after the last actor below this one has stopped. */
  static Behavior<Command> create(Runnable onStopped) {
    AtomicLong count = new AtomicLong();
    return Behaviors.receive(
        (context, command) -> {
          if (command instanceof Spawn<?> spawn) {
            spawn(context, spawn, count.incrementAndGet());
            return Behaviors.same();
          }
          return Behaviors.stopped();
        },
        (context, signal) -> {
          if (signal instanceof PostStop) {
            onStopped.run();
          }
          return Behaviors.same();
        });
  }

  private static <T> void spawn(ActorContext<Command> context, Spawn<T> spawn, long number) {
    ActorRef<T> child =
        context.spawn(spawn.behavior, spawn.role + "-" + number, DispatcherSelector.sameAsParent());
    if (!spawn.reply.complete(child)) {
      child.tell(spawn.stop);
    }
  }
}
