package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.Envelope;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.internal.model.ModelDef;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.AbstractActorWithTimers;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.Props;

/**
 * One node's door to the others: an actor that takes frames, and a link to each other door. A
 * message to its own node is handed over as it is, on the sender's thread.
 */
public final class Transport {
  /** The dispatcher of the door, which reads all that comes. */
  public static final String DISPATCHER = "orrery-door-dispatcher";

  private static final Duration NUDGE_EVERY = Duration.ofMillis(50);

  public final MessageCodec wire;
  public final ActorRef door;

  private final Receiver receiver;
  private final Map<ActorRef, Link> links = new ConcurrentHashMap<>();
  private final Set<ActorRef> lost = ConcurrentHashMap.newKeySet();
  private final Map<Long, Expected> expected = new ConcurrentHashMap<>();
  private final AtomicLong lastCall = new AtomicLong();

  /** Takes what comes. It must not wait. */
  public interface Receiver {
    void take(Delivery call);

    /** Something has come that could not be read, or taken. */
    void fail(ActorRef from, Throwable cause);
  }

  private record Expected(ActorRef from, CompletableFuture<Reply> reply) {}

  private final class Door extends AbstractActorWithTimers {
    @Override
    public void preStart() {
      getTimers().startTimerWithFixedDelay("nudge", NUDGE_EVERY, NUDGE_EVERY);
    }

    @Override
    public Receive createReceive() {
      return receiveBuilder()
          .match(byte[].class, frame -> takeFrame(getSender(), frame))
          .matchEquals(NUDGE_EVERY, unused -> links.values().forEach(Link::nudge))
          .build();
    }
  }

  public Transport(ExtendedActorSystem system, String doorName, ModelDef model, Receiver receiver) {
    this.receiver = receiver;
    wire = new MessageCodec(model, system);
    door =
        system.systemActorOf(
            Props.create(Door.class, Door::new).withDispatcher(DISPATCHER), doorName);
  }

  /** Fails the calls to a node that is gone for good, and any to come. */
  public void forget(ActorRef other) {
    lost.add(other);
    links.remove(other);
    expected.values().stream().filter(call -> call.from.equals(other)).forEach(Transport::refuse);
  }

  public boolean isLost(ActorRef other) {
    return lost.contains(other);
  }

  public long bytesSentTo(ActorRef other) {
    Link link = links.get(other);
    return link == null ? 0 : link.bytesSent();
  }

  public long bytesReceivedFrom(ActorRef other) {
    Link link = links.get(other);
    return link == null ? 0 : link.bytesReceived();
  }

  /** The number for a call whose reply is to complete a future. */
  @SuppressWarnings("FutureReturnValueIgnored") // Forgetting a call cannot fail.
  long expect(ActorRef from, CompletableFuture<Reply> reply) {
    long number = lastCall.incrementAndGet();
    Expected call = new Expected(from, reply);
    expected.put(number, call);
    reply.whenComplete((result, thrown) -> expected.remove(number));
    if (lost.contains(from)) {
      refuse(call);
    }
    return number;
  }

  void send(ActorRef to, List<OutgoingMessage> letters) {
    if (to.equals(door)) {
      letters.forEach(letter -> deliver(door, letter.envelope));
    } else if (!lost.contains(to)) {
      List<List<byte[]>> parcels = letters.stream().map(letter -> letter.pieces(wire)).toList();
      linkTo(to).send(parcels);
    }
  }

  void sendWithNext(ActorRef to, OutgoingMessage letter) {
    if (to.equals(door)) {
      deliver(door, letter.envelope);
    } else if (!lost.contains(to)) {
      linkTo(to).sendWithNext(letter.pieces(wire));
    }
  }

  private void takeFrame(ActorRef from, byte[] frame) {
    try {
      if (!lost.contains(from)) {
        linkTo(from).receive(frame).forEach(pieces -> deliver(from, wire.read(pieces)));
      }
    } catch (Throwable thrown) {
      // An Error that reached Pekko would end the actor system.
      receiver.fail(from, thrown);
    }
  }

  private void deliver(ActorRef from, Envelope envelope) {
    if (!(envelope.message() instanceof Reply reply)) {
      receiver.take(new Delivery(this, from, envelope));
      return;
    }
    Expected call = expected.get(envelope.call());
    if (call != null && reply instanceof Reply.Failed trouble) {
      call.reply.completeExceptionally(trouble.cause());
    } else if (call != null) {
      call.reply.complete(reply);
    }
  }

  private Link linkTo(ActorRef other) {
    return links.computeIfAbsent(
        other, unused -> new Link(frame -> other.tell(frame, door), System::nanoTime));
  }

  private static void refuse(Expected call) {
    call.reply.completeExceptionally(
        new TermEndedException("the node at " + call.from.path().address() + " is lost"));
  }
}
