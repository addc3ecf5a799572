package dev.orrery.cluster.internal.host;

import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a simulation needs of the node that it is on. */
public interface Home {
  String name();

  MessageCodec wire();

  /** Throws if this thread runs hooks or commands, and so must not wait for the simulation. */
  void checkOutside(String method);

  /** That of the clock, if the clock is here. */
  Optional<SimulationHandle> window();

  /** Completes when the node has ended, with its threads and its port. */
  CompletableFuture<?> whenDown();
}
