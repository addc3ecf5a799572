package dev.orrery.samples.server;

import dev.orrery.World;

/**
 * A line that has been parsed. Running it gives the reply, or throws {@link
 * IllegalArgumentException} before it has changed anything.
 */
sealed interface Action {
  /** It runs inside a {@link ConsoleLine}. */
  @FunctionalInterface
  non-sealed interface InWorld extends Action {
    String run(World world);
  }

  /** It needs the host, to take a snapshot or send a message, say. */
  @FunctionalInterface
  non-sealed interface AtConsole extends Action {
    String run(Console console);
  }
}
