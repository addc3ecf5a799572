package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.transaction.CopyScope;
import dev.orrery.persistence.internal.save.ShareWriter;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.internal.thread.Daemons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * A node's part in the saves of one term. It freezes at the boundary, and writes beside the ticks.
 */
final class ShardSaves {
  /** One save may be under way while closing offers the world twice for the last. */
  private static final int MAX_FROZEN = 3;

  private final ShareWriter writer;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Daemons.named("orrery-save"));
  private final NavigableMap<Long, CompletableFuture<List<FrozenWorld.Part>>> frozen =
      new ConcurrentSkipListMap<>();

  ShardSaves(Epoch epoch) {
    writer = new ShareWriter(epoch);
  }

  /** It is the foreman's work. */
  void freeze(ToShard.Freeze order, Ground ground) {
    Map<Integer, List<Record>> inboxes =
        order.inboxes().stream()
            .collect(Collectors.toMap(ToShard.Inbox::ordinal, ToShard.Inbox::messages));
    IntFunction<DimensionState> images = ground.workers.freeze(CopyScope.WHOLE);
    frozen.headMap(order.capture() - MAX_FROZEN, true).clear();
    slotOf(order.capture())
        .complete(
            ground.registry.entries().stream()
                .map(
                    entry ->
                        new FrozenWorld.Part(
                            images.apply(entry.ordinal),
                            inboxes.getOrDefault(entry.ordinal, List.of())))
                .toList());
  }

  /** Any thread may call it. The foreman may not have got to the freezing yet. */
  CompletableFuture<Reply> write(ToShard.WriteShare order) {
    return slotOf(order.capture())
        .thenApplyAsync(
            parts -> {
              frozen.headMap(order.capture(), true).clear();
              try {
                return new Reply.Written(
                    writer.write(parts, order.number(), order.turn(), order.published()));
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            thread);
  }

  void close() {
    thread.shutdown();
    frozen.clear();
  }

  private CompletableFuture<List<FrozenWorld.Part>> slotOf(long capture) {
    return frozen.computeIfAbsent(capture, unused -> new CompletableFuture<>());
  }
}
