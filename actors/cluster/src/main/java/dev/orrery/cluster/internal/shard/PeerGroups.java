package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update.Member;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.dimension.Peers;
import dev.orrery.internal.shard.Shard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in the dimensions that span nodes: it finds helpers for its own, and helps with
 * those of others. None of that goes through the shard's actor, which may itself be waiting for a
 * helper.
 */
final class PeerGroups implements Peers.Source {
  private final NodeContext node;
  private final Shard shard;
  private final Replica replica;
  private final Supplier<ShardAssignment> assignment;
  private final Map<ToShard.GroupId, PeerGroup> groups = new ConcurrentHashMap<>();
  private final AtomicLong lastGroup = new AtomicLong();

  /** The size of the copies that it holds for others, as they were when they came. */
  private final AtomicLong copiedBytes = new AtomicLong();

  private volatile Begun begun = new Begun(0, new CompletableFuture<>());

  /** The last tick that the leader has asked of this node, and what completes at the next. */
  record Begun(long tick, CompletableFuture<Boolean> next) {}

  PeerGroups(NodeContext node, Shard shard, Replica replica, Supplier<ShardAssignment> assignment) {
    this.node = node;
    this.shard = shard;
    this.replica = replica;
    this.assignment = assignment;
  }

  /** The replica has the shared state for a tick. Only the shard's actor may call it. */
  void beginTick(long tick) {
    Begun before = begun;
    begun = new Begun(tick, new CompletableFuture<>());
    before.next.complete(true);
  }

  /** Takes a message on the thread that brings it. */
  void take(Delivery delivery) {
    if (delivery.message() instanceof ToShard.HasRoom asked) {
      delivery.reply(hasRoomFor(copiedBytes.get() + asked.bytes()));
    } else if (delivery.message() instanceof ToShard.Help order) {
      help(order);
      delivery.reply(true);
    } else if (delivery.message() instanceof ToShard.ToPeer sent) {
      PeerGroup group = groups.get(sent.group());
      if (group != null) {
        group.take(sent.from(), sent.message());
      }
    }
  }

  @Override
  public Duration threshold() {
    return node.settings().spanAbove.orElseThrow();
  }

  @Override
  public @Nullable Peers open(long bytes, int mostNodes) {
    if (mostNodes < 2 || !hasRoomFor(bytes)) {
      return null;
    }
    TermChannel channel = assignment.get().channel();
    List<Member> members = new ArrayList<>();
    for (Member member : replica.nodes()) {
      if (member.id().equals(channel.transport.self)) {
        members.add(Peers.HOME, member);
      } else if (member.isPresent()
          && TermChannel.await(channel.ask(member.id(), new ToShard.HasRoom(bytes)))) {
        members.add(member);
      }
    }
    if (members.size() < 2) {
      return null;
    }
    List<Member> chosen = List.copyOf(members.subList(0, Math.min(mostNodes, members.size())));
    ToShard.GroupId id = new ToShard.GroupId(channel.transport.self, lastGroup.incrementAndGet());
    for (int rank = 1; rank < chosen.size(); rank++) {
      TermChannel.await(
          channel.ask(chosen.get(rank).id(), new ToShard.Help(id, chosen, rank, bytes)));
    }
    return join(id, chosen, Peers.HOME, channel);
  }

  /** A copy is there as bytes too while it travels. */
  private static boolean hasRoomFor(long bytes) {
    return bytes <= Runtime.getRuntime().maxMemory() / 4;
  }

  private void help(ToShard.Help order) {
    ShardAssignment term = assignment.get();
    PeerGroup group = join(order.group(), order.members(), order.rank(), term.channel());
    copiedBytes.addAndGet(order.bytes());
    node.blocking()
        .execute(
            () -> {
              try {
                shard.help(group);
              } catch (Throwable thrown) {
                // It is not sent if the cause is the end of the term.
                term.channel().tell(term.leader(), new ToClock.Crash(thrown));
              } finally {
                group.close();
                copiedBytes.addAndGet(-order.bytes());
              }
            });
  }

  private PeerGroup join(ToShard.GroupId id, List<Member> members, int rank, TermChannel channel) {
    PeerGroup group =
        new PeerGroup(id, members, rank, channel, () -> begun, () -> groups.remove(id));
    groups.put(id, group);
    return group;
  }
}
