package dev.orrery.cluster.internal.transport;

import dev.orrery.SimulationException;

/**
 * A call will not be answered, since a node is lost or a term is over. A later term may try again.
 */
public final class TermEndedException extends SimulationException {
  private static final long serialVersionUID = 1;

  public TermEndedException(String message) {
    super(message, null);
  }

  static TermEndedException givenUp() {
    return new TermEndedException("the cluster has given up what it was doing");
  }
}
