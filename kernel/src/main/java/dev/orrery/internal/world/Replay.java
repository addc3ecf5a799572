package dev.orrery.internal.world;

import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.HookException;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.OutboxEntry.OutboxAppend;
import dev.orrery.internal.command.OutcomeValue;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.host.Journal.Recovery;
import dev.orrery.internal.host.Journal.ReplayBacklog;
import dev.orrery.internal.host.Journal.ReplayPlan;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.TickCoordinator;
import dev.orrery.internal.transaction.CommandRunner;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Takes a restored world through the entries of its journal.
 *
 * <p>Hooks may need what the start hooks hold outside the world, but what those change in it is in
 * the save already. So start and stop hooks are rehearsed around the replay: they run, and their
 * changes are undone. A stop or a start that lies within the journal is replayed like a tick.
 */
final class Replay {
  private final LiveWorld live;
  private final TickCoordinator coordinator;
  private final CommandRunner commands;
  private final ReplayPlan plan;
  private final ReplayCheck check;
  private final List<JournalEntry.Receipt> receipts = new ArrayList<>(0);
  private JournalEntry.@Nullable Began began;
  private @Nullable Recovery recovery;

  /** Whether the dimensions' start hooks have been rehearsed, or replayed. */
  private boolean underWay;

  /** The entry whose round is out. */
  private @Nullable JournalEntry playing;

  // What the journal has said of the next tick or command.
  private List<JobResult> jobs = List.of();
  private List<LimitLog.AbortedCall> aborted = List.of();
  private List<Long> tickets = List.of();
  private List<OutboxAppend> appended = List.of();

  Replay(LiveWorld live, TickCoordinator coordinator, CommandRunner commands, ReplayPlan plan) {
    this.live = live;
    this.coordinator = coordinator;
    this.commands = commands;
    this.plan = plan;
    check = new ReplayCheck(live, plan, coordinator.finishedTick());
  }

  /** Makes it a part of the run that wrote the journal, whose start hooks stay in force. */
  void partOf(Recovery run) {
    recovery = run;
  }

  /** The error for a hook that fails only in the replay. */
  SimulationException blame(HookException failure) {
    return check.failure(failure.tick(), String.valueOf(failure.getMessage()), failure);
  }

  /** Plays the entries up to the next that needs a round, and gives that, or null at the end. */
  @Nullable ShardTask next() {
    long tick = coordinator.finishedTick();
    afterRounds(tick);
    while (plan.journal().hasNext()) {
      JournalEntry entry = plan.journal().next();
      if (entry instanceof JournalEntry.Stopped && recovery != null) {
        // The run is yet to be closed, by the host that asked for it.
        break;
      }
      ShardTask round = playOrBlame(tick, entry);
      keepEvents();
      if (round != null) {
        playing = entry;
        return round;
      }
    }
    check.checkVariables(tick);
    live.world().jobs().limiter.restart(List.of());
    if (underWay && recovery == null) {
      rehearseStop(tick);
      live.outputs().forgetTraffic();
    }
    live.outputs().events.setRun(0, false);
    live.outputs().events.setObserver(event -> {});
    live.outputs().tickets.replay(List.of());
    live.world().jobs().replayUnder(null);
    check.releaseUnchecked();
    plan.events().seal();
    return null;
  }

  private void afterRounds(long tick) {
    List<Output.MailResult> mailResults = live.outputs().takeMailResults();
    if (playing instanceof JournalEntry.Ticked ticked) {
      check.checkMail(ticked, mailResults);
    } else if (playing instanceof JournalEntry.Stopped) {
      live.cancelAnonymousJobs();
      live.registry().reopen();
    } else if (playing instanceof JournalEntry.Began start) {
      check.began(tick, start, false);
    }
    keepEvents();
  }

  private void keepEvents() {
    live.outputs().events.release(plan.events() != ReplayBacklog.NONE, check::keep);
  }

  private @Nullable ShardTask playOrBlame(long tick, JournalEntry entry) {
    try {
      return play(tick, entry);
    } catch (SimulationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw check.failure(tick, "an entry makes no sense: " + e, e);
    }
  }

  private @Nullable ShardTask play(long tick, JournalEntry entry) {
    if (entry instanceof JournalEntry.Began next) {
      return nextFile(tick, next);
    } else if (entry instanceof JournalEntry.Receipt receipt) {
      receipts.add(receipt);
    } else if (entry instanceof JournalEntry.JobsEnded ended) {
      jobs = ended.jobs();
    } else if (entry instanceof JournalEntry.LimitsHit hit) {
      aborted = hit.calls();
    } else if (entry instanceof JournalEntry.TakenOut takenOut) {
      tickets = takenOut.tickets();
    } else if (entry instanceof JournalEntry.Appended added) {
      appended = added.entries();
    } else if (entry instanceof JournalEntry.Checksum checksum) {
      check.check(tick, checksum);
    } else if (entry instanceof JournalEntry.Checked checked) {
      check.check(tick, checked);
    } else {
      return playInput(tick, entry);
    }
    return null;
  }

  private @Nullable ShardTask playInput(long tick, JournalEntry entry) {
    begin(tick);
    check.noteVariables();
    live.world().jobs().limiter.restart(aborted);
    aborted = List.of();
    live.world().shared().outboxes.replay(appended);
    appended = List.of();
    live.outputs().tickets.replay(tickets);
    tickets = List.of();
    if (entry instanceof JournalEntry.Ticked ticked) {
      return tickOf(ticked);
    } else if (entry instanceof JournalEntry.Ran ran) {
      OutcomeValue<?> ending = commands.run(tick, ran.command());
      check.checkAnswer(tick, ran, ending);
      honourReceipts(receipt -> ending);
    } else if (entry instanceof JournalEntry.Failed failed) {
      live.outputs()
          .events
          .add(Names.WORLD, new Event.CommandFailed(failed.command(), failed.reason()));
      honourReceipts(receipt -> OutcomeValue.of(Outcome.Status.FAILED, failed.reason()));
    }
    return entry instanceof JournalEntry.Stopped ? coordinator.stop() : null;
  }

  private @Nullable ShardTask nextFile(long tick, JournalEntry.Began next) {
    boolean isFirst = began == null;
    boolean restarts = !isFirst && next.afterStart();
    if (restarts && underWay) {
      rehearseStop(tick);
    }
    began = next;
    // A crash may have cut the last file off before the input that these were for.
    appended = List.of();
    live.world()
        .jobs()
        .replayUnder(
            new JobRules(next.jobsDueAfter(), next.jobQueueLimit(), next.coverage() == null));

    live.outputs().events.setRun(next.run(), true);
    if (recovery != null) {
      next.settled().forEach(this::honour);
    }
    if (restarts) {
      underWay = true;
      live.shards().askAll(new ShardRequest.ForgetLostJobs());
      live.world().jobs().limiter.restart(List.of());
      live.world().shared().outboxes.replay(next.appended());
      return coordinator.start(false);
    }
    check.began(tick, next, isFirst);
    return null;
  }

  private void begin(long tick) {
    if (underWay) {
      return;
    }
    underWay = true;
    check.beforeInput(tick);
    List<Integer> unstarted = Objects.requireNonNull(began).unstarted();
    live.registry().entries().forEach(entry -> entry.started = !unstarted.contains(entry.ordinal));
    rehearse(new Task.Start(tick, null, true));
    live.registry()
        .entries()
        .forEach(
            entry ->
                entry.startedElsewhere =
                    recovery != null && entry.started && entry.isQuarantined());
  }

  private void rehearseStop(long tick) {
    rehearse(new Task.Stop(tick));
    // Their callbacks may hold what the stop hooks have closed. The start tells of the loss.
    live.shards().askAll(new ShardRequest.CancelAnonymousJobs());
    live.registry().entries().forEach(entry -> entry.started = false);
  }

  private void rehearse(Task task) {
    for (DimensionEntry entry : live.registry().entries()) {
      if (entry.started) {
        commands.rehearse(entry.ordinal, task);
      }
    }
  }

  private ShardTask tickOf(JournalEntry.Ticked ticked) {
    if (ticked.tick() != coordinator.finishedTick() + 1) {
      throw check.failure(
          coordinator.finishedTick(), "the journal goes on with tick " + ticked.tick(), null);
    }
    Map<Integer, List<JobResult>> ended =
        jobs.stream().collect(Collectors.groupingBy(job -> Ids.ordinalOf(job.id())));
    jobs = List.of();
    honourReceipts(JournalEntry.Receipt::outcome);
    return coordinator.tick(route(ticked), ended);
  }

  /** The mail by ordinal. Under other rules, an entity may be elsewhere. */
  private Map<Integer, List<HostMessage>> route(JournalEntry.Ticked ticked) {

    Map<Integer, List<HostMessage>> byOrdinal = new HashMap<>();
    for (JournalEntry.MessageBatch bag : ticked.mail()) {
      for (HostMessage mail : bag.mail()) {
        EntityId entity = mail.entity();
        DimensionEntry entry =
            live.registry()
                .find(
                    entity != null && check.acceptsChanges()
                        ? live.shards().holdersOfAddressable(new long[] {entity.value()})[0]
                        : bag.ordinal());

        if (entry != null && !entry.isQuarantined()) {
          byOrdinal.computeIfAbsent(entry.ordinal, unused -> new ArrayList<>()).add(mail);
        } else if (mail.rollback() != HostMessage.Rollback.ALWAYS) {
          check.unhandled(ticked.tick(), mail, null);
        }
      }
    }
    byOrdinal.values().forEach(own -> own.sort(Comparator.comparingInt(HostMessage::number)));
    return byOrdinal;
  }

  private void honourReceipts(Function<JournalEntry.Receipt, Outcome<?>> outcomeOf) {
    for (JournalEntry.Receipt receipt : receipts) {
      if (recovery != null) {
        recovery.answered(receipt.input(), outcomeOf.apply(receipt));
      }
    }
    receipts.clear();
  }

  private void honour(JournalEntry.Settled input) {
    Objects.requireNonNull(recovery).answered(input.input(), input.outcome());
  }
}
