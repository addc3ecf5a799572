package dev.orrery.internal.tick;

import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.model.TypeDef.DimensionSpec;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.Phase;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.SharedWrites;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The order of a tick: tick, arrive, return, and the merge of writes to shared state. It turns the
 * report of one phase into the task of the next, and sees dimensions only through those.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Results are merged by phase, then by ordinal, then in the order of issue.
 *   <li>Travellers leave only in the tick phase. So a tick has at most three phases, and at a
 *       boundary nobody is in between.
 *   <li>The directory and the shared state change only at a boundary.
 * </ul>
 */
public final class TickCoordinator {
  private static final Logger LOG = LoggerFactory.getLogger(TickCoordinator.class);

  private final DimensionRegistry registry;
  private final SharedStore shared;
  private final OutputRouter outputs;
  private final FailurePolicy policy;
  private final List<SharedWrites> writes = new ArrayList<>();
  private Teleports teleports = Teleports.NONE;
  private long finishedTick;

  public TickCoordinator(
      DimensionRegistry registry,
      SharedStore shared,
      OutputRouter outputs,
      long finishedTick,
      FailurePolicy policy) {
    this.registry = registry;
    this.shared = shared;
    this.outputs = outputs;
    this.finishedTick = finishedTick;
    this.policy = policy;
  }

  public long finishedTick() {
    return finishedTick;
  }

  /** A task with nothing to do, after which a driver asks what comes next. */
  public ShardTask idle() {
    return new ShardTask(Phase.START, finishedTick, List.of());
  }

  /** The start hooks, after the create hooks if the world is new. */
  public ShardTask start(boolean create) {
    List<DimensionSpec> specs = shared.model().dimensions();
    registry.entries().forEach(entry -> entry.started = !entry.failed);
    return new ShardTask(
        Phase.START,
        finishedTick,
        assign(
            registry.entries(),
            entry -> new Task.Start(finishedTick, create ? specs.get(entry.ordinal) : null, true)));
  }

  /**
   * The first phase of the next tick.
   *
   * @param mail the host's messages, by ordinal
   * @param jobs in a replay, the outcomes of jobs by ordinal. Otherwise the shards have those.
   */
  public ShardTask tick(Map<Integer, List<HostMessage>> mail, Map<Integer, List<JobResult>> jobs) {
    long tick = finishedTick + 1;
    outputs.events.startTick(tick);
    mail.keySet().forEach(registry::noteInput);
    jobs.keySet().forEach(registry::noteInput);
    return new ShardTask(
        Phase.TICK,
        tick,
        assign(
            registry.takeThoseWithInput(),
            entry ->
                new Task.Tick(
                    tick,
                    entry.takeMessages(),
                    mail.getOrDefault(entry.ordinal, List.of()),
                    jobs.getOrDefault(entry.ordinal, List.of()))));
  }

  /** The stop hooks. They may follow a failure. */
  public ShardTask stop() {
    Task stop = new Task.Stop(finishedTick);
    registry.close();
    return new ShardTask(Phase.STOP, finishedTick, assign(registry.entries(), entry -> stop));
  }

  /**
   * Merges the report of a phase, and returns the next phase, or null at the boundary.
   *
   * @throws HookException if the simulation must stop
   */
  public @Nullable ShardTask advance(ShardReport report) {
    if (!report.results().isEmpty()) {
      handleFailures(report);
      report.results().forEach(this::merge);
    }
    teleports = teleports.plus(report.teleports());
    if (report.phase() == Phase.TICK && teleports.counts().departed() > 0) {
      return new ShardTask(Phase.ARRIVE, finishedTick + 1, List.of());
    }
    if (report.phase() == Phase.ARRIVE && teleports.refused() > 0) {
      return new ShardTask(Phase.RETURN, finishedTick + 1, List.of());
    }
    reachBoundary(report.phase());
    return null;
  }

  private void merge(ShardReport.Result result) {
    for (int i = 0; i < result.outputs().size(); i++) {
      outputs.fromHook(result.outputs().get(i));
    }
    if (result.writes() != null) {
      writes.add(result.writes());
    }
    if (result.failure() != null) {
      HookException failure = result.failure().exception();
      outputs.events.add(
          Names.WORLD,
          new Event.Quarantined(failure.dimension(), String.valueOf(failure.getMessage())));
    }
  }

  private void handleFailures(ShardReport report) {
    List<HookException> failures = new ArrayList<>();
    boolean stops = policy == FailurePolicy.STOP || !report.phase().isInTick();
    for (ShardReport.Result result : report.results()) {
      Task.Report.Failure failure = result.failure();
      if (failure != null) {
        DimensionEntry entry = Objects.requireNonNull(registry.find(result.ordinal()));
        registry.setFailed(entry, true);
        entry.putBack(failure.unread());
        // What makes quarantine impossible is the failure to report first.
        failures.add(failure.fatal() && !stops ? 0 : failures.size(), failure.exception());
        stops |= failure.fatal();
      }
    }
    if (stops && !failures.isEmpty()) {
      teleports = Teleports.NONE;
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

  private void reachBoundary(Phase last) {
    if (last.isInTick()) {
      finishedTick++;
      outputs.count(teleports);
    }
    teleports = Teleports.NONE;
    for (int i = 0; i < writes.size(); i++) {
      writes.get(i).applyTo(shared, null);
    }
    writes.clear();
    registry.publish();
  }

  /** A task for each of those dimensions that is not in quarantine. */
  private static List<ShardTask.Assignment> assign(
      Collection<DimensionEntry> entries, Function<DimensionEntry, Task> taskFor) {
    if (entries.isEmpty()) {
      return List.of();
    }
    List<ShardTask.Assignment> tasks = new ArrayList<>(entries.size());
    for (DimensionEntry entry : entries) {
      if (!entry.failed) {
        tasks.add(new ShardTask.Assignment(entry.ordinal, taskFor.apply(entry)));
      }
    }
    return tasks;
  }
}
