package dev.orrery.internal.scheduler;

import dev.orrery.Dimension;
import dev.orrery.Job;
import dev.orrery.Outcome;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.state.Contents;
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
 * One dimension's pending jobs. Only the thread that has the dimension may use them, and workers
 * reach it only through {@link #markReady}.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>A job has a {@link PendingJob} here exactly while the dimension's {@link JobTable} holds or
 *       counts it.
 *   <li>In a command the table changes at once, under the undo log. Workers get its jobs and
 *       cancels at the commit.
 *   <li>Nothing is launched before {@link #open}, which does nothing during a replay.
 * </ul>
 */
public final class DimensionJobs {
  private static final Comparator<PendingJob.JobResult> BY_SUBMISSION =
      Comparator.comparingLong(PendingJob.JobResult::id);

  final JobScheduler scheduler;
  final String dimension;
  private final Contents contents;
  private boolean open;
  private boolean isTracked;

  /** Made for the first job, since most dimensions never have one. */
  private @Nullable Index index;

  private static final class Index {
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
   * Prepares the next job, and changes nothing yet. It throws if the job may not start.
   *
   * @param dueTicks 0 if the job names no tick
   */
  public PendingJob draft(
      long tick, long dueTicks, Job<?> work, @Nullable BiConsumer<Dimension, Outcome<?>> callback) {
    JobScheduler.JobRules rules = scheduler.rules();
    if (pending() >= rules.queueLimit()) {
      throw new IllegalStateException(
          "dimension %s has %s undelivered jobs already (orrery.jobs.queue-limit)"
              .formatted(Names.quote(dimension), pending()));
    }
    long id = Ids.of(contents.ordinal, contents.jobs.started + 1);
    return new PendingJob(this, id, rules.dueTick(tick, dueTicks), work, callback);
  }

  /** Starts the job that was drafted last. */
  public void start(PendingJob job) {
    add(job, job.dueTick);
    contents.jobs.started++;
    UndoLog undo = contents.population.undo();
    if (undo == null) {
      launch(job);
      return;
    }
    undo.onRollback(
        () -> {
          remove(job);
          contents.jobs.started--;
        });
    undo.onCommit(
        () -> {
          if (find(job.id) != null) {
            launch(job);
          }
        });
  }

  /**
   * How many jobs are pending, as a hook sees it. In a replay that counts the anonymous jobs which
   * the save lacks.
   */
  public int pending() {
    return contents.jobs.pending() + (scheduler.limiter.isReplaying() ? contents.jobs.lost : 0);
  }

  /** The pending job with an id, or null. */
  public @Nullable PendingJob find(long id) {
    return contents.jobs.pending() == 0 ? null : index().pending.get(id);
  }

  /** Cancels a pending job. */
  public void cancel(PendingJob job) {
    long savedDueTick = job.callback() == null ? contents.jobs.at(job.row).dueTick() : 0;
    remove(job);
    UndoLog undo = contents.population.undo();
    if (undo == null) {
      withdraw(job);
    } else {
      undo.onRollback(() -> add(job, savedDueTick));
      undo.onCommit(() -> withdraw(job));
    }
  }

  /** Ends a pending job, whose outcome is about to be delivered. */
  public void deliver(PendingJob job, Outcome.Status status) {
    remove(job);
    reportEnd(job, status);
  }

  private void reportEnd(PendingJob job, Outcome.Status status) {
    Probe probe = scheduler.probes.probe;
    if (probe != null) {
      probe.jobEnded(job.service().lane(), status, job.ageNanos());
    }
  }

  private void remove(PendingJob job) {
    Map<Long, PendingJob> pending = index().pending;
    JobTable table = contents.jobs;
    pending.remove(job.id);
    if (job.callback() != null) {
      table.anonymous--;
      return;
    }
    table.rows.swapRemove(job.row);
    if (job.row < table.rows.size()) {
      Objects.requireNonNull(pending.get(table.at(job.row).id())).row = job.row;
    }
  }

  /** Keeps a collected outcome for a later tick. A replay has its journal for that. */
  public void putBack(PendingJob job) {
    if (job.launched) {
      markReady(job);
    }
  }

  /** Launches the jobs so far, and from now on each as it starts. A command does so at its end. */
  public void open(long tick) {
    UndoLog undo = contents.population.undo();
    if (undo != null) {
      undo.onCommit(() -> open(tick));
    } else if (!open && !scheduler.limiter.isReplaying()) {
      open = true;
      for (PendingJob job : inOrder()) {
        // It may come from a run in which jobs were delivered when ready.
        job.dueTick = job.isDue() ? job.dueTick : scheduler.rules().dueTick(tick, 0);
        launch(job);
      }
    }
  }

  /** Cancels every job, since the dimension is gone. */
  public void retire(Consumer<Record> events) {
    for (PendingJob job : inOrder()) {
      cancel(job);
      events.accept(job.ended(Outcome.Status.CANCELLED, "its dimension was removed"));
    }
    untrack();
  }

  /** Cancels the anonymous jobs, since the simulation is closing. */
  public void cancelAnonymous(Consumer<Record> events) {
    for (PendingJob job : hasAnonymous() ? inOrder() : List.<PendingJob>of()) {
      if (job.callback() != null) {
        cancel(job);
        contents.jobs.lost++;
        events.accept(job.ended(Outcome.Status.CANCELLED, "the simulation was closed"));
      }
    }
  }

  int ordinal() {
    return contents.ordinal;
  }

  boolean hasAnonymous() {
    return contents.jobs.anonymous > 0;
  }

  /** Queues a settled job for the next tick. Any thread may call it. */
  void markReady(PendingJob job) {
    Objects.requireNonNull(index).ready.add(job);
  }

  boolean isSettledFor(long tick) {
    return index().due.stream()
        .takeWhile(job -> job.dueTick <= tick)
        .allMatch(PendingJob::isSettled);
  }

  /** Awaits each unsettled job that is due by a tick, and adds it to the list. */
  void awaitDue(long tick, List<PendingJob> awaited) {
    for (PendingJob job : index().due) {
      if (job.dueTick > tick) {
        return;
      }
      if (!job.isSettled() && job.await()) {
        awaited.add(job);
      }
    }
  }

  /** The outcomes for a tick, in the order of submission. Its due jobs must be settled. */
  List<PendingJob.JobResult> collect(long tick) {
    Index own = index();
    List<PendingJob.JobResult> results = new ArrayList<>(0);
    while (!own.due.isEmpty() && own.due.first().dueTick <= tick) {
      addResult(Objects.requireNonNull(own.due.pollFirst()), results);
    }
    for (PendingJob job = own.ready.poll(); job != null; job = own.ready.poll()) {
      addResult(job, results);
    }
    if (own.pending.isEmpty()) {
      untrack();
      return List.of();
    }
    results.sort(BY_SUBMISSION);
    return results;
  }

  private static void addResult(PendingJob job, List<PendingJob.JobResult> results) {
    PendingJob.JobResult result = job.launched ? job.result() : null;
    if (result != null) {
      results.add(result);
    }
  }

  private void add(PendingJob job, long savedDueTick) {
    index().pending.put(job.id, job);
    JobTable table = contents.jobs;
    if (job.callback() == null) {
      job.row = table.add(new JobTable.NamedJob(job.id, savedDueTick, (Record) job.job()));
    } else {
      table.anonymous++;
    }
  }

  private void launch(PendingJob job) {
    if (open && !job.launched) {
      job.launched = true;
      job.launchedNanos = scheduler.probes.probe == null ? 0 : System.nanoTime();
      if (job.isDue()) {
        index().due.add(job);
      }
      if (!isTracked) {
        isTracked = true;
        scheduler.tracker.add(this);
      }
      scheduler.workerPool().launch(job);
    }
  }

  private void withdraw(PendingJob job) {
    reportEnd(job, Outcome.Status.CANCELLED);
    if (job.launched) {
      job.launched = false;
      index().due.remove(job);
      job.cancel();
      scheduler.workerPool().withdraw(job);
    }
  }

  private void untrack() {
    isTracked = false;
    scheduler.tracker.remove(this);
  }

  private List<PendingJob> inOrder() {
    return contents.jobs.pending() == 0
        ? List.of()
        : index().pending.values().stream()
            .sorted(Comparator.comparingLong(job -> job.id))
            .toList();
  }

  private Index index() {
    if (index == null) {
      Index made = new Index();
      for (int row = 0; row < contents.jobs.rows.size(); row++) {
        JobTable.NamedJob named = contents.jobs.at(row);
        PendingJob job =
            new PendingJob(this, named.id(), named.dueTick(), (Job<?>) named.value(), null);
        job.row = row;
        made.pending.put(job.id, job);
      }
      index = made;
    }
    return index;
  }
}
