package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.persistence.internal.save.SaveShare;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;

/**
 * A node's part in the saves of one term. It freezes at the boundary, and writes beside the ticks.
 */
public final class ShardSaves {
  /** One save may be under way while closing offers the world twice for the last. */
  private static final int MAX_FROZEN = 3;

  private final SaveShare.Writer writer;
  private final ExecutorService thread;
  private final NavigableMap<Long, CompletableFuture<List<WorldSnapshot.Part>>> frozen =
      new ConcurrentSkipListMap<>();

  public ShardSaves(Epoch epoch, Threads threads) {
    thread = threads.fixed(Threads.Use.SAVES, 1, Daemons.named("orrery-save"));
    writer = new SaveShare.Writer(epoch);
  }

  /** Only the shard's actor may call it. */
  void freeze(ToShard.Freeze order, Shard shard) {
    Map<Integer, List<Record>> inboxes =
        order.inboxes().stream()
            .collect(Collectors.toMap(ToShard.Inbox::ordinal, ToShard.Inbox::messages));

    frozen.headMap(order.capture() - MAX_FROZEN, true).clear();
    slotOf(order.capture()).complete(WorldSnapshot.Part.allOf(shard, inboxes));
  }

  /** Any thread may call it. The shard's actor may not have got to the freezing yet. */
  public CompletableFuture<SaveShare> write(ToShard.WriteShare order) {
    return slotOf(order.capture())
        .thenApplyAsync(
            parts -> {
              frozen.headMap(order.capture(), true).clear();
              try {
                return writer.write(parts, order.number(), order.turn(), order.published());
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            thread);
  }

  public void close() {
    thread.shutdown();
    frozen.clear();
  }

  private CompletableFuture<List<WorldSnapshot.Part>> slotOf(long capture) {
    return frozen.computeIfAbsent(capture, unused -> new CompletableFuture<>());
  }
}
