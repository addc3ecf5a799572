package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.transport.TermChannel;
import java.util.Optional;

/**
 * What a node is in one term.
 *
 * @param saves its part in the term's saves, if there are any
 */
public record ShardAssignment(TermChannel channel, NodeId leader, Optional<ShardSaves> saves) {}
