package dev.orrery.internal.base;

import org.jspecify.annotations.Nullable;

/** Tells one listener of the next change to something, and of no later one. */
public final class ChangeSignal {
  private @Nullable Runnable listener;

  /** Sets the listener, in place of any earlier one. It must be safe to run twice. */
  public void onNext(Runnable action) {
    listener = action;
  }

  public void raise() {
    if (listener != null) {
      // In this order, a stack overflow loses nothing.
      listener.run();
      listener = null;
    }
  }
}
