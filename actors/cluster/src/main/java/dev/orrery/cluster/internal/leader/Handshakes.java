package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out which of Pekko's members will take part. Each is asked once, and decides for itself.
 */
final class Handshakes {
  private static final Logger LOG = LoggerFactory.getLogger(Handshakes.class);

  private final NodeContext node;
  private final TermChannel channel;
  private final Map<ActorRef, Reply.HelloReply> greeted = new HashMap<>();

  /** A member that takes part. */
  record Candidate(ActorRef door, Reply.HelloReply greeting) {
    Update.Member asColleague() {
      return new Update.Member(greeting.name(), door, true);
    }
  }

  Handshakes(NodeContext node) {
    this.node = node;
    channel = new TermChannel(node.exchange(), 0);
  }

  /** Those that take part, this node first. There are none while the members are not all known. */
  List<Candidate> candidates() {
    List<ActorRef> doors = new ArrayList<>(node.members().doors().orElse(List.of()));
    if (!doors.remove(node.exchange().door)) {
      return List.of();
    }
    doors.add(0, node.exchange().door);
    greeted.keySet().retainAll(doors);
    List<Candidate> candidates = new ArrayList<>();
    for (ActorRef door : doors) {
      Reply.HelloReply greeting = greeted.containsKey(door) ? greeted.get(door) : greet(door);
      greeted.put(door, greeting);
      if (greeting.takesPart()) {
        candidates.add(new Candidate(door, greeting));
      }
    }
    return candidates;
  }

  /** Has no more to do with a member. */
  void ignore(ActorRef door) {
    greeted.put(door, new Reply.HelloReply("", false, 0, false, ""));
  }

  /** Will ask a member again. */
  void forget(ActorRef door) {
    greeted.remove(door);
  }

  /** All members, whether they take part or not. */
  List<ActorRef> everyone() {
    return Stream.concat(
            greeted.keySet().stream(), node.members().doors().orElse(List.of()).stream())
        .distinct()
        .toList();
  }

  /** Asks again those that take part, since a term has changed what they would say. */
  void refresh() {
    greeted.values().removeIf(Reply.HelloReply::takesPart);
  }

  void close() {
    channel.close();
  }

  private Reply.HelloReply greet(ActorRef door) {
    List<String> taken =
        greeted.values().stream()
            .filter(Reply.HelloReply::takesPart)
            .map(Reply.HelloReply::name)
            .toList();
    Reply.HelloReply greeting =
        (Reply.HelloReply)
            TermChannel.await(
                channel.ask(
                    door, new ToNode.Hello(node.name(), node.description().lines(), taken)));
    if (!greeting.misfit().isEmpty()) {
      LOG.warn(
          "node {} is refused. In its own words, {}",
          Names.quote(greeting.name()),
          greeting.misfit());
    }
    return greeting;
  }
}
