package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.orrery.FailurePolicy;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.disk.Disk;
import dev.orrery.disk.Volume;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.oracle.ClusterMishap.Activity;
import dev.orrery.oracle.ExpectedRun.Reading;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One cluster seed of the simulator: a world from its start to its end, on nodes that come and go.
 *
 * <p>The host of one node at a time, the <i>driver</i>, gives the input and makes the ticks, since
 * the calls of two nodes have no order. Every host listens, and any may read.
 */
final class ClusterRun {
  private final Machine machine = Machine.current();
  private final Dice dice;
  private final Scenario scenario;
  private final boolean hasSaves;
  private final boolean isJournaled;
  private final boolean hasDiskFaults;
  private final Set<Object> mishaps;
  private final ExpectedRun expected;
  private final Host inputs;
  private final SimulatedCluster cluster;

  /** The driver's input that may still lack its outcome. */
  private final Map<Input, CompletableFuture<String>> given = new LinkedHashMap<>();

  /** The saves that nobody has waited for, and who asked. */
  private final Map<CompletableFuture<SaveInfo>, SimulatedNode> askedSaves = new LinkedHashMap<>();

  /**
   * Whether a save has all input so far. Without the journal, only then is none lost with a node.
   */
  private boolean isInputSaved = true;

  /** Whether the oracle may still hold input that was lost with its host. */
  private boolean isOracleInDoubt;

  ClusterRun(Rig rig, long seed, Settings defaults, Set<Object> mishaps) {
    this.mishaps = mishaps;
    dice = new Dice(seed, -3);
    scenario =
        Scenario.open(
            seed,
            dice.oneIn(3)
                ? new Scenario.Jobs(dice.among(List.of(1, 3)), 3, false, dice.oneIn(10))
                : Scenario.Jobs.ALL_DUE);
    Settings settings = settingsOf(defaults);
    hasSaves = settings.saves().store().isPresent();
    isJournaled = settings.saves().journal() == SaveSettings.Journal.ON;
    hasDiskFaults = hasSaves && seed % 3 == 1;
    Program program = new Program(scenario);
    expected = new ExpectedRun(program);
    inputs = new Host(scenario, expected::world);
    cluster = new SimulatedCluster(rig, program, settings, this::nextEvent, mishaps);
    cluster.mayLose = node -> isJournaled || (hasSaves && isInputSaved);
    note(scenario.jobs().inLua(), ClusterMishap.LUA);
  }

  void run() {
    if (dice.oneIn(8)) {
      cluster.disturbWithin(400);
    }
    machine.runUntil(() -> !cluster.ready().isEmpty());
    cluster.driver = dice.among(cluster.ready());
    for (int actions = 3 + dice.below(8); actions > 0; actions--) {
      if (dice.oneIn(5)) {
        cluster.disturbWithin(dice.among(List.of(10, 40, 150)));
      }
      if (hasDiskFaults && dice.oneIn(3)) {
        failSaves();
      } else {
        act();
      }
      replaceLostDriver();
    }
    if (isJournaled && dice.oneIn(8)) {
      killAll();
    } else if (!hasSaves && cluster.ready().size() > 1 && dice.oneIn(2)) {
      loseWithoutSaves();
    } else {
      close();
    }
    assertThat(cluster.disk.hasOpenFiles()).as("a file is left open").isFalse();
  }

  /**
   * The first event that a listener which starts now must hear. Lost input renumbers a tick's
   * events.
   */
  private SimulatedNode.Position nextEvent() {
    return isOracleInDoubt || (cluster.driver != null && cluster.driver.isLost())
        ? new SimulatedNode.Position(expected.world().tick() + 1, 0)
        : expected.nextEvent();
  }

  private Settings settingsOf(Settings defaults) {
    int workers = scenario.seed() % 2 == 0 ? 2 : 1;
    Settings.Builder settings =
        defaults.toBuilder()
            .seed(scenario.seed())
            .threads(dice.among(List.of(1, 2)))
            // The defaults follow the processors, and a seed must give one run on any machine.
            .jobWorkers(workers)
            .set("orrery.lua.workers", Integer.toString(workers))
            .onFailure(FailurePolicy.QUARANTINE)
            .jobsDueAfter(scenario.jobs().dueAfter())
            .jobQueueLimit(scenario.jobs().limit())
            .set("orrery.cluster.nodes", dice.among(List.of("2", "3", "3")));
    if (!dice.oneIn(10)) {
      SaveSettings.Journal journal =
          dice.oneIn(5)
              ? dice.among(List.of(SaveSettings.Journal.OFF, SaveSettings.Journal.LAZY))
              : SaveSettings.Journal.ON;
      settings
          .saveStore(new Disk().store())
          .journal(journal)
          .keepSaves(1 + dice.below(2))
          .saveEveryTicks(dice.among(List.of(0, 0, 0, 3)))
          .synchronousSaves(dice.oneIn(10))
          .set(
              "orrery.save.on-close",
              journal == SaveSettings.Journal.ON && dice.oneIn(3) ? "off" : "on");
    }
    return settings.build();
  }

  private void act() {
    switch (dice.below(18)) {
      case 0, 1, 2, 3, 4 -> tick(dice.oneIn(4) ? 2 : 1);
      case 5, 6, 7, 8, 9, 10 -> give(inputs.next());
      case 11 -> look();
      case 12 -> changeDriver();
      case 13 -> save();
      case 15, 16 -> loseWithABacklog();
      case 14 -> machine.rest(dice.below(100));
      default -> machine.passTime();
    }
  }

  /** A loss does most harm while the journal, a save or the outcomes lag behind the world. */
  private void loseWithABacklog() {
    SimulatedNode driver = cluster.driver;
    machine.hang(
        Set.of(
            dice.among(
                List.of(Use.JOURNAL, Use.JOURNAL, Use.DELIVERIES, Use.DELIVERIES, Use.SAVES))));
    for (int calls = 2 + dice.below(3); calls > 0 && !driver.isLost(); calls--) {
      if (dice.oneIn(3)) {
        tick(1);
      } else {
        give(inputs.next());
      }
    }
    if (hasSaves && dice.oneIn(2)) {
      cluster.call(driver, Activity.SAVE, () -> askedSaves.put(driver.simulation.save(), driver));
    }
    machine.rest(dice.among(List.of(30, 1000)));
    cluster.loseOne();
    machine.hang(Set.of());
  }

  /**
   * Goes on while the disk fails, and until a save has mended that. The journal fails only while no
   * input waits, since the oracle cannot tell whether input that is not durable outlasts a loss.
   */
  private void failSaves() {
    SimulatedNode driver = cluster.driver;
    boolean failsJournal = isAcknowledged() && dice.oneIn(2);
    if (!cluster.breakDisk(failsJournal)) {
      return;
    }
    List<Throwable> failures = new ArrayList<>();
    for (int saves = 1 + dice.below(2); saves > 0 && !driver.isLost(); saves--) {
      if (failsJournal || dice.oneIn(2)) {
        tick(1);
      } else {
        give(inputs.next());
      }
      cluster.call(driver, Activity.SAVE, () -> trySave(driver).ifPresent(failures::add));
    }
    cluster.faults.heal();
    note(!failures.isEmpty(), ClusterMishap.SAVE_FAILED);
    if (!driver.isLost() && !dice.oneIn(3)) {
      int fatalCall = cluster.disk.calls() + dice.below(60);
      Future<?> next = driver.run(driver::save);
      machine.runUntil(() -> next.isDone() || driver.isLost() || cluster.disk.calls() >= fatalCall);
      note(cluster.loseOne() && !failures.isEmpty(), ClusterMishap.LOSS_AFTER_A_FAILED_SAVE);
    }
    save();
  }

  /** Waits for a save, and gives its failure, which must name the disk's. */
  private static Optional<SaveException> trySave(SimulatedNode node) {
    try {
      node.save();
      return Optional.empty();
    } catch (SaveException failure) {
      if (!node.isLost()) {
        assertThat(failure).hasStackTraceContaining("injected failure");
      }
      return Optional.of(failure);
    }
  }

  private void tick(int ticks) {
    for (int i = 0; i < ticks; i++) {
      expected.tick();
    }
    long last = expected.world().tick();
    Simulation simulation = cluster.driver.simulation;
    Runnable call =
        dice.oneIn(4)
            ? () -> simulation.runUntil(view -> view.tick() >= last)
            : () -> simulation.step(ticks);
    if (cluster.call(cluster.driver, Activity.TICK, call)) {
      assertThat(simulation.tick()).as("the tick after the steps").isEqualTo(last);
      assertThat(simulation.stats().ticks()).as("the count of ticks").isEqualTo(last);
    }
  }

  private void give(Input input) {
    if (!isJournaled) {
      isInputSaved = false;
      cluster.awaitLossesKnown();
      replaceLostDriver();
    }
    expected.give(input);
    SimulatedNode driver = cluster.driver;
    cluster.call(
        driver,
        Activity.INPUT,
        () -> {
          CompletableFuture<String> outcome = driver.host.give(input);
          if (!driver.isLost()) {
            given.put(input, outcome);
          }
        });
  }

  /** Reads on any node, or on the driver's if another could overtake its commands. */
  private void look() {
    lookFrom(isAcknowledged() ? dice.among(cluster.ready()) : cluster.driver);
  }

  /** Says whether the node and the driver have both outlasted the read. */
  private boolean lookFrom(SimulatedNode node) {
    Optional<Reading> seen = read(node, dice.oneIn(3)).filter(unused -> !cluster.driver.isLost());
    seen.ifPresent(expected::check);
    return seen.isPresent();
  }

  /** Gives nothing if the node is lost first. */
  private Optional<Reading> read(SimulatedNode node, boolean copies) {
    Reading[] seen = new Reading[1];

    cluster.call(
        node,
        Activity.READ,
        () ->
            seen[0] =
                copies
                    ? Reading.of(node.simulation.snapshot(), scenario)
                    : node.simulation.read(view -> Reading.of(view, scenario)));
    return Optional.ofNullable(seen[0]).filter(unused -> !node.isLost());
  }

  /** By its read, the next driver knows the tick at which its input is to go in. */
  private void changeDriver() {
    boolean mayChange = awaitCommands() && isAcknowledged();
    SimulatedNode next = dice.among(cluster.ready());
    if (mayChange && lookFrom(next) && next.isReady()) {
      expected.markDurable();
      cluster.driver = next;
    }
  }

  private void save() {
    boolean hasAllInput = isAcknowledged();
    if (hasSaves && cluster.call(cluster.driver, Activity.SAVE, cluster.driver::save)) {
      isInputSaved |= hasAllInput;
    }
  }

  /** Says whether the driver has outlasted the wait. */
  private boolean awaitCommands() {
    cluster.activity = Activity.INPUT;
    machine.runUntil(
        () ->
            cluster.driver.isLost()
                || given.entrySet().stream()
                    .allMatch(
                        each ->
                            each.getKey() instanceof Input.Message || each.getValue().isDone()));
    return !cluster.driver.isLost();
  }

  private boolean isAcknowledged() {
    given.values().removeIf(Future::isDone);
    return given.isEmpty();
  }

  /** Finds out how much of what a lost driver did has lasted, and has another host go on. */
  private void replaceLostDriver() {
    while (cluster.driver.isLost()) {
      isOracleInDoubt = true;
      cluster.awaitLossesKnown();
      given.clear();
      // The one that has listened for longest can best tell two histories apart.
      SimulatedNode next =
          Collections.min(cluster.ready(), Comparator.comparing(SimulatedNode::firstEvent));
      SimulatedNode lost = cluster.driver;
      cluster.driver = next;
      // A world that the lost host had set running runs on.
      boolean hasSaved =
          cluster.call(next, Activity.RECOVERY, next.simulation::pause)
              && cluster.call(next, Activity.SAVE, next::save);
      Optional<Reading> seen = hasSaved ? read(next, true) : Optional.empty();
      if (seen.isPresent()) {
        note(
            expected.cutBackTo(
                seen.get(), () -> differenceInHosts(node -> node == next, SimulatedNode::isLost)),
            ClusterMishap.LOST_HOST_LOSES_INPUT);
        isOracleInDoubt = false;
        expected.check(seen.get());
        expected.markDurable();
        cluster
            .ready()
            .forEach(
                node ->
                    assertThat(node.simulation.tick())
                        .as("the tick that %s knew of, after the loss of %s", node, lost)
                        .isLessThanOrEqualTo(seen.get().tick()));
      }
    }
  }

  private void close() {
    Predicate<SimulatedNode> mayLose = cluster.mayLose;
    cluster.mayLose = mayLose.and(node -> node != cluster.driver);
    cluster.awaitFirstNodes();
    lookFrom(cluster.driver);
    // Only after a save is there one world to expect, whichever host is lost.
    if (dice.oneIn(4) && awaitCommands()) {
      save();
      cluster.mayLose = mayLose;
    }
    if (scenario.jobs().equals(Scenario.Jobs.ALL_DUE) && dice.oneIn(6)) {
      expected.checkHashes(cluster.model);
      note(true, ClusterMishap.HASHES_OF_ONE_JVM);
    }
    if (dice.oneIn(3)) {
      cluster.disturbWithin(dice.among(List.of(50, 300)));
    }
    expected.close();
    cluster.call(cluster.driver, Activity.CLOSE, cluster.driver.simulation::close);
    cluster.calmDown();
    closeAll();
    cluster.awaitEnd();
    assertThat(differenceInHosts(SimulatedNode::isReady, node -> true)).isEmpty();
    askedSaves.values().removeIf(SimulatedNode::isLost);
    askedSaves.forEach((save, node) -> assertThat(save).as("a save for %s", node).isCompleted());
    checkClosedWorld();
    checkStopHooks();
  }

  private void closeAll() {
    for (SimulatedNode node : cluster.nodes) {
      if (node.simulation != null && !node.isLost()) {
        cluster.call(node, Activity.CLOSE, node.simulation::close);
      }
    }
  }

  private void checkClosedWorld() {
    if (!cluster.ready().isEmpty()) {
      Simulation closed = dice.among(cluster.ready()).simulation;
      expected.check(closed.read(view -> Reading.of(view, scenario)));
    }
    if (hasSaves) {
      expected.check(openFolder());
    }
    for (SimulatedNode node : cluster.nodes) {
      note(node.hasHeardAnEventAgain(), ClusterMishap.EVENT_HEARD_AGAIN);
      note(node.isLost() && hasSaves && !isJournaled, ClusterMishap.LOSS_WITHOUT_A_JOURNAL);
    }
  }

  /** The folder must keep all that any host has had acknowledged. */
  private void killAll() {
    cluster.killAll();
    note(true, ClusterMishap.ALL_NODES_KILLED);
    expected.cutBackTo(openFolder(), () -> differenceInHosts(node -> false, node -> true));
    cluster.awaitEnd();
  }

  private void loseWithoutSaves() {
    cluster.calmDown();
    cluster.lose(dice.among(cluster.ready()));
    for (SimulatedNode node : cluster.ready()) {
      cluster.call(
          node,
          Activity.RECOVERY,
          () -> {
            Throwable failure = catchThrowable(ClusterNode.of(node.simulation)::awaitEnd);
            if (!node.isLost()) {
              assertThat(failure).hasMessageContainingAll("lost", "with no saves");
              note(true, ClusterMishap.LOSS_WITHOUT_SAVES);
            }
          });
    }
    cluster.awaitEnd();
    checkStopHooks();
  }

  /** As a JVM of its own would, perhaps after a power cut. */
  private Reading openFolder() {
    Volume volume = cluster.disk.after(cluster.disk.calls());
    try (Saves saves = Saves.in(new Disk(dice.oneIn(2) ? volume : volume.lost()).store(), 1)) {
      return Reading.of(saves.loadNewest(cluster.model).orElseThrow(), scenario);
    }
  }

  /**
   * How the events or the outcomes that the hosts have had differ from the oracle's, if they do.
   *
   * @param hasAllEvents the nodes that must have heard the last event by now
   * @param hasAllOutcomes the nodes whose outcomes are to be compared
   */
  private Optional<String> differenceInHosts(
      Predicate<SimulatedNode> hasAllEvents, Predicate<SimulatedNode> hasAllOutcomes) {
    return cluster.nodes.stream()
        .flatMap(
            node ->
                Stream.of(
                    // Without the journal, a lost host may have heard of ticks that none other has.
                    isJournaled || !node.isLost()
                        ? node.differenceInEvents(expected.events(), hasAllEvents.test(node))
                        : Optional.<String>empty(),
                    hasAllOutcomes.test(node)
                        ? node.differenceInOutcomes(expected.world().host.outcomes)
                        : Optional.<String>empty()))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** A dimension in quarantine runs no stop hooks. */
  private void checkStopHooks() {
    for (SimulatedNode node : cluster.nodes) {
      assertThat(node.unansweredStarts.keySet())
          .as("the dimensions that started on %s, and did not stop", node)
          .isSubsetOf(expected.everQuarantined);
    }
  }

  private void note(boolean happened, ClusterMishap mishap) {
    if (happened) {
      mishaps.add(mishap);
    }
  }
}
