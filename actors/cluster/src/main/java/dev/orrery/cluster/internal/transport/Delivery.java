package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.Reply;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A message that has come, and the way to answer it. */
public record Delivery(Transport transport, NodeId from, Envelope envelope) {
  public Message<?> message() {
    return envelope.message();
  }

  public long term() {
    return envelope.term();
  }

  /** Answers, if the sender wants that. */
  public void reply(@Nullable Object answer) {
    if (envelope.call() != 0) {
      Reply reply = answer instanceof Reply own ? own : new Reply.Value(answer);
      transport.send(
          from,
          List.of(new OutgoingMessage(new Envelope(envelope.term(), envelope.call(), reply))));
    }
  }

  /** Answers with what the work gives or throws. If nobody waits, that is thrown on. */
  public void replyWith(Supplier<?> work) {
    try {
      reply(work.get());
    } catch (RuntimeException | Error thrown) {
      if (envelope.call() == 0) {
        throw thrown;
      }
      reply(new Reply.Failed(thrown));
    }
  }

  /** Answers with the result or the failure of work on another thread, once that is done. */
  @SuppressWarnings("FutureReturnValueIgnored") // What goes wrong is the reply.
  public void replyAfter(CompletableFuture<?> work) {
    work.whenComplete((answer, thrown) -> replyWith(() -> TermChannel.await(work)));
  }
}
