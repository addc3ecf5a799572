package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update.Member;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.dimension.Peers;
import dev.orrery.internal.shard.Shard;
import dev.orrery.runtime.internal.clock.ClockStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's part in the dimensions that span nodes: it finds helpers for its own, and helps with
 * those of others. None of that goes through the shard's actor, which may itself be waiting for a
 * helper. So the home and the helpers use it at once, and it has a lock.
 */
final class PeerGroups implements Peers.Source {
  /** A copy is in the heap in three forms as it travels, and may then double. */
  private static final int HEAP_FACTOR = 6;

  /** Busy while any helper is in a tick, for a watchdog. */
  final ClockStatus helping = new ClockStatus(0);

  private final NodeContext node;
  private final Shard shard;
  private final Replica replica;
  private final Supplier<ShardAssignment> assignment;
  private final Map<ToShard.GroupId, PeerGroup> groups = new ConcurrentHashMap<>();
  private final Map<ToShard.GroupId, Long> reservedBytes = new ConcurrentHashMap<>();
  private final List<Future<?>> helpers = new ArrayList<>();
  private final AtomicLong lastGroup = new AtomicLong();
  private int helpersInTick;
  private volatile Begun begun = new Begun(0, new CompletableFuture<>());

  /** The last tick that the leader has asked of this node, and what completes at the next. */
  private record Begun(long tick, CompletableFuture<Boolean> next) {}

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

  /** Whether any dimension spans this node. */
  boolean isInAny() {
    return !groups.isEmpty();
  }

  /** Takes a message on the thread that brings it. */
  void take(Delivery delivery) {
    if (delivery.message() instanceof ToShard.Reserve asked) {
      delivery.reply(reserve(asked.group(), asked.bytes()));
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

  /** The term is over. A helper that is stuck in a hook is interrupted after the usual time. */
  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
  synchronized void dismiss() {
    helpers.removeIf(Future::isDone);
    helpers.forEach(
        each -> node.after(node.settings().all.closeTimeout(), () -> each.cancel(true)));
  }

  @Override
  public Duration threshold() {
    return node.settings().spanAbove.orElseThrow();
  }

  @Override
  public @Nullable Peers open(LongSupplier size, int mostNodes) {
    TermChannel channel = assignment.get().channel();
    List<Member> present = replica.nodes().stream().filter(Member::isPresent).toList();
    if (present.size() < 2) {
      return null;
    }
    ToShard.GroupId id = new ToShard.GroupId(channel.transport.self, lastGroup.incrementAndGet());
    long bytes = size.getAsLong();
    if (!reserve(id, bytes)) {
      return null;
    }
    List<Member> members = new ArrayList<>();
    present.stream().filter(member -> member.id().equals(id.home())).forEach(members::add);
    for (Member member : present) {
      if (members.size() < mostNodes
          && !member.id().equals(id.home())
          && TermChannel.await(channel.ask(member.id(), new ToShard.Reserve(id, bytes)))) {
        members.add(member);
      }
    }
    if (members.size() < 2) {
      reservedBytes.remove(id);
      return null;
    }
    for (int rank = 1; rank < members.size(); rank++) {
      TermChannel.await(channel.ask(members.get(rank).id(), new ToShard.Help(id, members, rank)));
    }
    return join(new ToShard.Help(id, members, 0), channel);
  }

  /** Garbage counts as used, which at worst puts the copy off. */
  private synchronized boolean reserve(ToShard.GroupId group, long bytes) {
    Runtime jvm = Runtime.getRuntime();
    long free = jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
    long reserved = reservedBytes.values().stream().mapToLong(each -> each).sum();
    boolean fits = bytes <= free / HEAP_FACTOR - reserved;
    if (fits) {
      reservedBytes.put(group, bytes);
    }
    return fits;
  }

  private synchronized void help(ToShard.Help order) {
    ShardAssignment term = assignment.get();
    PeerGroup group = join(order, term.channel());
    helpers.removeIf(Future::isDone);
    helpers.add(node.blocking().submit(() -> serve(group, term)));
  }

  private void serve(PeerGroup group, ShardAssignment term) {
    try {
      shard.help(group);
    } catch (Throwable thrown) {
      // It is not sent if the cause is the end of the term.
      term.channel().tell(term.leader(), new ToClock.Crash(thrown));
    } finally {
      group.close();
    }
  }

  private PeerGroup join(ToShard.Help place, TermChannel channel) {
    PeerGroup group = new PeerGroup(this, place.group(), place.members(), place.rank(), channel);
    groups.put(place.group(), group);
    return group;
  }

  void leave(ToShard.GroupId group) {
    groups.remove(group);
    reservedBytes.remove(group);
  }

  /** Runs a helper's part of a tick, once this node has the shared state for that. */
  void inTick(long tick, TermChannel channel, Runnable work) {
    for (Begun last = begun; last.tick < tick; last = begun) {
      channel.awaitInTerm(last.next);
    }
    countHelpers(1);
    try {
      work.run();
    } finally {
      countHelpers(-1);
    }
  }

  private synchronized void countHelpers(int change) {
    helpersInTick += change;
    if (helpersInTick == 0) {
      helping.setIdle();
    } else if (change > 0) {
      helping.setBusy(System.nanoTime());
    }
  }
}
