package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.internal.failure.Failures;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Sends messages of one term. Closing it fails the calls that wait, and silences it. */
public final class TermChannel {
  public final Transport transport;
  public final long term;
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  public TermChannel(Transport transport, long term) {
    this.transport = transport;
    this.term = term;
  }

  /** A message that wants no reply, to be sent later or to many. */
  public OutgoingMessage prepare(Message<?> message) {
    return new OutgoingMessage(new Envelope(term, 0, message));
  }

  public void tell(NodeId to, Message<?> message) {
    tell(to, List.of(prepare(message)));
  }

  public void tell(NodeId to, List<OutgoingMessage> messages) {
    if (!isClosed()) {
      transport.send(to, messages);
    }
  }

  /** Sends a message that is of no use until another, which soon follows it. */
  public void tellWithNext(NodeId to, Message<?> message) {
    if (!isClosed()) {
      transport.sendWithNext(to, prepare(message));
    }
  }

  public <R> CompletableFuture<R> ask(NodeId to, Message<R> message) {
    return ask(to, List.of(), message);
  }

  /** Makes a call, with some messages ahead of it in the same frame. */
  @SuppressWarnings("unchecked") // The transport gives the reply the message's type of answer.
  public <R> CompletableFuture<R> ask(NodeId to, List<OutgoingMessage> ahead, Message<R> message) {
    CompletableFuture<Object> reply = new CompletableFuture<>();
    long number = transport.expect(this, to, message.answerType(), reply);
    if (isClosed()) {
      transport.refuseCallsOf(this);
    } else {
      List<OutgoingMessage> messages = new ArrayList<>(ahead);
      messages.add(new OutgoingMessage(new Envelope(term, number, message)));
      try {
        transport.send(to, messages);
      } catch (RuntimeException | Error thrown) {
        reply.completeExceptionally(thrown);
      }
    }
    return (CompletableFuture<R>) reply;
  }

  public boolean isClosed() {
    return closed.isDone();
  }

  public void close() {
    closed.complete(true);
    transport.refuseCallsOf(this);
  }

  /** Waits for what no call's reply brings, and throws if the channel is closed first. */
  public <T> T awaitInTerm(CompletableFuture<T> event) {
    Waiting.forAny(event, closed);
    if (!event.isDone()) {
      throw TermEndedException.givenUp();
    }
    return event.join();
  }

  /** Waits for a result, or throws what it failed with. An interrupt does not end the wait. */
  public static <T> T await(CompletableFuture<T> reply) {
    try {
      return Waiting.join(reply);
    } catch (CompletionException e) {
      throw Failures.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
