package dev.orrery.cluster.internal.node;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.cluster.internal.setup.PekkoSetup;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.ClusterProvider;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Objects;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** Starts a simulation as one node of a cluster. */
public final class PekkoClusterProvider implements ClusterProvider {
  /** For the service loader. */
  public PekkoClusterProvider() {}

  @Override
  public Simulation start(Model model, Settings settings) {
    return start((ModelDef) Objects.requireNonNull(model, "model"), null, settings);
  }

  @Override
  public Simulation start(Snapshot snapshot, Settings settings) {
    return start(WorldSnapshot.modelOf(snapshot), snapshot, settings);
  }

  private static Simulation start(ModelDef model, @Nullable Snapshot snapshot, Settings all) {
    Waiting.checkNotInterrupted("start");
    ClusterSettings settings = new ClusterSettings(all);
    if (!model.saves().hostStates().isEmpty()) {
      throw new IllegalArgumentException(
          "host state %s belongs to one JVM, so a cluster could not save it; keep it in a shared storage"
              .formatted(Names.quote(model.saves().hostStates().get(0).name())));
    }
    NodeFingerprint fingerprint = new NodeFingerprint(model, snapshot, settings);
    ActorSystem<?> system = PekkoSetup.start(settings);
    Node node =
        new Node(
            model,
            snapshot,
            settings,
            fingerprint,
            system,
            new PekkoNetwork(system, settings.seeds),
            Threads.REAL);
    node.join();
    return node.awaitStart();
  }
}
