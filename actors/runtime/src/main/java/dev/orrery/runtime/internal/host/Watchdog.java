package dev.orrery.runtime.internal.host;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.probe.Probe.RunningHook;
import dev.orrery.internal.scheduler.PendingJob;
import dev.orrery.runtime.Stall;
import dev.orrery.runtime.internal.clock.ClockStatus;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Names the hooks and jobs that hold up a tick. It needs none of the tick threads, which may all be
 * stuck.
 */
public final class Watchdog {
  private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
  private static final long MIN_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Supplier<Stream<RunningHook>> runningHooks;
  private final Supplier<Stream<PendingJob>> awaited;
  private final ClockStatus status;
  private final Duration patience;

  private OptionalLong reportedBusySince = OptionalLong.empty();
  private Duration nextReport;

  /** One stall. */
  public record Sighting(
      String dimension, long tick, String hook, Duration elapsed, List<StackTraceElement> stack)
      implements Stall {
    @Override
    public String toString() {
      return "%s has held up tick %s for %s ms%s"
          .formatted(
              Names.hook(hook, dimension),
              tick,
              elapsed.toMillis(),
              stack.stream().map(frame -> "\n\tat " + frame).collect(Collectors.joining()));
    }
  }

  public Watchdog(
      Supplier<Stream<RunningHook>> runningHooks,
      Supplier<Stream<PendingJob>> awaited,
      ClockStatus status,
      Duration patience) {
    this.runningHooks = runningHooks;
    this.awaited = awaited;
    this.status = status;
    this.patience = patience;
    nextReport = patience;
  }

  /** Logs stalls until the result is cancelled. */
  public Future<?> watch(ScheduledExecutorService timer) {
    return repeat(timer, this::report);
  }

  private Future<?> repeat(ScheduledExecutorService timer, Runnable check) {
    long periodNanos = Math.max(MIN_PERIOD_NANOS, patience.toNanos() / 4);
    return timer.scheduleWithFixedDelay(check, periodNanos, periodNanos, TimeUnit.NANOSECONDS);
  }

  /**
   * The watchdogs of one runtime. Those with the same patience share a task, since scheduling one
   * for each simulation would wake the timer's thread at every start.
   */
  static final class Group {
    private final ScheduledExecutorService timer;
    private final Map<Duration, Set<Watchdog>> byPatience = new ConcurrentHashMap<>();

    Group(ScheduledExecutorService timer) {
      this.timer = timer;
    }

    /** Logs a watchdog's stalls until the result is run. */
    @SuppressWarnings("FutureReturnValueIgnored") // The task ends with the timer.
    Runnable add(Watchdog watchdog) {
      Set<Watchdog> alike =
          byPatience.computeIfAbsent(
              watchdog.patience,
              patience -> {
                Set<Watchdog> all = ConcurrentHashMap.newKeySet();
                watchdog.repeat(timer, () -> all.forEach(Group::check));
                return all;
              });
      alike.add(watchdog);
      return () -> alike.remove(watchdog);
    }

    /** An exception would end the task, and with it the watch over the other simulations. */
    private static void check(Watchdog watchdog) {
      try {
        watchdog.report();
      } catch (RuntimeException e) {
        LOG.warn("the watchdog could not look for stalls", e);
      }
    }
  }

  public List<Stall> stalls() {
    return stallsAfter(patience);
  }

  private List<Stall> stallsAfter(Duration time) {
    List<Stall> named =
        Stream.concat(hooksRunningAfter(time).stream(), jobsAwaitedAfter(time)).toList();
    return named.isEmpty() ? clockWorkingAfter(time) : named;
  }

  /** A host's code runs on the clock outside any hook, as the condition of a run does. */
  private List<Stall> clockWorkingAfter(Duration time) {
    ClockStatus.Turn turn = status.turn();
    if (turn == null || status.isOver()) {
      return List.of();
    }
    Duration elapsed = elapsed(OptionalLong.of(turn.sinceNanos()));
    return elapsed.compareTo(time) < 0
        ? List.of()
        : List.of(
            new Sighting(
                "",
                status.figures().tick() + 1,
                "the clock",
                elapsed,
                List.of(turn.thread().getStackTrace())));
  }

  /** The awaited jobs that are running, or else the first, if the tick has waited that long. */
  private Stream<Stall> jobsAwaitedAfter(Duration time) {
    Duration elapsed = elapsed(status.awaitingSinceNanos());
    if (elapsed.compareTo(time) < 0 || status.isOver()) {
      return Stream.empty();
    }
    List<PendingJob> running = awaited.get().filter(job -> job.runner() != null).toList();
    return (running.isEmpty() ? awaited.get().limit(1) : running.stream())
        .map(
            job -> {
              Thread runner = job.runner();
              return new Sighting(
                  job.dimension(),
                  status.figures().tick() + 1,
                  job.toString(),
                  elapsed,
                  runner == null ? List.of() : List.of(runner.getStackTrace()));
            });
  }

  private static Duration elapsed(OptionalLong sinceNanos) {
    return Duration.ofNanos(sinceNanos.isEmpty() ? -1 : System.nanoTime() - sinceNanos.getAsLong());
  }

  /** The hooks that are running, if the tick has taken that long. */
  List<Stall> hooksRunningAfter(Duration time) {
    Duration elapsed = elapsed(status.busySinceNanos());
    if (elapsed.compareTo(time) < 0) {
      return List.of();
    }
    return runningHooks
        .get()
        .sorted(Comparator.comparing(RunningHook::dimension))
        .<Stall>map(
            hook ->
                new Sighting(
                    hook.dimension(),
                    hook.tick(),
                    hook.hook(),
                    elapsed,
                    List.of(hook.thread().getStackTrace())))
        .toList();
  }

  void interruptHooks() {
    runningHooks.get().forEach(hook -> hook.thread().interrupt());
  }

  /** Reports one stall again each time that it has lasted twice as long. */
  private void report() {
    OptionalLong since = status.heldSinceNanos();
    if (!since.equals(reportedBusySince)) {
      reportedBusySince = since;
      nextReport = patience;
    }
    for (Stall stall : stallsAfter(nextReport)) {
      nextReport = stall.elapsed().multipliedBy(2);
      Failures.warn(LOG, stall.dimension(), stall.tick(), stall);
    }
  }
}
