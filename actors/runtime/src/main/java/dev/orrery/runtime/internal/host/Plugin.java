package dev.orrery.runtime.internal.host;

import java.util.List;
import java.util.ServiceLoader;

/** A module that settings alone can turn on. It is found as a service. */
public interface Plugin {
  /** Those on the class path. */
  List<Plugin> ALL =
      ServiceLoader.load(Plugin.class, Plugin.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  /** Is called for each simulation before any hook runs. What it throws stops the start. */
  void open(SimulationHandle handle);
}
