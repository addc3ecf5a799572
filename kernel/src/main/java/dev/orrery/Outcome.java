package dev.orrery;

import org.jspecify.annotations.Nullable;

/** How a command, or a host's message, ended. Each ends exactly once. */
public interface Outcome<R extends @Nullable Object> {
  /** How it ended. */
  Status status();

  /** Whether the status is {@link Status#DONE}. */
  default boolean succeeded() {
    return status() == Status.DONE;
  }

  /**
   * What the command answered.
   *
   * @throws CommandException unless it succeeded
   */
  R result();

  /** Why it did not succeed, in words for people. It is empty if it did. */
  String reason();

  /** The ways to end. */
  enum Status {
    /** The command ran, or the message was handled. */
    DONE,
    /** The command threw and was undone, or the hook that got the message threw. */
    FAILED,
    /** Too many of its sort were waiting, so it was not taken. */
    QUEUE_FULL,
    /** There is no such dimension or addressable entity, or it has no hook for the message. */
    NO_ADDRESSEE,
    /** The message was for a dimension in quarantine, or for an entity in one. */
    QUARANTINED,
    /** The simulation closed or failed first. */
    STOPPED
  }
}
