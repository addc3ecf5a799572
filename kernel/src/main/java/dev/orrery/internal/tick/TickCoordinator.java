package dev.orrery.internal.tick;

import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionFailure;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.LogContext;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.SharedWrites;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The order of a tick: tick, arrive, return, and the merge of writes to shared state. It turns the
 * reports of one round into the tasks of the next, and sees dimensions only through those.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Reports are merged by phase, then by ordinal, then in the order of issue.
 *   <li>Travellers leave only in the tick phase. So a tick has at most three rounds, and at a
 *       boundary nobody is in between.
 *   <li>The directory and the shared state change only at a boundary.
 * </ul>
 */
public final class TickCoordinator {
  private static final Logger LOG = LoggerFactory.getLogger(TickCoordinator.class);

  private final DimensionRegistry registry;
  private final SharedStore shared;
  private final OutputRouter dispatch;
  private final FailurePolicy policy;
  private final List<SharedWrites> writes = new ArrayList<>();
  private LongFunction<Travel> travelOf = Trips::new;
  private boolean keepsActiveSet = true;
  private Travel trips;
  private long finishedTick;

  public TickCoordinator(
      DimensionRegistry registry,
      SharedStore shared,
      OutputRouter dispatch,
      long finishedTick,
      FailurePolicy policy) {
    this.registry = registry;
    this.shared = shared;
    this.dispatch = dispatch;
    this.finishedTick = finishedTick;
    this.policy = policy;
    trips = new Trips(finishedTick + 1);
  }

  /**
   * Leaves the rota and the travellers to others. A tick's round then has only the dimensions that
   * something has reached, and comes back with those that have something to say.
   */
  public void delegate(LongFunction<Travel> travel) {
    keepsActiveSet = false;
    travelOf = travel;
    trips = travel.apply(finishedTick + 1);
  }

  public long finishedTick() {
    return finishedTick;
  }

  /** A round with no task, after which a driver asks what comes next. */
  public Round idle() {
    return new Round(Round.Phase.START, 0);
  }

  /** The round of the start hooks. */
  public Round start(boolean create) {
    List<DimensionSpec> founded = shared.model().dimensions();
    registry.entries().forEach(entry -> entry.started = !entry.failed);
    return toAllHealthy(
        Round.Phase.START,
        registry.entries(),
        entry -> new Task.Start(finishedTick, create ? founded.get(entry.ordinal) : null, true));
  }

  /** The first round of the next tick, with the host's mail and the jobs' outcomes by ordinal. */
  public Round tick(Map<Integer, List<HostMessage>> mail, Map<Integer, List<JobResult>> jobs) {
    dispatch.events.startTick(finishedTick + 1);
    mail.keySet().forEach(registry::rouse);
    jobs.keySet().forEach(registry::rouse);
    Task quiet = new Task.Tick(finishedTick + 1, List.of(), List.of(), List.of());
    return toAllHealthy(
        Round.Phase.TICK,
        registry.activeSet.dueIn(quiet.tick()),
        entry -> {
          List<HostMessage> own =
              mail.isEmpty() ? List.of() : mail.getOrDefault(entry.ordinal, List.of());
          List<JobResult> ended =
              jobs.isEmpty() ? List.of() : jobs.getOrDefault(entry.ordinal, List.of());
          return entry.inbox.size() == 0 && own.isEmpty() && ended.isEmpty()
              ? quiet
              : new Task.Tick(quiet.tick(), entry.inbox.take(), own, ended);
        });
  }

  /** The round of the stop hooks. It may follow a failure. */
  public Round stop() {
    Task stop = new Task.Stop(finishedTick);
    registry.close();
    return toAllHealthy(Round.Phase.STOP, registry.entries(), entry -> stop);
  }

  /**
   * Merges a complete round, and returns the next, or null at the boundary.
   *
   * @throws HookException if the simulation must stop
   */
  public @Nullable Round advance(Round round) {
    handleFailures(round);
    // Before the round's messages, which rouse their addressees again.
    if (keepsActiveSet) {
      registry.heed(round, finishedTick + 1);
    } else if (round.phase() == Round.Phase.TICK) {
      registry.activeSet.clear();
    }
    for (int position = 0; position < round.size(); position++) {
      merge(round.report(position));
    }
    Round next = trips.next(registry.directory);
    if (next == null) {
      reachBoundary(round);
    }
    return next;
  }

  private void merge(Report report) {
    trips.merge(report);
    for (int i = 0; i < report.posts().size(); i++) {
      dispatch.fromHook(report.posts().get(i));
    }
    if (report.writes() != null) {
      writes.add(report.writes());
    }
    if (report.failure() != null) {
      HookException failure = report.failure().exception();
      dispatch.events.add(
          Names.WORLD,
          new Event.Quarantined(failure.dimension(), String.valueOf(failure.getMessage())));
    }
  }

  private void handleFailures(Round round) {
    List<HookException> failures = new ArrayList<>();
    boolean stops = policy == FailurePolicy.STOP || !round.isInTick();
    for (int position = 0; position < round.size(); position++) {
      DimensionFailure failure = round.report(position).failure();
      if (failure != null) {
        DimensionEntry entry = Objects.requireNonNull(registry.find(round.ordinal(position)));
        registry.setFailed(entry, true);
        entry.inbox.putBack(failure.unread());
        // What makes quarantine impossible is the failure to tell of first.
        failures.add(failure.fatal() && !stops ? 0 : failures.size(), failure.exception());
        stops |= failure.fatal();
      }
    }
    if (stops && !failures.isEmpty()) {
      trips = travelOf.apply(finishedTick + 1);
      writes.clear();
      Failures.throwFirst(failures);
    }
    failures.forEach(TickCoordinator::logQuarantine);
  }

  private static void logQuarantine(HookException failure) {
    LogContext context = LogContext.enter(failure.dimension(), failure.tick());
    LOG.error("dimension {} is now in quarantine", Names.quote(failure.dimension()), failure);
    context.leave();
  }

  private void reachBoundary(Round last) {
    if (last.isInTick()) {
      finishedTick++;
      dispatch.count(trips);
      trips = travelOf.apply(finishedTick + 1);
    }
    for (int i = 0; i < writes.size(); i++) {
      writes.get(i).applyTo(shared, null);
    }
    writes.clear();
    registry.publish();
  }

  private Round toAllHealthy(
      Round.Phase phase,
      Collection<DimensionEntry> entries,
      Function<DimensionEntry, Task> taskFor) {
    Round round = new Round(phase, entries.size());
    for (DimensionEntry entry : entries) {
      if (!entry.failed) {
        round.add(entry.ordinal, taskFor.apply(entry));
      }
    }
    return round;
  }
}
