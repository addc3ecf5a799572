package dev.orrery.cluster.internal.net;

import dev.orrery.SimulationException;

/**
 * A call will not be answered, since a node is lost or a term is over. A later term may try again.
 */
public final class Interruption extends SimulationException {
  private static final long serialVersionUID = 1;

  public Interruption(String message) {
    super(message, null);
  }
}
