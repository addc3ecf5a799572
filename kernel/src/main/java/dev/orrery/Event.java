package dev.orrery;

import java.util.Optional;

/**
 * Something that has happened in the world. Its tick and sequence are the same in every run with
 * the same inputs, whoever listens. With its {@link #run} they are its id.
 *
 * @param <T> a record that the model emitted, or one of those declared here
 */
public interface Event<T extends Record> {
  /** The tick in which the event happened. For a command's, it is the last tick finished. */
  long tick();

  /** The event's position in its tick, from 0. A later version of Orrery may emit more events. */
  long sequence();

  /**
   * The number of the run in which the event first happened, or 0 with no journal. Each start from
   * a save folder has a new number, and a replay keeps the old one. So no two events of a folder
   * have the same run, tick and sequence, even where a world went back to an earlier save.
   */
  default long run() {
    return 0;
  }

  /** The dimension that emitted the event, or empty if a command or Orrery did. */
  Optional<String> dimension();

  /**
   * Whether the host may have had this event before: it comes from the replay of a journal, or from
   * a tick that a cluster repeats after losing a node.
   */
  boolean isReplay();

  /** The record that says what happened. */
  T value();

  /** A tick has ended, with its dimensions' and timers' commands. The host's commands follow. */
  record TickEnded() {}

  /** A teleporting entity has arrived. Each rider has an event of its own. */
  record Teleported(EntityId entity, String source, String destination) {}

  /** An entity's teleport was refused, and it is back. Each rider has an event of its own. */
  record Returned(EntityId entity, String source, Refusal refusal) {}

  /** A command has added a dimension. */
  record DimensionAdded(String name, String type) {}

  /** A command has removed a dimension. */
  record DimensionRemoved(String name) {}

  /** A command threw and was undone. {@code command} is its name. */
  record CommandFailed(String command, String reason) {}

  /**
   * A job's outcome was delivered, or it was cancelled. It comes from the job's dimension, once.
   *
   * @param name the simple name of its record, or "job" for a lambda
   */
  record JobEnded(JobId job, String name, Outcome.Status status, String reason) {}

  /** A hook threw, and its dimension is in quarantine. */
  record Quarantined(String dimension, String reason) {}

  /** The simulation has stopped for a failure. No event of its half-done tick is released. */
  record SimulationFailed(String reason) {}
}
