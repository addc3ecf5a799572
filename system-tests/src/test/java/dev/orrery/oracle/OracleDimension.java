package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The state of one of the oracle's dimensions, and what hooks can do to it. */
final class OracleDimension implements Realm {
  /** A message, or if the note is null, an outcome. */
  record Letter(Note note, Order order, String ending) {}

  final Coverage coverage;
  final OraclePopulation population;
  final OracleTimers timers;
  final OracleTerrain terrain;
  final OracleJobs jobs;

  /** Destinations, in the order asked. */
  final Map<OracleEntity, String> intents = new LinkedHashMap<>();

  /** The removed entities whose end hooks have yet to run. */
  final List<OracleEntity> ended = new ArrayList<>();

  final List<Letter> inbox = new ArrayList<>();
  final Map<String, Long> storage = new TreeMap<>();

  /** Whether it has had its start hook in this simulation, and no stop hook since. */
  boolean started;

  private final OracleWorld world;
  private final String name;
  private final String type;
  private final OracleFields variables;
  private long lastId;
  private Hook hook;
  private boolean failed;
  private boolean hasJustFailed;
  private boolean asleep;

  /** Whether the others know that it has failed, which they learn at the boundary. */
  private boolean failureIsKnown;

  OracleDimension(OracleWorld world, String name, String type, int ordinal) {
    this.world = world;
    this.name = name;
    this.type = type;
    coverage = world.coverage;
    population = new OraclePopulation(coverage);
    timers = new OracleTimers(ordinal);
    terrain = new OracleTerrain(coverage);
    jobs = new OracleJobs(world, name, ordinal);
    variables = new OracleFields(Column.VARIABLES, coverage);
    lastId = (long) ordinal << 40;
  }

  /** Runs a hook, unless the dimension has failed. The caller finishes the hook. */
  void run(Hook sort, Runnable body) {
    if (failed && sort != Hook.WORK) {
      return;
    }
    try {
      call(sort, body);
    } catch (PlannedFailure e) {
      if (world.commands.isRunning()) {
        coverage.count("failure in a command", sort);
        throw world.commands.doom(e);
      }
      coverage.count("failure", sort);
      failed = true;
      hasJustFailed = true;
    }
  }

  /** Runs a hook, and throws what it throws. */
  void call(Hook sort, Runnable body) {
    hook = sort;
    asleep &= List.of(Hook.CREATE, Hook.START, Hook.STOP, Hook.TICK).contains(sort);
    body.run();
  }

  void runAlone(Hook sort, Runnable body) {
    run(sort, body);
    finishHook();
  }

  /** Closes the gaps, and runs the end hooks. Only those of a command can fail. */
  void finishHook() {
    population.closeGaps();
    while (!ended.isEmpty()) {
      OracleEntity gone = ended.remove(0);
      coverage.count(gone.endsWithDimension ? Feature.ENDED_WITH_ITS_DIMENSION : Feature.ENDED);
      coverage.countIf(hasJustFailed, Feature.ENDED_AFTER_A_FAILURE);
      try {
        world.program.onEnd(this, gone, gone.endsWithDimension);
      } catch (PlannedFailure e) {
        throw world.commands.doom(e);
      }
      population.closeGaps();
    }
    if (hasJustFailed) {
      hasJustFailed = false;
      world.events.add(null, "quarantined " + name);
    }
  }

  boolean hasEndHook(Thing thing) {
    return world.program.scenario().hasEndHook(thing.species());
  }

  void wake() {
    asleep = false;
  }

  void announceFailure() {
    failureIsKnown = failed;
  }

  boolean resume() {
    boolean was = failed;
    coverage.countIf(was, Feature.RESUMED);
    coverage.countIf(was && !inbox.isEmpty(), Feature.RESUMED_WITH_MAIL);
    failed = false;
    failureIsKnown = false;
    return was;
  }

  Hook hook() {
    return hook;
  }

  boolean hasFailed() {
    return failed;
  }

  void teleport(OracleEntity root, String destination) {
    switch (hook) {
      case TICK, MESSAGE, TIMER, ENTITY_TIMER, OUTCOME, ENTITY_MESSAGE, JOB, WORK ->
          world.travel.depart(root, destination);
      default -> intents.put(root, destination);
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Commons commons() {
    return new OracleCommons(world, this);
  }

  @Override
  public List<String> dimensionNames() {
    return List.copyOf(world.dimensions.keySet());
  }

  @Override
  public long tick() {
    return world.tick();
  }

  @Override
  public Holder variables() {
    return variables;
  }

  @Override
  public Terrain terrain() {
    return terrain;
  }

  @Override
  public String quarantine() {
    return failed ? PLANNED : null;
  }

  @Override
  public boolean isQuarantined(String dimension) {
    return world.dimension(dimension).failureIsKnown;
  }

  @Override
  public int count(Selector selector) {
    return population.count(selector);
  }

  @Override
  public Thing find(long id) {
    Thing found = population.find(id);
    coverage.count(found == null ? Feature.FIND_MISS : Feature.FIND_HIT);
    return found;
  }

  @Override
  public Thing spawn(Species species) {
    coverage.count(Feature.SPAWN);
    OracleEntity entity = new OracleEntity(this, ++lastId, species);
    population.add(entity);
    return entity;
  }

  @Override
  public void forEach(Selector selector, Consumer<Thing> body) {
    population.forEach(selector, body);
  }

  @Override
  public void readSlices(Selector selector, Column column, BiConsumer<Thing, Object> body) {
    population.sliceLoop(selector, thing -> body.accept(thing, thing.fields().get(column)));
  }

  @Override
  public void writeSlices(
      Selector selector, Column column, BiFunction<Thing, Object, Object> body) {
    readSlices(
        selector, column, (thing, old) -> thing.fields().set(column, body.apply(thing, old)));
  }

  @Override
  public void send(String dimension, Note note) {
    world.send(dimension, note);
    coverage.count(Feature.MESSAGE_SENT);
  }

  @Override
  public void submit(Order order) {
    coverage.count("submit", hook);
    world.commands.submit(this, order);
  }

  @Override
  public void emit(Note note) {
    coverage.count("emit", hook);
    world.events.add(name, note.toString());
  }

  @Override
  public void stir() {}

  @Override
  public long setTimer(int delay, Note note) {
    return timers.set(tick() + delay, null, note);
  }

  @Override
  public boolean cancelTimer(long id) {
    boolean cancelled = timers.cancel(id);
    coverage.countIf(cancelled, Feature.TIMER_CANCELLED);
    return cancelled;
  }

  @Override
  public long startJob(int dueTicks, Chore chore, boolean isAnonymous) {
    return jobs.start(dueTicks, chore, isAnonymous);
  }

  @Override
  public boolean cancelJob(long id) {
    boolean cancelled = jobs.cancel(id);
    coverage.countIf(cancelled, Feature.JOB_CANCELLED);
    return cancelled;
  }

  @Override
  public int pendingJobs() {
    return jobs.count();
  }

  @Override
  public void sleep() {
    asleep = true;
  }

  @Override
  public boolean isAsleep() {
    return asleep;
  }

  @Override
  public void inParallel(Selector selector, Consumer<Thing> body) {
    coverage.count(Feature.PARALLEL_LOOP);
    forEach(selector, body);
  }
}
