package dev.orrery.cluster.internal.transport;

import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shard.Shards.DimensionSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads dimensions on any node, and remembers the answers for as long as the world stands. */
public final class RemoteDimensions implements DimensionSource {
  private final Asker shards;
  private final Map<Integer, DimensionState> states = new HashMap<>(0);
  private final Map<Measure, Long> totals = new HashMap<>(0);
  private final Map<Measure, Map<Integer, Long>> numbers = new HashMap<>(0);

  /** The way to the shards. Its calls wait for the replies. */
  public interface Asker {
    <R> R ask(int ordinal, ShardRequest<R> request);

    <R> List<R> askAll(ShardRequest<R> request);
  }

  public RemoteDimensions(Asker shards) {
    this.shards = shards;
  }

  @Override
  public DimensionState state(int ordinal) {
    return states.computeIfAbsent(
        ordinal, unused -> shards.ask(ordinal, new ShardRequest.Read(ordinal)));
  }

  @Override
  public long total(Measure measure) {
    return totals.computeIfAbsent(
        measure,
        unused ->
            shards.askAll(new ShardRequest.Total(measure)).stream().mapToLong(sum -> sum).sum());
  }

  /** Whoever asks a second dimension the same is likely to ask them all. */
  @Override
  public long of(int ordinal, Measure measure) {
    Map<Integer, Long> known = numbers.computeIfAbsent(measure, unused -> new HashMap<>());
    if (!known.containsKey(ordinal)) {
      List<ShardRequest.Readings> replies =
          known.isEmpty()
              ? List.of(shards.ask(ordinal, new ShardRequest.Gauge(measure, ordinal)))
              : shards.askAll(new ShardRequest.Gauge(measure, Shards.NOWHERE));
      for (ShardRequest.Readings reply : replies) {
        for (int i = 0; i < reply.ordinals().length; i++) {
          known.put(reply.ordinals()[i], reply.numbers()[i]);
        }
      }
    }
    return Objects.requireNonNull(known.get(ordinal));
  }

  @Override
  public boolean isAtHand(int ordinal) {
    return false;
  }
}
