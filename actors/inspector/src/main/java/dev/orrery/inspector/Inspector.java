package dev.orrery.inspector;

import dev.orrery.inspector.internal.InspectorServer;
import dev.orrery.inspector.internal.InspectorSettings;
import dev.orrery.inspector.internal.metrics.Metric;
import dev.orrery.inspector.internal.metrics.SimulationMeters;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.SimulationHandle;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.net.URI;
import java.util.Optional;

/**
 * Serves a simulation's metrics, JSON routes and dashboard over HTTP. Watching changes no result.
 *
 * <p>The setting {@code orrery.inspector.port} starts one with no code. It ends with its
 * simulation. Only Orrery implements this.
 */
public interface Inspector extends AutoCloseable {
  /**
   * Starts serving, by the simulation's other {@code orrery.inspector} settings.
   *
   * @param port 0 for any free one
   * @throws IllegalArgumentException for a bad port or setting
   * @throws IllegalStateException if the port is taken, or the simulation is closed
   */
  static Inspector serve(Simulation simulation, int port) {
    return InspectorServer.open(SimulationHandle.of(simulation), port);
  }

  /** The inspector that is serving a simulation, if any. Of several, it gives the oldest. */
  static Optional<Inspector> of(Simulation simulation) {
    return SimulationHandle.find(simulation).flatMap(handle -> handle.resource(Inspector.class));
  }

  /**
   * A binder of the metrics alone, for a host's own registry, with no HTTP. They leave the registry
   * when the simulation closes.
   *
   * @param tags are added to every meter, and tell apart the simulations in one registry
   * @throws IllegalArgumentException for a tag whose key Orrery's own labels use
   */
  static MeterBinder metrics(Simulation simulation, Tag... tags) {
    SimulationHandle handle = SimulationHandle.of(simulation);
    Tags own = Tags.of(tags);
    Metric.checkFree(own);
    int dimensionLimit = InspectorSettings.of(handle.settings).dimensionLimit();
    return registry -> SimulationMeters.bind(handle, registry, own, dimensionLimit);
  }

  /** The address of the dashboard, such as {@code http://127.0.0.1:9464/}. */
  URI uri();

  /** Stops serving, and frees the port. The simulation goes on. */
  @Override
  void close();
}
