package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The naive program of {@code docs/semantics.md}: one thread that takes each dimension through each
 * phase in turn. That alone gives the merge order of rule 3. No class of the oracle may use Orrery.
 */
final class OracleWorld {
  final Program program;
  final Coverage coverage;
  final OracleShared shared;
  final OracleCommands commands;
  final OracleTravel travel = new OracleTravel(this);
  final OracleHost host = new OracleHost(this);
  final OracleEvents events = new OracleEvents();

  /** In the order of their ordinals. */
  final Map<String, OracleDimension> dimensions = new LinkedHashMap<>();

  /** The names of dimensions that were removed, for the coverage. */
  final List<String> removed = new ArrayList<>();

  private int nextOrdinal;
  private long tick;
  private boolean closing;

  OracleWorld(Program program, Coverage coverage) {
    this.program = program;
    this.coverage = coverage;
    shared = new OracleShared(coverage);
    commands = new OracleCommands(this);
    Scenario scenario = program.scenario();
    scenario.dimensions().forEach(name -> add(name, scenario.creationOf(name)));
    outsideTicks(dimension -> create(dimension, scenario.creationOf(dimension.name())));
  }

  /** All that a start from a snapshot or a save does. */
  void restart() {
    host.stop();
    closing = false;
    dimensions.values().forEach(dimension -> dimension.jobs.loseAnonymous());
    outsideTicks(this::start);
  }

  void close() {
    host.stop();
    closing = true;
    outsideTicks(this::stop);
    dimensions.values().forEach(at -> at.jobs.cancelAll(OracleJobs.Pending::isAnonymous));
  }

  /** {@code ready} tells the jobs that have ended by now. */
  void step(Predicate<OracleJobs.Pending> ready) {
    events.startTick(++tick);
    host.route();
    Map<OracleDimension, Integer> mail = new LinkedHashMap<>();
    dimensions.values().forEach(dimension -> mail.put(dimension, dimension.inbox.size()));
    mail.forEach((dimension, letters) -> tickPhase(dimension, letters, ready));
    travel.settle(() -> {});
    travel.announce();
    dimensions.values().forEach(OracleDimension::announceFailure);
    shared.applyWrites();
    commands.runSubmitted(0);
    commands.runTimers();
    events.add(null, "tick ended");
  }

  Observation observe() {
    return Observation.of(new OracleCommons(this, null), List.copyOf(dimensions.values()));
  }

  long tick() {
    return tick;
  }

  OracleDimension add(String name, Note creation) {
    OracleDimension added =
        new OracleDimension(this, name, Program.typeFor(creation), nextOrdinal++);
    dimensions.put(name, added);
    return added;
  }

  void create(OracleDimension dimension, Note creation) {
    if (creation != null) {
      dimension.runAlone(Hook.CREATE, () -> program.onFounding(dimension, creation));
    }
    dimension.runAlone(Hook.CREATE, () -> program.onCreate(dimension));
    start(dimension);
  }

  void start(OracleDimension dimension) {
    dimension.started = !closing && !dimension.hasFailed();
    if (dimension.started) {
      dimension.runAlone(Hook.START, () -> program.onStart(dimension));
    }
  }

  void stop(OracleDimension dimension) {
    if (dimension.started) {
      dimension.started = false;
      dimension.runAlone(Hook.STOP, () -> program.onStop(dimension));
    }
  }

  OracleDimension dimension(String name) {
    OracleCosmos.require(dimensions.containsKey(name));
    return dimensions.get(name);
  }

  /** Null if it is not in the world. */
  OracleEntity find(long id) {
    return dimensions.values().stream()
        .map(dimension -> dimension.population.find(id))
        .filter(Objects::nonNull)
        .findAny()
        .orElse(null);
  }

  void send(String dimension, Note note) {
    dimension(dimension).inbox.add(new OracleDimension.Letter(note, null, null));
  }

  /** One phase, and the boundary of rule 28. */
  private void outsideTicks(Consumer<OracleDimension> hooks) {
    int earlier = commands.waiting();
    dimensions.values().forEach(hooks);
    shared.applyWrites();
    commands.runSubmitted(earlier);
  }

  private void tickPhase(
      OracleDimension dimension, int letters, Predicate<OracleJobs.Pending> ready) {
    List<OracleJobs.Pending> jobs = dimension.jobs.deliveredIn(tick, ready);
    while (!dimension.hasFailed() && !dimension.intents.isEmpty()) {
      coverage.count(Feature.INTENT_LEAVES);
      OracleEntity root = dimension.intents.keySet().iterator().next();
      travel.depart(root, dimension.intents.remove(root));
    }
    dimension.population.closeGaps();
    for (int i = 0; i < letters && !dimension.hasFailed(); i++) {
      read(dimension, dimension.inbox.remove(0));
    }
    host.deliver(dimension);
    for (OracleJobs.Pending job : jobs) {
      if (!dimension.hasFailed() && dimension.jobs.deliver(job)) {
        dimension.runAlone(
            Hook.JOB, () -> program.onJob(dimension, job.chore(), job.chore().ending()));
      }
    }
    fireTimers(dimension);
    coverage.countIf(dimension.isAsleep(), Feature.TICK_SLEPT);
    IntStream.range(0, dimension.isAsleep() ? 0 : Program.TICK_HOOKS)
        .forEach(hook -> dimension.runAlone(Hook.TICK, () -> program.onTick(dimension, hook)));
  }

  private void read(OracleDimension dimension, OracleDimension.Letter letter) {
    if (letter.note() != null) {
      dimension.runAlone(Hook.MESSAGE, () -> program.onMessage(dimension, letter.note()));
    } else {
      dimension.runAlone(
          Hook.OUTCOME, () -> program.onOutcome(dimension, letter.order(), letter.ending()));
    }
  }

  private void fireTimers(OracleDimension dimension) {
    for (OracleTimers.Timer timer : dimension.timers.due(tick)) {
      if (dimension.hasFailed() || !dimension.timers.cancel(timer.id())) {
        continue;
      }
      coverage.countIf(timer.due() < tick, Feature.TIMER_FIRES_LATE);
      if (timer.owner() == null) {
        dimension.runAlone(Hook.TIMER, () -> program.onTimer(dimension, timer.note()));
      } else {
        dimension.runAlone(
            Hook.ENTITY_TIMER, () -> program.onEntityTimer(dimension, timer.owner(), timer.note()));
      }
    }
  }
}
