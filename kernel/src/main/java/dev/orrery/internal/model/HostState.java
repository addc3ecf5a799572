package dev.orrery.internal.model;

import dev.orrery.SimulationException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.value.Codec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A host's own state, and the hooks by which it joins snapshots. */
public record HostState(
    String name, Codec<?> codec, Supplier<?> capture, Consumer<Object> restore) {
  /** The stored form of each state as it is now, by name. */
  public static Map<String, Object> captureAll(List<HostState> states) {
    Map<String, Object> captured = new LinkedHashMap<>();
    for (HostState state : states) {
      captured.put(state.name, state.codec.store(state.capture.get(), state.name));
    }
    return captured;
  }

  /** Hands each state that was captured back to its host. */
  public static void restoreAll(List<HostState> states, Map<String, Object> captured) {
    for (HostState state : states) {
      Object stored = captured.get(state.name);
      try {
        if (stored != null) {
          state.restore.accept(state.codec.load(stored));
        }
      } catch (Throwable thrown) {
        throw new SimulationException(
            "the restore hook of host state " + Names.quote(state.name) + " failed: " + thrown,
            thrown);
      }
    }
  }
}
