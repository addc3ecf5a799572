package dev.orrery.inspector.internal;

import dev.orrery.runtime.internal.host.Plugin;
import dev.orrery.runtime.internal.host.SimulationHandle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts an inspector for each simulation whose settings give it a port. */
public final class InspectorPlugin implements Plugin {
  private static final Logger LOG = LoggerFactory.getLogger(InspectorPlugin.class);

  /** For the service loader. */
  public InspectorPlugin() {}

  @Override
  public void open(SimulationHandle handle) {
    InspectorSettings.of(handle.settings)
        .port()
        .ifPresent(
            port -> {
              // Forks inherit their runtime's settings, and its port with them.
              if (port == 0 || handle.claim("port " + port)) {
                InspectorServer.open(handle, port);
              } else {
                LOG.info(
                    "this simulation has no inspector, since another of its runtime has port {}",
                    port);
              }
            });
  }
}
