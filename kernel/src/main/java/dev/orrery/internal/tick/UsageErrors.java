package dev.orrery.internal.tick;

import dev.orrery.internal.access.Lease;

/** The errors that every driver gives for a call at the wrong time. */
public final class UsageErrors {
  private UsageErrors() {}

  public static IllegalStateException fromInside(String method) {
    return new IllegalStateException(
        "%s called %s(), which could wait for that very call to end; call it from outside the simulation"
            .formatted(Lease.describeCaller(), method));
  }

  public static IllegalStateException fromCallback(String method) {
    return new IllegalStateException(
        "a callback or a listener called %s() on a future that cannot complete until it returns; chain the future with thenCompose, or use execute"
            .formatted(method));
  }

  public static IllegalStateException closed() {
    return new IllegalStateException("the simulation is closed");
  }

  public static IllegalStateException alreadyRunning() {
    return new IllegalStateException("another thread is already in run() or runUntil()");
  }

  public static IllegalStateException nowhereToSave() {
    return new IllegalStateException("this simulation has nowhere to save; set orrery.save.folder");
  }

  public static void checkTicks(long ticks) {
    if (ticks < 0) {
      throw new IllegalArgumentException(
          "cannot step " + ticks + " ticks; to go back, start from a snapshot");
    }
  }
}
