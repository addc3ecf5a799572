package dev.orrery.runtime.internal.host;

import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.settings.SettingsReader;
import java.util.Optional;
import java.util.ServiceLoader;

/** Starts a simulation as one node of a cluster. The cluster module offers it as a service. */
public interface ClusterProvider {
  Simulation start(Model model, Settings settings);

  Simulation start(Snapshot snapshot, Settings settings);

  /** The one to use, if the settings ask for a cluster. They can only if the module is there. */
  static Optional<ClusterProvider> of(Settings settings) {
    return isWanted(settings)
        ? Optional.of(
            ServiceLoader.load(ClusterProvider.class, ClusterProvider.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                    () ->
                        new IllegalStateException(
                            "orrery-cluster has lost its file in META-INF/services; a shaded jar"
                                + " must merge those")))
        : Optional.empty();
  }

  /** Throws if the settings ask for a cluster. */
  static void refuseFor(Settings settings) {
    if (isWanted(settings)) {
      throw new IllegalArgumentException(
          "orrery.cluster.seeds is set, but a shared runtime and a sweep stay in one JVM; start a"
              + " cluster's world with Simulation.start");
    }
  }

  private static boolean isWanted(Settings settings) {
    String seeds = "orrery.cluster.seeds";
    return settings.config().hasPath(seeds)
        && !new SettingsReader(settings.config()).words(seeds).isEmpty();
  }
}
