package dev.orrery.cluster.internal.host;

import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.shard.Replica;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.shard.ShardRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The world, while its clock stands at a boundary for one caller on this node. */
final class RemoteRead implements ShardRequest.Asker {
  private final Delivery call;
  private final PendingRequests.Route route;
  private final Replica replica;
  private boolean wasInterrupted;

  RemoteRead(Delivery call, PendingRequests.Route route, Replica replica) {
    this.call = call;
    this.route = route;
    this.replica = replica;
  }

  /** Lends a view to a user's code on this thread. */
  <R extends @Nullable Object> R show(Function<WorldView, R> reader) {
    ToHost.Lend lend = (ToHost.Lend) call.message();
    // What waits in the world is with the clock, which therefore hashes.
    return replica.world.read(
        lend.status().tick(),
        source(),
        dimension -> await(route.channel().ask(route.leader(), new ToClock.HashOf(dimension))),
        reader);
  }

  /** Whether a node was lost meanwhile, so that what was read counts for nothing. */
  boolean wasInterrupted() {
    return wasInterrupted;
  }

  /** Lets the clock go on, and says whether a run's condition holds. */
  void giveBack(boolean holds) {
    call.reply(holds);
  }

  @Override
  public <R> R ask(int ordinal, ShardRequest<R> request) {
    Message<R> question = new ToShard.Ask<>(request);
    return await(
        route.channel().ask(replica.nodes().get(replica.world.shardOf(ordinal)).id(), question));
  }

  @Override
  public <R> List<R> askAll(ShardRequest<R> request) {
    Message<R> question = new ToShard.Ask<>(request);
    List<CompletableFuture<R>> replies =
        replica.nodes().stream()
            .filter(Update.Member::isPresent)
            .map(node -> route.channel().ask(node.id(), question))
            .toList();
    return replies.stream().map(this::await).toList();
  }

  private <R> R await(CompletableFuture<R> reply) {
    try {
      return TermChannel.await(reply);
    } catch (TermEndedException e) {
      wasInterrupted = true;
      throw e;
    }
  }
}
