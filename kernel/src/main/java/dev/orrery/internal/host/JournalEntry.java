package dev.orrery.internal.host;

import dev.orrery.Command;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.command.OutboxEntry.OutboxAppend;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Output.Answer;
import dev.orrery.internal.dimension.Output.Replied;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.value.SavedAs;
import org.jspecify.annotations.Nullable;

/** One entry of a journal: something that a model could not work out again, or a check on it. */
public sealed interface JournalEntry {
  /**
   * A file of the journal starts, at the snapshot of a save. Format 1 has only the first three.
   *
   * @param unstarted the ordinals whose start hooks are not in force, for quarantine or the stop
   * @param afterStart whether a new run's start hooks lie between the entries before and this
   * @param checksum that of the world at the snapshot
   * @param scripts a checksum of the text of the model's scripts
   * @param settled the inputs of a cluster that the save holds, and whose hosts may not know that
   * @param appended what the start hooks added to outboxes, if they came just before
   */
  record Began(
      ValueList<Integer> unstarted,
      long jobsDueAfter,
      int jobQueueLimit,
      long run,
      boolean afterStart,
      @Nullable Coverage coverage,
      long checksum,
      long scripts,
      ValueList<Settled> settled,
      ValueList<OutboxAppend> appended)
      implements JournalEntry {
    /** For a save that was made after its run had failed, and that no input follows. */
    public static Began afterFailure(long run) {
      return new Began(
          ValueList.of(), 0, 0, run, false, null, 0, 0, ValueList.of(), ValueList.of());
    }
  }

  /** The next tick was handed these outcomes, by ordinal and then in the order of submission. */
  record JobsEnded(ValueList<JobResult> jobs) implements JournalEntry {}

  /** Limits cut these calls short in the next tick or command. */
  @SavedAs("Tripped")
  record LimitsHit(ValueList<LimitLog.AbortedCall> calls) implements JournalEntry {}

  /** The trees that the next tick or command took out got these tickets, in turn. */
  record TakenOut(ValueList<Long> tickets) implements JournalEntry {}

  /** The next tick, command or stop added these events to outboxes. */
  record Appended(ValueList<OutboxAppend> entries) implements JournalEntry {}

  /** A tick was completed with this mail, and gave these answers to the requests among it. */
  record Ticked(long tick, ValueList<MessageBatch> mail, ValueList<ReplyCheck> replies)
      implements JournalEntry {}

  /** The checksum of the answer to the request with that number. */
  record ReplyCheck(int number, long checksum) {}

  /** A host's command succeeded. Format 1 has nothing of its answer. */
  record Ran(Command<?> command, @Nullable AnswerCheck answer) implements JournalEntry {}

  /** The checksum of an answer, and its text if it is short. */
  record AnswerCheck(long checksum, String text) {}

  /** The stop hooks have run. */
  record Stopped() implements JournalEntry {}

  /** A host's command failed, which left no trace but its event. */
  record Failed(String command, String reason) implements JournalEntry {}

  /**
   * The next tick or command answers this input of a cluster's node: a message with this status, or
   * a command with its own outcome.
   *
   * @param reply what a hook answered or refused with, if it did
   */
  record Receipt(InputId input, Outcome.Status status, String reason, @Nullable Replied reply)
      implements JournalEntry {
    /** The outcome, if the input was a message or a request. */
    public Outcome<?> outcome() {
      return reply == null ? OutcomeValue.of(status, reason) : reply.outcome();
    }
  }

  /** Tells one input of a cluster from all others. */
  @SavedAs("Stamp")
  record InputId(long sender, long number) {}

  /**
   * The outcome of an input of a cluster's node. A command has its answer, and a request its reply.
   */
  record Settled(
      InputId input,
      Outcome.Status status,
      String reason,
      @Nullable Answer answer,
      @Nullable Replied reply) {
    public Outcome<?> outcome() {
      if (answer != null) {
        return answer.outcome();
      }
      return reply == null ? OutcomeValue.of(status, reason) : reply.outcome();
    }
  }

  /** The checksums of the world, and of the model's events since the last of these. */
  record Checksum(long world, long events) implements JournalEntry {}

  /** In format 1, the world had this fingerprint, when sampled with that stride. */
  record Checked(long stride, long fingerprint) implements JournalEntry {}

  /** One dimension's mail. */
  @SavedAs("Mailbag")
  record MessageBatch(int ordinal, ValueList<HostMessage> mail) {}
}
