package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.internal.model.ModelDef;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One node's links to the others, and the calls that wait for a reply. A message to its own node is
 * handed over as it is, on the sender's thread. Any thread may use it.
 */
public final class Transport {
  public final MessageCodec codec;
  public final NodeId self;

  private final ClusterNetwork network;
  private final Receiver receiver;
  private final Map<NodeId, Link> links = new ConcurrentHashMap<>();
  private final Set<NodeId> lost = ConcurrentHashMap.newKeySet();

  /** By number, so that they are refused in the same order in every run. */
  private final Map<Long, Expected> expected = new ConcurrentSkipListMap<>();

  private final AtomicLong lastCall = new AtomicLong();

  /** Takes what comes. It must not wait. */
  public interface Receiver {
    void take(Delivery delivery);

    /** Something has come that could not be read, or taken. */
    void fail(NodeId from, Throwable cause);
  }

  private record Expected(
      TermChannel channel, NodeId from, Type type, CompletableFuture<Object> reply) {}

  public Transport(ClusterNetwork network, ModelDef model, Receiver receiver) {
    this.network = network;
    this.receiver = receiver;
    self = network.self();
    codec = new MessageCodec(model);
  }

  public void receive(NodeId from, byte[] frame) {
    try {
      if (!lost.contains(from)) {
        linkTo(from).receive(frame).forEach(pieces -> deliver(from, codec.read(pieces)));
      }
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system.
      receiver.fail(from, thrown);
    }
  }

  public void nudge() {
    links.values().forEach(Link::nudge);
  }

  /** Fails the calls to a node that is gone for good, and any to come. */
  public void forget(NodeId other) {
    lost.add(other);
    links.remove(other);
    expected.values().stream().filter(call -> call.from.equals(other)).forEach(Transport::refuse);
  }

  public boolean isLost(NodeId other) {
    return lost.contains(other);
  }

  public long bytesSentTo(NodeId other) {
    Link link = links.get(other);
    return link == null ? 0 : link.bytesSent();
  }

  public long bytesReceivedFrom(NodeId other) {
    Link link = links.get(other);
    return link == null ? 0 : link.bytesReceived();
  }

  /** The number for a call whose reply, of that type, is to complete a future. */
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting a call cannot fail.
  long expect(TermChannel channel, NodeId from, Type type, CompletableFuture<Object> reply) {
    long number = lastCall.incrementAndGet();
    Expected call = new Expected(channel, from, type, reply);
    expected.put(number, call);
    reply.whenComplete((result, thrown) -> expected.remove(number));
    if (lost.contains(from)) {
      refuse(call);
    }
    return number;
  }

  void refuseCallsOf(TermChannel closed) {
    for (Expected call : expected.values()) {
      if (call.channel == closed) {
        call.reply.completeExceptionally(TermEndedException.givenUp());
      }
    }
  }

  void send(NodeId to, List<OutgoingMessage> messages) {
    if (to.equals(self)) {
      messages.forEach(message -> deliver(self, message.envelope));
    } else if (!lost.contains(to)) {
      linkTo(to).send(messages.stream().map(message -> message.pieces(codec)).toList());
    }
  }

  void sendWithNext(NodeId to, OutgoingMessage message) {
    if (to.equals(self)) {
      deliver(self, message.envelope);
    } else if (!lost.contains(to)) {
      linkTo(to).sendWithNext(message.pieces(codec));
    }
  }

  private void deliver(NodeId from, Envelope envelope) {
    if (!(envelope.message() instanceof Reply reply)) {
      receiver.take(new Delivery(this, from, envelope));
      return;
    }
    Expected call = expected.get(envelope.call());
    if (call != null && reply instanceof Reply.Failed failed) {
      call.reply.completeExceptionally(failed.cause());
    } else if (call != null) {
      call.reply.complete(
          reply instanceof Reply.Value value ? codec.bind(value.value(), call.type) : reply);
    }
  }

  private Link linkTo(NodeId other) {
    return links.computeIfAbsent(other, unused -> new Link(frame -> network.send(other, frame)));
  }

  private static void refuse(Expected call) {
    call.reply.completeExceptionally(
        new TermEndedException("the node at " + call.from.address() + " is lost"));
  }
}
