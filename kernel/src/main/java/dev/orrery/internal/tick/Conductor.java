package dev.orrery.internal.tick;

import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.Refusal;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Failure;
import dev.orrery.internal.dimension.Letter;
import dev.orrery.internal.dimension.LogContext;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.teleport.Batch;
import dev.orrery.internal.teleport.Refused;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The order of a tick: tick, arrive, return, boundary. It turns the reports of one round into the
 * tasks of the next, and sees dimensions only through those.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Reports are merged by phase, then by ordinal, then in the order of issue.
 *   <li>Travellers leave only in the tick phase, and none is refused on its way back. So a tick has
 *       at most three rounds, and at a boundary nobody is in between.
 *   <li>The directory changes only at a boundary.
 * </ul>
 */
public final class Conductor {
  private static final Logger LOG = LoggerFactory.getLogger(Conductor.class);

  /** By ordinal. */
  private final List<Seat> seats;

  private final FailurePolicy policy;
  private final List<Refused> refused = new ArrayList<>();
  private Directory directory;
  private boolean directoryIsStale;
  private long finishedTick;
  private long departed;
  private long arrived;
  private long returned;

  Conductor(List<Seat> seats, long finishedTick, FailurePolicy policy) {
    this.seats = seats;
    this.finishedTick = finishedTick;
    this.policy = policy;
    directory = listSeats();
  }

  public long finishedTick() {
    return finishedTick;
  }

  /** How many entities have left since the start. */
  public long departed() {
    return departed;
  }

  /** How many entities have arrived since the start. */
  public long arrived() {
    return arrived;
  }

  /** How many entities have come back since the start. */
  public long returned() {
    return returned;
  }

  Directory directory() {
    return directory;
  }

  List<Record> inboxOf(int ordinal) {
    return seats.get(ordinal).inbox.share();
  }

  Round start(boolean create) {
    Task start = new Task.Start(finishedTick, directory, create);
    return toAllHealthy(Round.Phase.START, seat -> start);
  }

  /** The first round of the next tick. */
  public Round tick() {
    Task quiet = new Task.Tick(finishedTick + 1, directory, List.of());
    return toAllHealthy(
        Round.Phase.TICK,
        seat ->
            seat.inbox.size() == 0
                ? quiet
                : new Task.Tick(quiet.tick(), directory, seat.inbox.take()));
  }

  /** The round of the stop hooks. It may follow a failure. */
  public Round stop() {
    Task stop = new Task.Stop(finishedTick, directory);
    return toAllHealthy(Round.Phase.STOP, seat -> stop);
  }

  /**
   * Merges a complete round, and returns the next, or null at the boundary.
   *
   * @throws HookException if the simulation must stop
   */
  public @Nullable Round advance(Round round) {
    handleFailures(round);
    List<Batch> departures = new ArrayList<>();
    for (int position = 0; position < round.size(); position++) {
      merge(round.phase, round.report(position), departures);
    }
    Round next = departures.isEmpty() ? null : arrivals(departures);
    if (next == null && !refused.isEmpty()) {
      next = returns();
    }
    if (next == null) {
      reachBoundary(round.phase);
    }
    return next;
  }

  private void merge(Round.Phase phase, Report report, List<Batch> departures) {
    if (!report.departures().isEmpty()) {
      departures.addAll(report.departures());
    }
    if (!report.refusals().isEmpty()) {
      refused.addAll(report.refusals());
    }
    for (int i = 0; i < report.letters().size(); i++) {
      Letter letter = report.letters().get(i);
      Seat seat = seats.get(letter.to());
      seat.inbox.add(letter.message());
      directoryIsStale |= seat.failed && seat.inbox.size() == Directory.MESSAGE_LIMIT;
    }
    if (phase == Round.Phase.ARRIVE) {
      arrived += report.landed();
    } else {
      returned += report.landed();
    }
  }

  private void handleFailures(Round round) {
    List<HookException> failures = new ArrayList<>();
    boolean stops = policy == FailurePolicy.STOP || !isInTick(round.phase);
    for (int position = 0; position < round.size(); position++) {
      Failure failure = round.report(position).failure();
      if (failure != null) {
        Seat seat = seats.get(round.ordinal(position));
        seat.failed = true;
        seat.inbox.putBack(failure.unread());
        directoryIsStale = true;
        // What makes quarantine impossible is the failure to tell of first.
        failures.add(failure.fatal() && !stops ? 0 : failures.size(), failure.exception());
        stops |= failure.fatal();
      }
    }
    if (stops && !failures.isEmpty()) {
      refused.clear();
      Failures.throwFirst(failures);
    }
    failures.forEach(Conductor::logQuarantine);
  }

  private static void logQuarantine(HookException failure) {
    LogContext context = LogContext.enter(failure.dimension(), failure.tick());
    LOG.error("dimension {} is now in quarantine", Names.quote(failure.dimension()), failure);
    context.leave();
  }

  /** The round of arrivals, or null if no batch has anywhere to go. */
  private @Nullable Round arrivals(List<Batch> departures) {
    Map<Integer, List<Batch>> byDestination = new TreeMap<>();
    for (Batch batch : departures) {
      departed += batch.entityCount();
      Directory.Listing destination = directory.find(batch.destination);
      if (destination != null) {
        byDestination.computeIfAbsent(destination.ordinal(), key -> new ArrayList<>()).add(batch);
      } else {
        Refusal refusal =
            new Refusal(batch.destination, Refusal.Cause.MISSING, "there is no such dimension");
        IntStream.range(0, batch.treeCount())
            .forEach(tree -> refused.add(new Refused(batch, tree, refusal)));
      }
    }
    Round round = new Round(Round.Phase.ARRIVE, byDestination.size());
    byDestination.forEach(
        (ordinal, batches) ->
            round.add(ordinal, new Task.Arrive(finishedTick + 1, directory, batches)));
    return round.size() == 0 ? null : round;
  }

  private Round returns() {
    refused.sort(Refused.DEPARTURE_ORDER);
    Map<Integer, List<Refused>> bySource =
        refused.stream()
            .collect(
                Collectors.groupingBy(
                    tree -> tree.batch().sourceOrdinal, TreeMap::new, Collectors.toList()));
    refused.clear();
    Round round = new Round(Round.Phase.RETURN, bySource.size());
    bySource.forEach(
        (ordinal, trees) ->
            round.add(ordinal, new Task.Return(finishedTick + 1, directory, trees)));
    return round;
  }

  private void reachBoundary(Round.Phase after) {
    if (isInTick(after)) {
      finishedTick++;
    }
    if (directoryIsStale) {
      directory = listSeats();
      directoryIsStale = false;
    }
  }

  private static boolean isInTick(Round.Phase phase) {
    return phase != Round.Phase.START && phase != Round.Phase.STOP;
  }

  private Round toAllHealthy(Round.Phase phase, Function<Seat, Task> taskFor) {
    Round round = new Round(phase, seats.size());
    for (Seat seat : seats) {
      if (!seat.failed) {
        round.add(seat.ordinal, taskFor.apply(seat));
      }
    }
    return round;
  }

  private Directory listSeats() {
    return new Directory(seats.stream().map(Seat::listing).toList());
  }
}
