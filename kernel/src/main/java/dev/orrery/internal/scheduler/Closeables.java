package dev.orrery.internal.scheduler;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Closes what another module has made, where a failure must not keep the rest open. */
public final class Closeables {
  private static final Logger LOG = LoggerFactory.getLogger(Closeables.class);

  private Closeables() {}

  public static void quietly(Runnable close) {
    try {
      close.run();
    } catch (Throwable thrown) {
      LOG.warn("a part of the simulation did not close cleanly", thrown);
    }
  }
}
