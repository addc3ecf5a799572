package dev.orrery.inspector.internal;

import dev.orrery.runtime.internal.host.Plugin;
import dev.orrery.runtime.internal.host.Window;

/** Starts an inspector for each simulation whose settings give it a port. */
public final class InspectorPlugin implements Plugin {
  /** For the service loader. */
  public InspectorPlugin() {}

  @Override
  public void open(Window window) {
    InspectorSettings.of(window.settings)
        .port()
        .ifPresent(port -> InspectorServer.open(window, port));
  }
}
