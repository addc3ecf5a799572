package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.runtime.internal.host.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;

/**
 * The dimensions that one node holds, from one start to the next loss, as other threads reach them.
 * Only making it waits.
 */
public final class NodeShard {
  private static final long HEARTBEAT_MILLIS = 250;

  final NodeContext node;
  final PeerGroups peers;
  private final ShardServer server;
  private final List<Watchdog> watchdogs;
  private final CompletableFuture<ActorRef<ShardActor.Command>> actor = new CompletableFuture<>();
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final AtomicBoolean dismissed = new AtomicBoolean();
  private volatile ShardAssignment assignment;
  private boolean hadStalls;

  public NodeShard(NodeContext node, long seed, ShardAssignment assignment) {
    this.node = node;
    this.assignment = assignment;
    server = new ShardServer(node, seed, () -> tell(new ShardActor.JobsReady()));
    peers = new PeerGroups(node, server.shard, server.replica, () -> this.assignment);
    node.settings().spanAbove.ifPresent(time -> server.shard.allowSpanning(peers));
    Duration patience = node.settings().all.watchdogAfter();
    watchdogs =
        List.of(
            new Watchdog(
                server.shard::runningHooks,
                server.shard.world.jobs()::awaited,
                server.status,
                patience),
            new Watchdog(server.shard::hooksOfHelpers, Stream::empty, peers.helping, patience));
    node.runtime().spawn("shard", ShardActor.create(this, server), new ShardActor.Stop(), actor);
    ScheduledExecutorService timer = node.runtime().timer();
    watchdogs.forEach(watchdog -> cancelWhenGone(watchdog.watch(timer)));
    cancelWhenGone(
        timer.scheduleWithFixedDelay(
            this::sendHeartbeat, HEARTBEAT_MILLIS, HEARTBEAT_MILLIS, TimeUnit.MILLISECONDS));
  }

  /** Goes on as it is, under a leader that has been handed the run. */
  public void reassign(ShardAssignment next) {
    assignment.saves().ifPresent(ShardSaves::close);
    assignment = next;
  }

  public void take(Delivery delivery) {
    Message<?> message = delivery.message();
    if (message instanceof ToShard.WriteShare order) {
      delivery.replyAfter(assignment.saves().orElseThrow().write(order));
    } else if (message instanceof ToShard.ToPeer
        || message instanceof ToShard.Help
        || message instanceof ToShard.Reserve) {
      peers.take(delivery);
    } else {
      tell(new ShardActor.Receive(delivery, assignment));
    }
  }

  /** Does something once all that came before it is done. */
  public void inTurn(Consumer<Replica> work) {
    tell(new ShardActor.InTurn(work));
  }

  public int[] ordinals() {
    return server.shard.ordinals();
  }

  /** The names of the nodes that it knows of. */
  public List<String> members() {
    return server.replica.nodes().stream()
        .filter(Update.Member::isPresent)
        .map(Update.Member::name)
        .toList();
  }

  /** Tells the leader of what has gone wrong outside any hook. */
  public void crash(Throwable cause) {
    assignment.channel().tell(assignment.leader(), new ToClock.Crash(cause));
  }

  /**
   * Ends it. Start hooks may hold things outside the world, so any that have not been answered by
   * their stop hooks are now. Hooks that outlast {@code orrery.close-timeout} are given up.
   */
  public CompletableFuture<?> dismiss() {
    if (dismissed.compareAndSet(false, true)) {
      assignment.saves().ifPresent(ShardSaves::close);
      server.backend.jobs().dismiss();
      peers.dismiss();
      tell(new ShardActor.Stop());
      cancelWhenGone(node.after(node.settings().all.closeTimeout(), this::abandon));
    }
    return gone;
  }

  /** Interrupts the hooks that are running, and starts no more. */
  public void abandon() {
    server.shard.abandon();
    server.shard.runningHooks().forEach(hook -> hook.thread().interrupt());
    server.shard.world.jobs().close();
    gone.complete(true);
  }

  boolean isDismissed() {
    return dismissed.get();
  }

  /** The last stop hooks have run. */
  @SuppressWarnings("FutureReturnValueIgnored") // It only completes another.
  void stopped() {
    server.shard.world.jobs().close();
    server.backend.jobs().whenGone().whenComplete((done, thrown) -> gone.complete(true));
  }

  private void tell(ShardActor.Command command) {
    actor.join().tell(command);
  }

  /** Tells the leader of its stalls and its load, if either is wanted. */
  private void sendHeartbeat() {
    List<Watchdog.Sighting> stalls =
        watchdogs.stream()
            .flatMap(watchdog -> watchdog.stalls().stream())
            .map(Watchdog.Sighting.class::cast)
            .toList();
    if (hadStalls || !stalls.isEmpty() || server.backend.metrics().isOn()) {
      hadStalls = !stalls.isEmpty();
      assignment
          .channel()
          .tell(assignment.leader(), new ToClock.Heartbeat(stalls, server.backend.lanes()));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling cannot fail.
  private void cancelWhenGone(Future<?> task) {
    gone.thenRun(() -> task.cancel(false));
  }
}
