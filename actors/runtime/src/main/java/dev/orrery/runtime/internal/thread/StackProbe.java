package dev.orrery.runtime.internal.thread;

/**
 * Makes a hook that is about to overflow its stack do so before it hands work to another thread. An
 * overflow in the middle of a {@code tell} can leave a mailbox half linked, and its reader then
 * spins for ever.
 */
public final class StackProbe {
  /** At least 8 KiB once compiled, and several times that at first, when classes still load. */
  private static final int FRAMES = 512;

  private StackProbe() {}

  /** Throws {@link StackOverflowError} unless there is room to send a message or spawn an actor. */
  public static void check() {
    descend(FRAMES);
  }

  private static void descend(int frames) {
    if (frames > 0) {
      descend(frames - 1);
    }
  }
}
