package dev.orrery.internal.scheduler;

import dev.orrery.Dimension;
import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.job.NamedJob;
import dev.orrery.internal.probe.Probe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's pending jobs. It belongs to whoever has the dimension, and workers reach it only
 * through {@link #markReady}.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A job has a ticket here exactly while the book holds or counts it.
 *   <li>In a command the book changes at once, under the undo log. Workers hear at the commit.
 *   <li>Nothing is launched until the desk is open, which it never is during a replay.
 * </ul>
 */
public final class DimensionJobs {
  private static final Comparator<JobResult> BY_SUBMISSION =
      Comparator.comparingLong(JobResult::id);

  final JobScheduler scheduler;
  final String dimension;
  private final Contents contents;
  private boolean open;
  private boolean onBoard;

  /** Made for the first job, since most dimensions never have one. */
  private @Nullable Trays trays;

  private static final class Trays {
    final Map<Long, PendingJob> pending = new HashMap<>();

    /** Launched, with a due tick, and not yet collected. */
    final NavigableSet<PendingJob> due = new TreeSet<>(PendingJob.BY_URGENCY);

    /** Settled, and waiting for whichever tick comes next. */
    final Queue<PendingJob> ready = new ConcurrentLinkedQueue<>();
  }

  public DimensionJobs(JobScheduler scheduler, String dimension, Contents contents) {
    this.scheduler = scheduler;
    this.dimension = dimension;
    this.contents = contents;
  }

  /**
   * A ticket for the next job, which changes nothing yet. It throws if the job may not start.
   *
   * @param dueTicks 0 if it names no tick
   */
  public PendingJob draft(
      long tick, long dueTicks, Job<?> job, @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    JobRules rules = scheduler.rules();
    if (pending() >= rules.queueLimit()) {
      throw new IllegalStateException(
          "dimension %s has %s undelivered jobs already (orrery.jobs.queue-limit)"
              .formatted(Names.quote(dimension), pending()));
    }
    long id = Ids.of(contents.ordinal, contents.jobs.started + 1);
    return new PendingJob(this, id, rules.dueTick(tick, dueTicks), job, callback);
  }

  /** Starts the job that was drafted last. */
  public void start(PendingJob ticket) {
    enter(ticket, ticket.dueTick);
    contents.jobs.started++;
    UndoLog undo = contents.population.undo();
    if (undo == null) {
      launch(ticket);
      return;
    }
    undo.onRollback(
        () -> {
          strike(ticket);
          contents.jobs.started--;
        });
    undo.onCommit(
        () -> {
          if (find(ticket.id) != null) {
            launch(ticket);
          }
        });
  }

  /** What a hook is told. In a replay that counts the anonymous jobs which the save lacks. */
  public int pending() {
    return contents.jobs.pending() + (scheduler.limiter.isReplaying() ? contents.jobs.lost : 0);
  }

  /** The ticket of a pending job. */
  public @Nullable PendingJob find(long id) {
    return contents.jobs.pending() == 0 ? null : trays().pending.get(id);
  }

  /** Cancels a pending job. */
  public void cancel(PendingJob ticket) {
    long bookedTick = ticket.callback() == null ? contents.jobs.at(ticket.row).dueTick() : 0;
    strike(ticket);
    UndoLog undo = contents.population.undo();
    if (undo == null) {
      recall(ticket);
    } else {
      undo.onRollback(() -> enter(ticket, bookedTick));
      undo.onCommit(() -> recall(ticket));
    }
  }

  /** Ends a pending job, whose outcome is about to be delivered. */
  public void deliver(PendingJob ticket, Outcome.Status status) {
    strike(ticket);
    tellProbe(ticket, status);
  }

  private void tellProbe(PendingJob ticket, Outcome.Status status) {
    Probe probe = scheduler.probes.probe;
    if (probe != null) {
      probe.jobEnded(ticket.service().lane(), status, ticket.ageNanos());
    }
  }

  private void strike(PendingJob ticket) {
    Map<Long, PendingJob> pending = trays().pending;
    JobTable book = contents.jobs;
    pending.remove(ticket.id);
    if (ticket.callback() != null) {
      book.anonymous--;
      return;
    }
    book.rows.swapRemove(ticket.row);
    if (ticket.row < book.rows.size()) {
      Objects.requireNonNull(pending.get(book.at(ticket.row).id())).row = ticket.row;
    }
  }

  /** Keeps a collected outcome for a later tick. A replay has its journal for that. */
  public void putBack(PendingJob ticket) {
    if (ticket.launched) {
      markReady(ticket);
    }
  }

  /** Launches the jobs so far, and from now on each as it starts. A command does so at its end. */
  public void open(long tick) {
    UndoLog undo = contents.population.undo();
    if (undo != null) {
      undo.onCommit(() -> open(tick));
    } else if (!open && !scheduler.limiter.isReplaying()) {
      open = true;
      for (PendingJob ticket : inOrder()) {
        // It may come from a run in which jobs were delivered when ready.
        ticket.dueTick = ticket.isDue() ? ticket.dueTick : scheduler.rules().dueTick(tick, 0);
        launch(ticket);
      }
    }
  }

  /** Cancels every job, since the dimension is gone. */
  public void retire(Consumer<Record> events) {
    for (PendingJob ticket : inOrder()) {
      cancel(ticket);
      events.accept(ticket.ended(Outcome.Status.CANCELLED, "its dimension was removed"));
    }
    leaveBoard();
  }

  /** Cancels the anonymous jobs, since the simulation is closing. */
  public void cancelAnonymous(Consumer<Record> events) {

    for (PendingJob ticket : hasAnonymous() ? inOrder() : List.<PendingJob>of()) {
      if (ticket.callback() != null) {
        cancel(ticket);
        contents.jobs.lost++;
        events.accept(ticket.ended(Outcome.Status.CANCELLED, "the simulation was closed"));
      }
    }
  }

  int ordinal() {
    return contents.ordinal;
  }

  boolean hasAnonymous() {
    return contents.jobs.anonymous > 0;
  }

  /** Any thread may call it. */
  void markReady(PendingJob ticket) {
    Objects.requireNonNull(trays).ready.add(ticket);
  }

  boolean isSettledFor(long tick) {
    return trays().due.stream()
        .takeWhile(ticket -> ticket.dueTick <= tick)
        .allMatch(PendingJob::isSettled);
  }

  /** Awaits each unsettled job that is due by a tick, and adds it to the list. */
  void awaitDue(long tick, List<PendingJob> awaited) {
    for (PendingJob ticket : trays().due) {
      if (ticket.dueTick > tick) {
        return;
      }
      if (!ticket.isSettled() && ticket.await()) {
        awaited.add(ticket);
      }
    }
  }

  /** The outcomes for a tick, in the order of submission. Its due jobs must be settled. */
  List<JobResult> collect(long tick) {
    Trays own = trays();
    List<JobResult> results = new ArrayList<>(0);
    while (!own.due.isEmpty() && own.due.first().dueTick <= tick) {
      addResult(Objects.requireNonNull(own.due.pollFirst()), results);
    }
    for (PendingJob ticket = own.ready.poll(); ticket != null; ticket = own.ready.poll()) {
      addResult(ticket, results);
    }
    if (own.pending.isEmpty()) {
      leaveBoard();
      return List.of();
    }
    results.sort(BY_SUBMISSION);
    return results;
  }

  private static void addResult(PendingJob ticket, List<JobResult> results) {
    JobResult result = ticket.launched ? ticket.result() : null;
    if (result != null) {
      results.add(result);
    }
  }

  private void enter(PendingJob ticket, long bookedTick) {
    trays().pending.put(ticket.id, ticket);
    JobTable book = contents.jobsToChange();
    if (ticket.callback() == null) {
      ticket.row = book.add(new NamedJob(ticket.id, bookedTick, (Record) ticket.job()));
    } else {
      book.anonymous++;
    }
  }

  private void launch(PendingJob ticket) {
    if (open && !ticket.launched) {
      ticket.launched = true;
      ticket.launchedNanos = scheduler.probes.probe == null ? 0 : System.nanoTime();
      if (ticket.isDue()) {
        trays().due.add(ticket);
      }
      if (!onBoard) {
        onBoard = true;
        scheduler.board.add(this);
      }
      scheduler.workerPool().launch(ticket);
    }
  }

  private void recall(PendingJob ticket) {
    tellProbe(ticket, Outcome.Status.CANCELLED);
    if (ticket.launched) {
      ticket.launched = false;
      trays().due.remove(ticket);
      ticket.cancel();
      scheduler.workerPool().withdraw(ticket);
    }
  }

  private void leaveBoard() {
    onBoard = false;
    scheduler.board.remove(this);
  }

  private List<PendingJob> inOrder() {
    return contents.jobs.pending() == 0
        ? List.of()
        : trays().pending.values().stream()
            .sorted(Comparator.comparingLong(ticket -> ticket.id))
            .toList();
  }

  private Trays trays() {
    if (trays == null) {
      Trays made = new Trays();
      for (int row = 0; row < contents.jobs.rows.size(); row++) {
        NamedJob job = contents.jobs.at(row);
        PendingJob ticket =
            new PendingJob(this, job.id(), job.dueTick(), (Job<?>) job.value(), null);
        ticket.row = row;
        made.pending.put(ticket.id, ticket);
      }
      trays = made;
    }
    return trays;
  }
}
