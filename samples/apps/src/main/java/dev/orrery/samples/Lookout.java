package dev.orrery.samples;

import dev.orrery.inspector.Inspector;
import dev.orrery.runtime.Simulation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.net.URI;

/** Two ways to watch a simulation: Orrery's own server, and a host's registry. */
public final class Lookout {
  private Lookout() {}

  /** Serves the dashboard, and says where. */
  public static URI serve(Simulation simulation, int port) {
    Inspector inspector = Inspector.serve(simulation, port);
    return inspector.uri();
  }

  /** Adds the simulation's metrics to those that the host has. */
  public static void report(Simulation simulation, MeterRegistry registry) {
    Inspector.metrics(simulation, Tag.of("world", "lobby")).bindTo(registry);
  }
}
