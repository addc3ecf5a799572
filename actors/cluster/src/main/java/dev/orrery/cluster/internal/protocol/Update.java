package dev.orrery.cluster.internal.protocol;

import dev.orrery.internal.world.WorldReplica;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has changed in a node's replica. Whatever is null is as it was. */
public record Update(WorldReplica.@Nullable Diff world, @Nullable List<Member> nodes)
    implements ToShard<Void> {
  /** One node of a term. Its number is its place in the list, which it keeps after it has left. */
  public record Member(String name, NodeId id, boolean isPresent) {}
}
