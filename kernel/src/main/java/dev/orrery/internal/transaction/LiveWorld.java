package dev.orrery.internal.transaction;

import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.tick.OutputRouter;
import java.util.Comparator;
import java.util.List;

/** All the parts of a live world, as a command may touch them. */
public record LiveWorld(
    WorldEnvironment world, DimensionRegistry registry, Shards shards, OutputRouter outputs) {
  /** Cancels the anonymous jobs, once the stop hooks and their commands have run. */
  public void cancelAnonymousJobs() {
    shards.askAll(new ShardRequest.CancelAnonymousJobs()).stream()
        .flatMap(List::stream)
        .sorted(Comparator.comparingInt(event -> registry.get(event.from()).ordinal))
        .forEach(outputs::fromCommand);
  }

  SharedStore shared() {
    return world.shared();
  }
}
