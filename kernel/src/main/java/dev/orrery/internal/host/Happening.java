package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.desk.JobResult;
import dev.orrery.internal.desk.TripLog;
import dev.orrery.internal.dimension.Mail;

/** One entry of a journal: something that a model could not work out again, or a check on it. */
public sealed interface Happening {
  /** The journal starts. These ordinals have had no start hooks, being in quarantine. */
  record Began(ValueList<Integer> unstarted, long jobsDueAfter, int jobQueueLimit)
      implements Happening {}

  /** The next tick was handed these outcomes, by ordinal and then in the order of submission. */
  record JobsEnded(ValueList<JobResult> jobs) implements Happening {}

  /** Limits cut these calls short in the next tick or command. */
  record Tripped(ValueList<TripLog.CutShort> calls) implements Happening {}

  /** A tick was completed with this mail. */
  record Ticked(long tick, ValueList<Mailbag> mail) implements Happening {}

  /** A host's command succeeded. */
  record Ran(Command<?> command) implements Happening {}

  /** A host's command failed, which left no trace but its event. */
  record Failed(String command, String reason) implements Happening {}

  /**
   * The next tick or command answers this input of a cluster's node: a message with this status, or
   * a command with its own outcome.
   */
  record Receipt(Stamp input, Outcome.Status status, String reason) implements Happening {}

  /** Tells one input of a cluster from all others. */
  record Stamp(long sender, long number) {}

  /** The world had this fingerprint, when sampled with that stride. */
  record Checked(long stride, long fingerprint) implements Happening {}

  /** One dimension's mail. */
  record Mailbag(int ordinal, ValueList<Mail> mail) {}
}
