package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Knows whether the nodes have the jobs that the next tick needs. Most often their acks say so. */
final class FarJobs {
  private final Nodes nodes;
  private final Runnable wake;

  /** The nodes that have yet to say so, each with the question if it has been asked. */
  private final Map<Integer, Optional<CompletableFuture<Reply>>> unready = new HashMap<>();

  FarJobs(Nodes nodes, Runnable wake) {
    this.nodes = nodes;
    this.wake = wake;
  }

  void note(int node, boolean isReady) {
    if (isReady) {
      unready.remove(node);
    } else {
      unready.put(node, Optional.empty());
    }
  }

  boolean areReadyFor(long tick) {
    if (unready.isEmpty()) {
      return true;
    }
    unready.keySet().retainAll(nodes.present());
    unready.replaceAll((node, asked) -> asked.isPresent() ? asked : Optional.of(ask(node, tick)));
    unready.values().removeIf(asked -> asked.orElseThrow().isDone());
    return unready.isEmpty();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, so will the tick.
  private CompletableFuture<Reply> ask(int node, long tick) {
    CompletableFuture<Reply> reply = nodes.ask(node, new ToShard.AwaitJobs(tick));
    reply.whenComplete((done, thrown) -> wake.run());
    return reply;
  }
}
