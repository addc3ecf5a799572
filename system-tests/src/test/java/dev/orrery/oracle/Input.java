package dev.orrery.oracle;

/** One thing that the host does while the world is paused. The number names its outcome. */
sealed interface Input {
  int number();

  /** Queues a command, or waits for it. */
  record Command(int number, Order order, boolean waits) implements Input {}

  /** Sends to a dimension, or if that is null, to an entity. */
  record Message(int number, String dimension, long entity, Note note) implements Input {
    boolean isRequest() {
      return number % 2 == 0;
    }
  }

  /**
   * Runs a command between two that fail. Each of those two draws numbers and takes a timer's id,
   * which the oracle cannot foretell. They must get the same if the command between fails too.
   */
  record Probe(int number, Order order) implements Input {}
}
