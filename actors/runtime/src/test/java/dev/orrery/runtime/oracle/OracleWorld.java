package dev.orrery.runtime.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The naive program of {@code docs/semantics.md}: one thread that takes each dimension through each
 * phase in turn. That alone gives the merge order of rule 3. No class of the oracle may use Orrery.
 */
final class OracleWorld {
  private final Program program;
  private final Coverage coverage;
  private final Map<String, OracleDimension> dimensions = new LinkedHashMap<>();
  private final List<OracleTrip> trips = new ArrayList<>();
  private List<String> quarantined = List.of();
  private long tick;

  OracleWorld(Program program, Coverage coverage) {
    this.program = program;
    this.coverage = coverage;
    for (String name : program.scenario().dimensions()) {
      dimensions.put(name, new OracleDimension(this, name, dimensions.size(), coverage));
    }
    for (OracleDimension dimension : dimensions.values()) {
      runAlone(dimension, Hook.CREATE, () -> program.onCreate(dimension));
      runAlone(dimension, Hook.START, () -> program.onStart(dimension));
    }
  }

  /** All that a start from a snapshot does. */
  void restart() {
    coverage.count(Feature.RESTART);
    for (OracleDimension dimension : dimensions.values()) {
      coverage.countIf(dimension.hasFailed(), Feature.RESTART_IN_QUARANTINE);
      coverage.countIf(!dimension.intents.isEmpty(), Feature.RESTART_WITH_INTENTS);
      runAlone(dimension, Hook.START, () -> program.onStart(dimension));
    }
  }

  void close() {
    dimensions.values().forEach(d -> runAlone(d, Hook.STOP, () -> program.onStop(d)));
  }

  void step() {
    tick++;
    Map<OracleDimension, List<Note>> mail = new LinkedHashMap<>();
    for (OracleDimension dimension : dimensions.values()) {
      mail.put(dimension, List.copyOf(dimension.inbox));
      dimension.inbox.clear();
    }
    mail.forEach(this::tickPhase);
    for (OracleDimension dimension : dimensions.values()) {
      for (OracleTrip trip : trips) {
        if (trip.destination.equals(dimension.name())) {
          arrive(trip, dimension);
        }
      }
    }
    trips.stream().filter(trip -> trip.cause != null).forEach(this::comeBack);
    trips.clear();
    quarantined = dimensions.keySet().stream().filter(n -> dimensions.get(n).hasFailed()).toList();
  }

  Observation observe() {
    return Observation.of(List.copyOf(dimensions.values()));
  }

  long tick() {
    return tick;
  }

  boolean wasQuarantined(String dimension) {
    return quarantined.contains(dimension);
  }

  void send(String dimension, Note note) {
    if (!dimensions.containsKey(dimension)) {
      throw new IllegalArgumentException("No such dimension");
    }
    dimensions.get(dimension).inbox.add(note);
  }

  void depart(OracleEntity root, String destination) {
    OracleTrip trip = new OracleTrip(root, destination);
    if (!dimensions.containsKey(destination)) {
      trip.cause = OracleTrip.Cause.MISSING;
    }
    trips.add(trip);
  }

  private void tickPhase(OracleDimension dimension, List<Note> mail) {
    while (!dimension.hasFailed() && !dimension.intents.isEmpty()) {
      coverage.count(Feature.INTENT_LEAVES);
      OracleEntity root = dimension.intents.keySet().iterator().next();
      depart(root, dimension.intents.remove(root));
    }
    dimension.population.closeGaps();
    mail.forEach(
        note -> runAlone(dimension, Hook.MESSAGE, () -> program.onMessage(dimension, note)));
    fireTimers(dimension);
    IntStream.range(0, Program.TICK_HOOKS)
        .forEach(hook -> runAlone(dimension, Hook.TICK, () -> program.onTick(dimension, hook)));
  }

  private void fireTimers(OracleDimension dimension) {
    while (!dimension.hasFailed()) {
      OracleTimers.Timer timer = dimension.timers.takeDue(tick);
      if (timer == null) {
        return;
      }
      coverage.countIf(timer.due() < tick, Feature.TIMER_FIRES_LATE);
      if (timer.owner() == null) {
        runAlone(dimension, Hook.TIMER, () -> program.onTimer(dimension, timer.note()));
      } else {
        runAlone(
            dimension,
            Hook.ENTITY_TIMER,
            () -> program.onEntityTimer(dimension, timer.owner(), timer.note()));
      }
    }
  }

  private void arrive(OracleTrip trip, OracleDimension at) {
    String source = trip.source.name();
    at.run(
        Hook.ADMIT,
        () -> {
          for (int hook = 0; hook < Program.ADMIT_HOOKS && trip.reason == null; hook++) {
            trip.reason = program.admit(at, trip.preview(at), source, hook);
          }
        });
    // The admit hooks count as one hook, and the tree's arrival hooks as another.
    at.population.closeGaps();
    if (at.hasFailed()) {
      trip.cause = OracleTrip.Cause.QUARANTINED;
    } else if (trip.reason != null) {
      trip.cause = OracleTrip.Cause.REFUSED;
    } else {
      land(trip, at, Hook.ARRIVAL, member -> program.onArrival(at, member, source));
    }
    at.population.closeGaps();
  }

  private void comeBack(OracleTrip trip) {
    OracleDimension at = trip.source;
    coverage.count(trip.cause);
    coverage.countIf(at.hasFailed(), Feature.RETURN_WITHOUT_HOOKS);
    land(
        trip,
        at,
        Hook.RETURN,
        member -> program.onReturn(at, member, trip.destination, trip.cause.name(), trip.reason));
    at.population.closeGaps();
  }

  private void land(OracleTrip trip, OracleDimension at, Hook sort, Consumer<Thing> hook) {
    for (OracleEntity member : trip.land(at)) {
      if (member.isAlive()) {
        at.run(sort, () -> hook.accept(member));
      } else {
        coverage.count(Feature.MEMBER_REMOVED_BEFORE_ITS_HOOK);
      }
    }
  }

  private static void runAlone(OracleDimension dimension, Hook sort, Runnable hook) {
    dimension.run(sort, hook);
    dimension.population.closeGaps();
  }
}
