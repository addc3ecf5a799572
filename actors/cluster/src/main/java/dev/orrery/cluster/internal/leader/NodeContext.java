package dev.orrery.cluster.internal.leader;

import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.cluster.internal.transport.Transport;
import dev.orrery.internal.model.ModelDef;
import java.util.List;
import java.util.Optional;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/**
 * What the clock has of the node that it is on.
 *
 * @param snapshot what the run starts from, unless that is the model or a save
 */
public record NodeContext(
    String name,
    ModelDef model,
    @Nullable Snapshot snapshot,
    ClusterSettings settings,
    NodeFingerprint description,
    ActorSystem<?> system,
    Transport exchange,
    Members members) {
  /** What Pekko knows of the cluster's members. */
  public interface Members {
    /** The doors of those that are up, oldest first, unless one has yet to be heard of. */
    Optional<List<ActorRef>> doors();

    boolean isReachable(ActorRef door);
  }
}
