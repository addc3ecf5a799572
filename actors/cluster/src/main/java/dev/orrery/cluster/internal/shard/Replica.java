package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.internal.world.WorldReplica;
import java.util.List;
import java.util.Objects;

/** A node's copy of the world, and of the term's members. It changes only between rounds. */
public final class Replica {
  public final WorldReplica world;
  private volatile List<Update.Member> nodes = List.of();

  Replica(WorldReplica world) {
    this.world = world;
  }

  /** Those of the term, by the number of their shard. Any thread may ask. */
  public List<Update.Member> nodes() {
    return nodes;
  }

  void apply(Update update) {
    nodes = Objects.requireNonNullElse(update.nodes(), nodes);
    if (update.world() != null) {
      world.apply(update.world());
    }
  }
}
