package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.persistence.internal.store.Epoch;
import java.util.Optional;
import org.apache.pekko.actor.ActorRef;

/**
 * What a node is in one term.
 *
 * @param node its number
 * @param epoch where it writes its share of a save, if there are saves
 */
public record ShardAssignment(
    TermChannel channel, ActorRef clock, int node, Optional<Epoch> epoch) {}
