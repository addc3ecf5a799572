package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.internal.tick.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.ActorRef;

/** Sends messages of one term. Closing it fails the calls that wait, and silences it. */
@SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
public final class TermChannel {
  public final Transport exchange;
  public final long term;

  private final Set<CompletableFuture<Reply>> calls = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  public TermChannel(Transport exchange, long term) {
    this.exchange = exchange;
    this.term = term;
  }

  /** A message that wants no reply, to be sent later or to many. */
  public OutgoingMessage letter(Message message) {
    return new OutgoingMessage(new Envelope(term, 0, message));
  }

  public void tell(ActorRef to, Message message) {
    tell(to, List.of(letter(message)));
  }

  public void tell(ActorRef to, List<OutgoingMessage> letters) {
    if (!closed) {
      exchange.send(to, letters);
    }
  }

  /** For a message that is of no use until another, which soon follows it. */
  public void tellWithNext(ActorRef to, Message message) {
    if (!closed) {
      exchange.sendWithNext(to, letter(message));
    }
  }

  public CompletableFuture<Reply> ask(ActorRef to, Message message) {
    return ask(to, List.of(), message);
  }

  /** Makes a call, with some letters ahead of it in the same frame. */
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting a call cannot fail.
  public CompletableFuture<Reply> ask(ActorRef to, List<OutgoingMessage> ahead, Message message) {
    CompletableFuture<Reply> reply = new CompletableFuture<>();
    calls.add(reply);
    reply.whenComplete((result, thrown) -> calls.remove(reply));
    if (closed) {
      refuse(reply);
      return reply;
    }
    List<OutgoingMessage> letters = new ArrayList<>(ahead);
    letters.add(new OutgoingMessage(new Envelope(term, exchange.expect(to, reply), message)));
    try {
      exchange.send(to, letters);
    } catch (RuntimeException | Error thrown) {
      reply.completeExceptionally(thrown);
    }
    return reply;
  }

  public boolean isClosed() {
    return closed;
  }

  public void close() {
    closed = true;
    calls.forEach(TermChannel::refuse);
  }

  /** Waits for a result, or throws what it failed with. An interrupt does not end the wait. */
  public static <T> T await(CompletableFuture<T> reply) {
    try {
      return reply.join();
    } catch (CompletionException e) {
      throw Failures.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  private static void refuse(CompletableFuture<Reply> reply) {
    reply.completeExceptionally(
        new TermEndedException("the cluster has given up what it was doing"));
  }
}
