package dev.orrery.cluster.internal.transport;

import dev.orrery.cluster.internal.protocol.NodeId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * What a node needs of the world outside it: who the members are, and a way to send them frames. It
 * is Pekko Cluster, or the simulator's. Any thread may call it, and no call waits.
 */
public interface ClusterNetwork {
  /** Is called on the network's threads, and must not wait. */
  interface Listener {
    /**
     * Frames from one node come in order, but some may be missing. One thread at a time calls it.
     */
    void receive(NodeId from, byte[] frame);

    /** Is called about 20 times a second, so that what was dropped can be sent again. */
    void nudge();

    /** {@link #members} may give another answer now. */
    void membersChanged();

    /** This node is the oldest member, or is so no more. */
    void leads(boolean leads);

    /** A member is gone for good. */
    void lost(NodeId node);

    /** The others have given this node up, or it has found itself in a minority. */
    void cutOff();

    /** The actor system is ending, or has ended. */
    void systemEnded();
  }

  NodeId self();

  /** Starts to look for the cluster. */
  void join(Listener listener);

  /** Whether the cluster has let this node in. */
  boolean isUp();

  /** The members, oldest first, or nothing while the cluster is not sure of them. */
  Optional<List<NodeId>> members();

  boolean isReachable(NodeId node);

  void send(NodeId to, byte[] frame);

  /** Completes if the actor system ends, after which no actor answers. */
  CompletableFuture<?> whenEnded();

  /** Ends. If the cluster goes on, the node first leaves it, so that nobody waits for it. */
  CompletableFuture<?> end(boolean leaves);
}
