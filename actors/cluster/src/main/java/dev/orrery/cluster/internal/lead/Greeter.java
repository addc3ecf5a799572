package dev.orrery.cluster.internal.lead;

import dev.orrery.cluster.internal.net.Channel;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Update;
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
final class Greeter {
  private static final Logger LOG = LoggerFactory.getLogger(Greeter.class);

  private final Premises premises;
  private final Channel channel;
  private final Map<ActorRef, Reply.Greeting> greeted = new HashMap<>();

  /** A member that takes part. */
  record Candidate(ActorRef door, Reply.Greeting greeting) {
    Update.Colleague asColleague() {
      return new Update.Colleague(greeting.name(), door, true);
    }
  }

  Greeter(Premises premises) {
    this.premises = premises;
    channel = new Channel(premises.exchange(), 0);
  }

  /** Those that take part, this node first. There are none while the members are not all known. */
  List<Candidate> candidates() {
    List<ActorRef> doors = new ArrayList<>(premises.members().doors().orElse(List.of()));
    if (!doors.remove(premises.exchange().door)) {
      return List.of();
    }
    doors.add(0, premises.exchange().door);
    greeted.keySet().retainAll(doors);
    List<Candidate> candidates = new ArrayList<>();
    for (ActorRef door : doors) {
      Reply.Greeting greeting = greeted.containsKey(door) ? greeted.get(door) : greet(door);
      greeted.put(door, greeting);
      if (greeting.takesPart()) {
        candidates.add(new Candidate(door, greeting));
      }
    }
    return candidates;
  }

  /** Has no more to do with a member. */
  void ignore(ActorRef door) {
    greeted.put(door, new Reply.Greeting("", false, 0, false, ""));
  }

  /** Will ask a member again. */
  void forget(ActorRef door) {
    greeted.remove(door);
  }

  /** All members, whether they take part or not. */
  List<ActorRef> everyone() {
    return Stream.concat(
            greeted.keySet().stream(), premises.members().doors().orElse(List.of()).stream())
        .distinct()
        .toList();
  }

  /** Asks again those that take part, since a term has changed what they would say. */
  void refresh() {
    greeted.values().removeIf(Reply.Greeting::takesPart);
  }

  void close() {
    channel.close();
  }

  private Reply.Greeting greet(ActorRef door) {
    List<String> taken =
        greeted.values().stream()
            .filter(Reply.Greeting::takesPart)
            .map(Reply.Greeting::name)
            .toList();
    Reply.Greeting greeting =
        (Reply.Greeting)
            Channel.await(
                channel.ask(
                    door,
                    new ToNode.Greet(premises.name(), premises.description().lines(), taken)));
    if (!greeting.misfit().isEmpty()) {
      LOG.warn(
          "node {} is refused. In its own words, {}",
          Names.quote(greeting.name()),
          greeting.misfit());
    }
    return greeting;
  }
}
