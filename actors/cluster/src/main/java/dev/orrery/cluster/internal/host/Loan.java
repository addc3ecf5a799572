package dev.orrery.cluster.internal.host;

import dev.orrery.WorldView;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.shard.Replica;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.FarSurvey;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.snapshot.WorldReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The world, while its clock stands at a boundary for one caller on this node. */
final class Loan implements FarSurvey.Reach {
  private final Delivery call;
  private final Requests.Line line;
  private final Replica mirror;
  private boolean wasInterrupted;

  Loan(Delivery call, Requests.Line line, Replica mirror) {
    this.call = call;
    this.line = line;
    this.mirror = mirror;
  }

  /** Lends a view to a user's code on this thread. */
  <R extends @Nullable Object> R show(Function<WorldView, R> reader) {
    ToHost.Lend lend = (ToHost.Lend) call.message();
    Lease lease =
        Lease.toRead(
            mirror.shared.contents.population, Names.WORLD, lend.status().tick(), "a view");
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
    call.reply(new Reply.Count(holds ? 1 : 0));
  }

  @Override
  public Reply askHolder(int ordinal, ToShard question) {
    return await(line.channel().ask(mirror.nodes().get(mirror.nodeOf(ordinal)).door(), question));
  }

  @Override
  public List<Reply> askAll(ToShard question) {
    List<CompletableFuture<Reply>> replies =
        mirror.nodes().stream()
            .filter(Update.Member::isPresent)
            .map(node -> line.channel().ask(node.door(), question))
            .toList();
    return replies.stream().map(this::await).toList();
  }

  private Reply await(CompletableFuture<Reply> reply) {
    try {
      return TermChannel.await(reply);
    } catch (TermEndedException e) {
      wasInterrupted = true;
      throw e;
    }
  }

  /**
   * Shared state is read from the mirror. What waits in the world is with the clock, which
   * therefore hashes.
   */
  private final class View extends WorldReader {
    private final DimensionSource survey = new FarSurvey(Loan.this);

    View(Lease lease, long seed) {
      super(lease, seed, mirror.directory, mirror.shared);
    }

    @Override
    protected DimensionSource survey() {
      return survey;
    }

    @Override
    protected String hashOf(@Nullable String dimension) {
      return ((Reply.Text) await(line.channel().ask(line.clock(), new ToClock.HashOf(dimension))))
          .text();
    }
  }
}
