package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.EntityId;
import dev.orrery.Outcome;
import dev.orrery.internal.dimension.Output;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Something that a host has queued, and the future for its outcome. */
abstract sealed class HostInput<R extends @Nullable Object> {
  final CompletableFuture<Outcome<R>> reply;

  /** Set before it is queued, if its sender may send it again. */
  JournalEntry.@Nullable InputId id;

  /** What a hook has answered or refused with. Only a journal needs it. */
  Output.@Nullable Replied replied;

  /** Null until it is answered. Guarded by the input queue. */
  @Nullable Outcome<R> outcome;

  HostInput(Consumer<String> waitGuard) {
    reply = new HostLink.GuardedFuture<>(waitGuard);
  }

  /** Completes the future, given any problem that the journal has reported. */
  final void complete(Optional<String> problem) {
    reply.complete(Journal.qualified(Objects.requireNonNull(outcome), problem));
  }

  static final class Order<R extends @Nullable Object> extends HostInput<R> {
    final Command<R> command;

    Order(Command<R> command, Consumer<String> waitGuard) {
      super(waitGuard);
      this.command = command;
    }
  }

  /** A message or a request: for an entity if that is not null, and otherwise for the dimension. */
  static final class Message extends HostInput<@Nullable Object> {
    final String dimension;
    final @Nullable EntityId entity;
    final Record content;

    /** The entity's id, which the boundary then need not fetch from another core's cache. */
    final long entityValue;

    /** Ticks in a row in which its entity took no message at all. Only the boundary uses it. */
    int vainTicks;

    Message(
        String dimension, @Nullable EntityId entity, Record content, Consumer<String> waitGuard) {
      super(waitGuard);
      this.dimension = dimension;
      this.entity = entity;
      entityValue = entity == null ? 0 : entity.value();
      this.content = content;
    }
  }
}
