package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.Outcome;
import dev.orrery.ValueList;
import dev.orrery.internal.command.OutboxEntry.OutboxAppend;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.outbox.Outboxes;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a world's inputs into its journal, with checks that a replay must meet.
 *
 * <p>Nothing is acknowledged without a checksum behind it. Between acknowledgements, a large world
 * gets one only when the journal asks.
 */
final class JournalRecorder {
  /** What a host's lambda is called. */
  static final String LAMBDA = "executeLocal";

  /** After how many checksums it looks again at whether the world is small. */
  private static final int SIZE_PERIOD = 100;

  /** The least ticks before a checksum that nothing waits for, while a dimension spans nodes. */
  private static final int SPANNING_PERIOD_TICKS = 100;

  private final Journal journal;
  private final LiveWorld live;
  private final Checksums checksums;
  private Map<Integer, List<HostMessage>> mail = Map.of();
  private List<JobResult> jobs = List.of();
  private boolean hasBegun;
  private boolean unchecked;
  private long checks;
  private long checkedTick;
  private boolean isSmall;

  /** Whether the last save lacks anonymous jobs, which its replay therefore could not cancel. */
  private boolean saveLacksJobs;

  /** Whether the last save lacks a part of a script's state, so that no replay could be trusted. */
  private boolean saveLacksScriptState;

  JournalRecorder(LiveWorld live, Journal journal) {
    this.live = live;
    this.journal = journal;
    checksums = new Checksums(live);
  }

  /** Takes the events from here on for this run's own. It comes after any replay. */
  void beginRun() {
    live.outputs().events.setRun(journal.run(), false);
    live.outputs().events.setObserver(this::observe);
    outboxes().record();
  }

  private void observe(EventLog.NumberedEvent event) {
    if (journal.isSuspended()) {
      return;
    }
    checksums.add(event);
    if (saveLacksJobs
        && event.value() instanceof Event.JobEnded ended
        && ended.status() == Outcome.Status.CANCELLED) {
      journal.skip();
    }
  }

  /** Ends the entries so far, and gives the one that follows a snapshot of this boundary. */
  JournalEntry.Began beginning(
      long tick, boolean beginsRun, ValueList<JournalEntry.Settled> settled) {
    boolean afterStart = beginsRun && !hasBegun;
    hasBegun = true;
    checkedTick = tick;
    JournalEntry.Checksum now = checksums.take(tick);
    if (unchecked) {
      unchecked = false;
      journal.add(now);
    }
    saveLacksJobs = live.shards().source().total(Measure.Of.JOBS_LEFT_OUT) > 0;
    saveLacksScriptState =
        hasScripts() && live.shards().source().total(Measure.Of.STATE_LEFT_OUT) > 0;
    weigh();
    JobRules rules = live.world().jobs().rules();
    return new JournalEntry.Began(
        ValueList.copyOf(
            live.registry().entries().stream()
                .filter(entry -> !entry.started)
                .map(entry -> entry.ordinal)
                .toList()),
        rules.dueAfterTicks(),
        rules.queueLimit(),
        journal.run(),
        afterStart,
        checksums.coverage(),
        now.world(),
        checksums.ofScripts(),
        settled,
        afterStart ? outboxes().appended() : ValueList.of());
  }

  void tickStarts(Map<Integer, List<HostMessage>> itsMail) {
    inputStarts();
    mail = itsMail;
  }

  void jobsDelivered(List<JobResult> outcomes) {
    jobs = outcomes;
  }

  /** Only now is the tick written down, so that one which fails is never replayed. */
  void tickEnded(long tick, List<Output.MailResult> results) {
    List<JobResult> ended = jobs;
    jobs = List.of();
    if (ended.stream().anyMatch(JobResult::isAnonymous)) {
      journal.skip();
    } else if (!ended.isEmpty()) {
      journal.add(new JournalEntry.JobsEnded(ValueList.copyOf(ended)));
    }
    addNotes();
    add(tickedWith(tick, results));
    mail = Map.of();
  }

  /**
   * A message that no hook got is left out. One that has failed or was refused is marked, so that
   * it stays undone under a build that mends it.
   */
  private JournalEntry.Ticked tickedWith(long tick, List<Output.MailResult> results) {
    Map<Integer, Output.MailResult> unhandled = new HashMap<>();
    List<JournalEntry.ReplyCheck> replies = new ArrayList<>();
    for (Output.MailResult result : results) {
      if (result instanceof Output.Replied reply && reply.outcome().succeeded()) {
        replies.add(
            new JournalEntry.ReplyCheck(reply.number(), checksums.of(reply.outcome().answer())));
      } else {
        unhandled.put(result.number(), result);
      }
    }
    List<JournalEntry.MessageBatch> bags = new ArrayList<>(mail.size());
    mail.forEach(
        (ordinal, own) -> {
          List<HostMessage> kept = new ArrayList<>(own.size());
          for (HostMessage each : own) {
            Output.MailResult back = unhandled.isEmpty() ? null : unhandled.get(each.number());
            if (back == null) {
              kept.add(each);
            } else if (back.outcome() != null) {
              kept.add(
                  new HostMessage(
                      each.number(), each.entity(), each.message(), HostMessage.Rollback.ALWAYS));
            }
          }
          bags.add(new JournalEntry.MessageBatch(ordinal, ValueList.copyOf(kept)));
        });
    return new JournalEntry.Ticked(tick, ValueList.copyOf(bags), ValueList.copyOf(replies));
  }

  void inputStarts() {
    live.world().jobs().limiter.restart(List.of());
    live.outputs().tickets.record();
  }

  /** The command is null for a host's lambda. */
  void commandEnded(@Nullable Command<?> command, Outcome<?> outcome, boolean enteredADimension) {
    if (!outcome.succeeded() && enteredADimension && mayHaveRunAScript()) {
      journal.skip();
    } else if (!outcome.succeeded()) {
      add(
          new JournalEntry.Failed(
              command == null ? LAMBDA : command.getClass().getSimpleName(), outcome.reason()));
    } else if (command == null) {
      journal.skip();
    } else {
      addNotes();
      add(new JournalEntry.Ran(command, checksums.ofAnswer(outcome.result())));
    }
  }

  /**
   * A script's variables are not undone with a command, and a replay leaves out those that fail.
   */
  private boolean mayHaveRunAScript() {
    return hasScripts() && live.shards().askAll(new ShardRequest.HasRunScripts()).contains(true);
  }

  private boolean hasScripts() {
    return !live.world().shared().model().extensions().isEmpty();
  }

  /** The stop hooks may fail, and leave no world to check. */
  void stopStarts(long tick) {
    check(tick, () -> true);
    inputStarts();
  }

  void stopped() {
    addNotes();
    add(new JournalEntry.Stopped());
  }

  /**
   * Adds a checksum if one is due. The argument says whether anything is about to be acknowledged.
   */
  void check(long tick, BooleanSupplier acknowledges) {
    if (unchecked && !journal.isSuspended() && (isDue(tick) || acknowledges.getAsBoolean())) {
      unchecked = false;
      checkedTick = tick;
      journal.add(checksums.take(tick));
      if (++checks % SIZE_PERIOD == 0) {
        weigh();
      }
    }
  }

  private boolean isDue(long tick) {
    return (isSmall || journal.wantsChecksum())
        && (!live.shards().anySpansNodes() || tick >= checkedTick + SPANNING_PERIOD_TICKS);
  }

  private void weigh() {
    isSmall = live.shards().source().total(Measure.Of.BYTES) / Long.BYTES <= journal.checkLimit();
  }

  private void add(JournalEntry entry) {
    if (saveLacksScriptState) {
      journal.skip();
    }
    unchecked = true;
    journal.add(entry);
  }

  /** What a replay must know before the tick or command that has just ended. */
  private void addNotes() {
    List<LimitLog.AbortedCall> aborted = live.world().jobs().limiter.noted();
    if (!aborted.isEmpty()) {
      journal.add(new JournalEntry.LimitsHit(ValueList.copyOf(aborted)));
    }
    ValueList<Long> tickets = live.outputs().tickets.recorded();
    if (!tickets.isEmpty()) {
      journal.add(new JournalEntry.TakenOut(tickets));
    }
    ValueList<OutboxAppend> appended = outboxes().appended();
    if (!appended.isEmpty()) {
      journal.add(new JournalEntry.Appended(appended));
    }
  }

  private Outboxes outboxes() {
    return live.world().shared().outboxes;
  }
}
