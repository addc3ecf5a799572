package dev.orrery.internal.scheduler;

import dev.orrery.internal.command.OutcomeValue;

/**
 * The outcome of one job, on its way into a tick and into the journal.
 *
 * @param type the simple name of a named job's record, which tells a reader the type of the result,
 *     or no text for an anonymous job
 */
public record JobResult(long id, String type, OutcomeValue<?> outcome) {
  /** Whether the job is anonymous, so that its result may be any object and cannot be journaled. */
  public boolean isAnonymous() {
    return type.isEmpty();
  }

  /** The outcome as the journal holds it, which is without an anonymous job's result. */
  public JobResult forTheJournal() {
    return isAnonymous() ? new JobResult(id, type, OutcomeValue.done(null)) : this;
  }
}
