package dev.orrery;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a command, a job, or a host's message or request ended. Each ends exactly once. */
public interface Outcome<R extends @Nullable Object> {
  /** How the command, job or message ended. */
  Status status();

  /** Whether the status is {@link Status#DONE}. */
  default boolean succeeded() {
    return status() == Status.DONE;
  }

  /**
   * What the command, the job or the request's hook returned.
   *
   * @throws OutcomeException unless it succeeded, or is {@link Status#NOT_DURABLE}
   */
  R result();

  /**
   * Why the work did not succeed, in words for people, or empty if it did. If it threw an {@code
   * IllegalArgumentException} or {@code IllegalStateException}, this is the exception's message.
   * For the JDK's other exceptions, a hook is given only the class name, since the JVM's messages
   * differ from run to run.
   *
   * <p>Orrery's own wording may change between versions. So if a model stores a reason in the
   * world, close it cleanly before upgrading Orrery.
   */
  String reason();

  /**
   * The exception that a command or a message's hook threw. Only the host that sent the input gets
   * it: in an outcome that a hook gets, this is empty.
   */
  Optional<Throwable> failure();

  /**
   * The record that a hook gave its {@link RefusedException}, if the status is {@link
   * Status#REFUSED} and the record is of this type.
   */
  default <T> Optional<T> refusal(Class<T> type) {
    return Optional.empty();
  }

  /** The ways to end. A later version may add more. */
  enum Status {
    /** The command or job ran, or the message was handled. */
    DONE,
    /** The job threw, or the command or the message's hook threw and was undone. */
    FAILED,
    /** Too many of the host's commands, or messages, were waiting, so this one was not accepted. */
    QUEUE_FULL,
    /** There is no such dimension or addressable entity, or it has no hook for the message. */
    NO_ADDRESSEE,
    /** The message was for a dimension in quarantine, or for an entity in one. */
    QUARANTINED,
    /** The simulation closed or failed before it got to the work. */
    STOPPED,

    /**
     * The input took effect, but the journal could not record it. A crash before the next save may
     * lose it.
     */
    NOT_DURABLE,
    /** The job ran out of time. */
    TIMED_OUT,
    /** The job was cancelled. Only {@link Event.JobEnded} reports this: no hook is called. */
    CANCELLED,
    /** The hook of a request or a message threw a {@link RefusedException}, and was undone. */
    REFUSED
  }
}
