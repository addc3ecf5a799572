package dev.orrery.cluster.internal.protocol;

import org.jspecify.annotations.Nullable;

/** The answer to a call. */
public sealed interface Reply extends Message<Void> {
  /** The call has succeeded. */
  record Value(@Nullable Object value) implements Reply {}

  /** The call has failed. */
  record Failed(Throwable cause) implements Reply {}

  /**
   * A node's answer to {@link ToNode.Greet}. Any version must be able to read it, so it travels in
   * no {@link Value}, and never changes.
   *
   * @param term the last that it has been in
   * @param hasRun whether it has been in this run before
   * @param misfit why it may not take part, if that is why it does not
   */
  record Greeting(String name, boolean takesPart, long term, boolean hasRun, String misfit)
      implements Reply {}
}
