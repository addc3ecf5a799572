package dev.orrery.cluster.internal.host;

import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.shard.Replica;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.RemoteDimensions;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.snapshot.WorldReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The world, while its clock stands at a boundary for one caller on this node. */
final class RemoteRead implements RemoteDimensions.Asker {
  private final Delivery call;
  private final PendingRequests.Route line;
  private final Replica replica;
  private boolean wasInterrupted;

  RemoteRead(Delivery call, PendingRequests.Route line, Replica replica) {
    this.call = call;
    this.line = line;
    this.replica = replica;
  }

  /** Lends a view to a user's code on this thread. */
  <R extends @Nullable Object> R show(Function<WorldView, R> reader) {
    ToHost.Lend lend = (ToHost.Lend) call.message();
    Lease lease =
        Lease.toRead(
            replica.shared.contents.population, Names.WORLD, lend.status().tick(), "a view");
    try {
      return reader.apply(new View(lease, lend.seed()));
    } finally {
      lease.end();
    }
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
    return await(line.channel().ask(replica.nodes().get(replica.nodeOf(ordinal)).id(), question));
  }

  @Override
  public <R> List<R> askAll(ShardRequest<R> request) {
    Message<R> question = new ToShard.Ask<>(request);
    List<CompletableFuture<R>> replies =
        replica.nodes().stream()
            .filter(Update.Member::isPresent)
            .map(node -> line.channel().ask(node.id(), question))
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

  /**
   * Shared state is read from the replica. What waits in the world is with the clock, which
   * therefore hashes.
   */
  private final class View extends WorldReader {
    private final DimensionSource source = new RemoteDimensions(RemoteRead.this);

    View(Lease lease, long seed) {
      super(lease, seed, replica.directory, replica.shared);
    }

    @Override
    protected DimensionSource source() {
      return source;
    }

    @Override
    protected String hashOf(@Nullable String dimension) {
      return await(line.channel().ask(line.leader(), new ToClock.HashOf(dimension)));
    }
  }
}
