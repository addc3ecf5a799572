package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.LocalWorld;
import dev.orrery.Outcome;
import dev.orrery.Request;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.host.InputQueue;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.AnswerTypes;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.view.Capture;
import java.lang.reflect.Type;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A call of the host's, as a value. Every simulation is driven by these: on the caller's thread, on
 * actors, or from another node of a cluster.
 *
 * <p>A new call that reads the world is one more {@link Query}, with a method in {@link
 * StepperClient}. One that changes the world is a built-in command, so that it is journaled.
 *
 * @param <R> the answer
 */
public sealed interface HostRequest<R extends @Nullable Object> {
  /** Ticks that many times. */
  record Step(long ticks) implements HostRequest<Boolean> {}

  /**
   * Ticks until a condition holds, and then pauses. Of several, the first that holds pauses.
   *
   * @param condition null to tick until the simulation is closed
   * @param resumes false to leave a paused world paused
   */
  record RunUntil(@Nullable Predicate<WorldView> condition, boolean resumes)
      implements HostRequest<Boolean> {}

  /** Resumes or pauses. */
  record SetRunning(boolean running) implements HostRequest<Boolean> {}

  /** Saves the world. The answer is a {@code SaveInfo}, which the kernel does not know. */
  record Save() implements HostRequest<Object> {}

  /** Waits for the saves that are requested or under way. */
  record AwaitSaves() implements HostRequest<Boolean> {}

  /**
   * Reads the world at a boundary, or after it has closed. What it throws goes to the caller alone.
   */
  sealed interface Query<R extends @Nullable Object> extends HostRequest<R> {
    R applyTo(WorldState world);
  }

  /** Takes a snapshot. */
  record TakeSnapshot() implements Query<Snapshot> {
    @Override
    public Snapshot applyTo(WorldState world) {
      return world.snapshot();
    }
  }

  /** Counts the events that wait in an outbox. */
  record CountBacklog(String outbox) implements Query<Integer> {
    @Override
    public Integer applyTo(WorldState world) {
      return world.backlogOf(outbox);
    }
  }

  /** Throws unless the world has a dimension. */
  record RequireDimension(String name) implements Query<Boolean> {
    @Override
    public Boolean applyTo(WorldState world) {
      world.live.registry().get(name);
      return true;
    }
  }

  /** Lends a view of the world to a user's code. */
  record Read<R extends @Nullable Object>(Function<WorldView, R> reader) implements Query<R> {
    @Override
    public R applyTo(WorldState world) {
      return world.read(reader);
    }
  }

  /** Copies what a host's views show. */
  record CaptureViews(Capture.Request request) implements Query<Capture> {
    @Override
    public Capture applyTo(WorldState world) {
      List<List<Capture.Scene>> byShard =
          world.shards().askAll(new ShardRequest.CaptureScenes(request));
      return new Capture(world.finishedTick(), byShard.stream().flatMap(List::stream).toList());
    }
  }

  /** Lends the world itself to one of Orrery's own modules, in the JVM of its clock. */
  record Inspect<R>(Function<WorldState, R> reader) implements Query<R> {
    @Override
    public R applyTo(WorldState world) {
      return reader.apply(world);
    }
  }

  /**
   * Runs a command at a boundary. What the request throws, as opposed to what the command does,
   * stops the simulation.
   */
  sealed interface Mutation<R extends @Nullable Object> extends HostRequest<Outcome<R>> {
    Outcome<R> applyTo(WorldState world);
  }

  /** Runs a command of the model. */
  record Execute<R extends @Nullable Object>(Command<R> command) implements Mutation<R> {
    @Override
    public Outcome<R> applyTo(WorldState world) {
      return world.execute(command);
    }
  }

  /** Runs a host's lambda as a command. */
  record ExecuteLocal<R extends @Nullable Object>(Function<LocalWorld, R> code)
      implements Mutation<R> {
    @Override
    public Outcome<R> applyTo(WorldState world) {
      return world.executeLocal(code);
    }
  }

  /** Waits in the world's input queue, and has exactly one outcome. Any thread may queue it. */
  sealed interface Input<R extends @Nullable Object> extends HostRequest<Outcome<R>> {
    /** Queues it. With an id, the journal keeps a receipt, so that it can be sent again safely. */
    CompletableFuture<Outcome<R>> queueIn(InputQueue queue, JournalEntry.@Nullable InputId id);

    /** The {@code R} of its class of command or request, as that was declared. */
    Type answerType();
  }

  /** Queues a command. */
  record Submit<R extends @Nullable Object>(Command<R> command) implements Input<R> {
    @Override
    public CompletableFuture<Outcome<R>> queueIn(
        InputQueue queue, JournalEntry.@Nullable InputId id) {
      return queue.submit(command, id);
    }

    @Override
    public Type answerType() {
      return AnswerTypes.ofCommand(command.getClass());
    }
  }

  /**
   * Queues a message or a request: for an entity if that is not null, and otherwise for the
   * dimension.
   */
  record Send<R extends @Nullable Object>(
      String dimension, @Nullable EntityId entity, Record message) implements Input<R> {
    @Override
    public Type answerType() {
      return message instanceof Request ? AnswerTypes.ofRequest(message.getClass()) : Void.class;
    }

    @Override
    public CompletableFuture<Outcome<R>> queueIn(
        InputQueue queue, JournalEntry.@Nullable InputId id) {
      return queue.send(dimension, entity, message, id);
    }
  }
}
