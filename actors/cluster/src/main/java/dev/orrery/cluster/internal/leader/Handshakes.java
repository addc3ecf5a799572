package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out which members of the cluster will take part. They are greeted one at a time, and each
 * decides for itself. It belongs to the leader's actor.
 */
final class Handshakes {
  private static final Logger LOG = LoggerFactory.getLogger(Handshakes.class);

  private final NodeContext context;
  private final ActorRef<Leader.Command> leader;
  private final TermChannel channel;
  private final Map<NodeId, Reply.Greeting> greeted = new LinkedHashMap<>();
  private boolean isAsking;

  /** A member that takes part. */
  record Candidate(NodeId id, Reply.Greeting greeting) {
    Update.Member asMember() {
      return new Update.Member(greeting.name(), id, true);
    }
  }

  Handshakes(NodeContext context, ActorRef<Leader.Command> leader) {
    this.context = context;
    this.leader = leader;
    channel = new TermChannel(context.transport(), 0);
  }

  /**
   * Those that take part, this node first. There are none until every member has answered, and this
   * greets the next that has not.
   */
  List<Candidate> candidates() {
    List<NodeId> members = new ArrayList<>(context.network().members().orElse(List.of()));
    if (isAsking || !members.remove(context.transport().self)) {
      return List.of();
    }
    members.add(0, context.transport().self);
    members.removeIf(context.transport()::isLost);
    greeted.keySet().retainAll(members);
    List<Candidate> candidates = new ArrayList<>();
    for (NodeId member : members) {
      Reply.Greeting greeting = greeted.get(member);
      if (greeting == null) {
        greet(member);
        return List.of();
      } else if (greeting.takesPart()) {
        candidates.add(new Candidate(member, greeting));
      }
    }
    return candidates;
  }

  /** Takes a member's answer, or with null that it was lost first. */
  void take(NodeId member, Reply.@Nullable Greeting greeting) {
    isAsking = false;
    if (greeting != null) {
      greeted.put(member, greeting);
      if (!greeting.misfit().isEmpty()) {
        LOG.warn(
            "node {} is refused. In its own words, {}",
            Names.quote(greeting.name()),
            greeting.misfit());
      }
    }
  }

  /** Has no more to do with a member. */
  void ignore(NodeId member) {
    greeted.put(member, new Reply.Greeting("", false, 0, false, ""));
  }

  /** All members, whether they take part or not. */
  List<NodeId> everyone() {
    return Stream.concat(
            greeted.keySet().stream(), context.network().members().orElse(List.of()).stream())
        .distinct()
        .toList();
  }

  /** Will greet again those that take part, since a term has changed what they would say. */
  void refresh() {
    greeted.values().removeIf(Reply.Greeting::takesPart);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The leader hears of a failure too.
  private void greet(NodeId member) {
    isAsking = true;
    List<String> taken =
        greeted.values().stream()
            .filter(Reply.Greeting::takesPart)
            .map(Reply.Greeting::name)
            .toList();
    channel
        .ask(member, new ToNode.Greet(context.name(), context.fingerprint().lines(), taken))
        .whenComplete((greeting, thrown) -> leader.tell(new Leader.Greeted(member, greeting)));
  }
}
