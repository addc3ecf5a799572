package dev.orrery.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Model;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.disk.Disk;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.ClusterMishap.Activity;
import dev.orrery.oracle.ClusterMishap.Change;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The nodes of one seed, which join, leave, stall and are lost as the dice say. One whose host is
 * ready always stays.
 */
final class SimulatedCluster {
  private static final Logger LOG = LoggerFactory.getLogger(SimulatedCluster.class);
  private static final int MAX_NODES = 4;

  final Disk disk = new Disk();
  final FailingDisk faults = new FailingDisk(disk);
  final Model model;

  /** All that there have been, oldest first. */
  final List<SimulatedNode> nodes = new ArrayList<>();

  /** The node whose host gives the input, and makes the ticks. It never leaves. */
  SimulatedNode driver;

  /** What the driver waits for. */
  Activity activity = Activity.START;

  /** The nodes whose loss the checks can follow for now. */
  Predicate<SimulatedNode> mayLose = node -> true;

  private final Machine machine;
  private final ActorSystem<?> system;
  private final SimulatedNetwork network;
  private final Dice dice;
  private final Scenario scenario;
  private final Settings settings;
  private final NodeFingerprint fingerprint;
  private final Supplier<SimulatedNode.Position> nextEvent;
  private final Set<Object> mishaps;
  private final Map<SimulatedNode, Future<?>> comingOrGoing = new LinkedHashMap<>();
  private boolean isRecovering;
  private boolean isCalm;
  private int departures;

  /** With a store in the settings, each node gets the cluster's disk in its place. */
  SimulatedCluster(
      Rig rig,
      Program program,
      Settings settings,
      Supplier<SimulatedNode.Position> nextEvent,
      Set<Object> mishaps) {
    this.settings = settings;
    this.nextEvent = nextEvent;
    this.mishaps = mishaps;
    machine = Machine.current();
    system = Adapter.toTyped(rig.system());
    network = new SimulatedNetwork(machine, mishaps::add);
    scenario = program.scenario();
    dice = new Dice(scenario.seed(), -4);
    model = RealModel.watched(program, name -> countStarts(name, 1), name -> countStarts(name, -1));
    ClusterSettings own = new ClusterSettings(settings);
    fingerprint = new NodeFingerprint((ModelDef) model, null, own);
    // A save makes hundreds of calls here, and each change of thread is slow.
    disk.beforeEachCall(
        () -> {
          if (dice.oneIn(3)) {
            Machine.dawdle();
          }
        });
    for (int i = 0; i < own.nodes; i++) {
      join();
    }
  }

  List<SimulatedNode> ready() {
    return nodes.stream().filter(SimulatedNode::isReady).toList();
  }

  /** Has a node's host make a call, and says whether that ended before the node was lost. */
  boolean call(SimulatedNode node, Activity sort, Runnable call) {
    boolean wasKnown = network.areLossesKnown();
    LOG.info("the host of {} begins {}", node, sort);
    activity = sort;
    Future<?> done = node.run(call);
    machine.runUntil(() -> done.isDone() || node.isLost());
    isRecovering &= !wasKnown || !network.areLossesKnown();
    return !node.isLost();
  }

  /** Waits until no term that has a lost node can take another call. */
  void awaitLossesKnown() {
    machine.runUntil(network::areLossesKnown);
  }

  /** Two nodes that have yet to start would begin a run of their own once the others had closed. */
  void awaitFirstNodes() {
    BooleanSupplier haveStarted =
        () -> present().stream().filter(node -> node.host == null).count() < 2;

    if (!haveStarted.getAsBoolean()) {
      machine.runUntil(haveStarted);
    }
  }

  /**
   * Has the disk fail for the saves of one node, and perhaps for its journal. A term that cannot
   * make its first save ends the run, so it does so only between a save and the next change of
   * term.
   *
   * @return whether no such change was under way
   */
  boolean breakDisk(boolean withJournal) {
    int before = departures;
    boolean isSteady =
        network.areLossesKnown() && present().stream().noneMatch(node -> node.isLeaving);
    if (!isSteady || !call(driver, Activity.SAVE, driver::save) || departures != before) {
      return false;
    }
    SimulatedNode node = leaderOrAnother();
    LOG.info("the disk fails for {}", node);
    List<Disk.Fault> ways = List.of(Disk.Fault.values());
    if (dice.oneIn(2)) {
      faults.fail(node, Use.SAVES, dice.among(ways), FailingDisk.LINK_OF_A_MANIFEST, dice.below(4));
    } else {
      faults.fail(node, Use.SAVES, dice.among(ways), FailingDisk.ANY_CALL, dice.below(80));
    }
    if (withJournal) {
      faults.fail(node, Use.JOURNAL, dice.among(ways), FailingDisk.ANY_CALL, dice.below(25));
    }
    return true;
  }

  /** Has something happen to a node within that many turns, and perhaps more soon after. */
  void disturbWithin(int turns) {
    machine.afterTurns(dice.below(turns), this::disturb);
  }

  /** Has the leader lost now, or now and then another node, and says whether it could be. */
  boolean loseOne() {
    SimulatedNode node = leaderOrAnother();
    if (mayLose.test(node) && staysWithout(node)) {
      lose(node);
    }
    return node.isLost();
  }

  private SimulatedNode leaderOrAnother() {
    List<SimulatedNode> present = present();
    return present.stream()
        .filter(each -> each.member.leads())
        .findFirst()
        .filter(leader -> !dice.oneIn(4))
        .orElseGet(() -> dice.among(present));
  }

  /** Disturbs no more, and waits for the nodes that are joining or leaving. */
  void calmDown() {
    isCalm = true;
    machine.runUntil(() -> nodes.stream().noneMatch(this::isComingOrGoing));
  }

  void lose(SimulatedNode node) {
    SimulatedNetwork.Loss how = dice.among(List.of(SimulatedNetwork.Loss.values()));
    mishaps.add(how);
    mishaps.add(node.member.leads() ? ClusterMishap.LEADER_LOST : ClusterMishap.FOLLOWER_LOST);
    note(Change.LOSS);
    isRecovering = true;
    departures++;
    faults.heal();
    LOG.info("{} is {} during {}", node, how, activity);
    node.member.lose(how);
  }

  /** Kills all nodes in the same turn. */
  void killAll() {
    isCalm = true;
    nodes.forEach(node -> node.member.lose(SimulatedNetwork.Loss.KILLED));
  }

  /** Lets the lost nodes run again, as after a long pause, and waits until every node has ended. */
  void awaitEnd() {
    nodes.stream().filter(SimulatedNode::isLost).forEach(node -> node.member.resume());
    machine.runUntil(() -> nodes.stream().allMatch(node -> node.node.whenDown().isDone()));
    machine.rest(Integer.MAX_VALUE);
  }

  private void disturb() {
    if (isCalm) {
      return;
    }
    List<SimulatedNode> present = present();
    if (present.isEmpty()) {
      return;
    }
    SimulatedNode node = dice.oneIn(3) ? present.get(0) : dice.among(present);
    boolean anotherStays = staysWithout(node);
    boolean isFirstLossOfStart = nodes.stream().allMatch(each -> !each.isLost() && !each.isReady());
    int choice = dice.below(8);
    if (choice < 4 && mayLose.test(node) && (anotherStays || isFirstLossOfStart)) {
      lose(node);
      if (!anotherStays) {
        // The world may not have started, and then waits for as many nodes as before.
        join();
      }
    } else if (choice < 6 && node.isReady() && anotherStays && node != driver) {
      leave(node);
    } else if (choice < 7
        && present.size() < MAX_NODES
        && (activity == Activity.START || present.stream().allMatch(each -> each.host != null))) {
      note(Change.JOIN);
      join();
    } else {
      mishaps.add(ClusterMishap.NODE_STALLED);
      node.member.stall();
    }
    if (dice.oneIn(3)) {
      disturbWithin(dice.among(List.of(30, 300)));
    }
  }

  private List<SimulatedNode> present() {
    return nodes.stream().filter(node -> !node.isLost() && !node.node.whenDown().isDone()).toList();
  }

  /** Whether another host that is ready would be left. */
  private boolean staysWithout(SimulatedNode node) {
    return ready().stream().anyMatch(other -> other != node);
  }

  /** Starts one more node, and does not wait for it. */
  void join() {
    SimulatedNetwork.Member member = network.newMember();
    Settings own =
        settings.saves().store().isEmpty()
            ? settings
            : settings.toBuilder().saveStore(disk.mount()).build();
    SimulatedNode node = new SimulatedNode(member, model, own, fingerprint, system);
    nodes.add(node);
    boolean isLate = activity != Activity.START;
    node.node.join();
    comingOrGoing.put(node, node.run(() -> start(node, isLate)));
  }

  private void start(SimulatedNode node, boolean isLate) {
    try {
      node.start(scenario, nextEvent);
      if (isLate) {
        mishaps.add(ClusterMishap.NODE_JOINED);
      }
    } catch (IllegalStateException e) {
      if (activity != Activity.CLOSE) {
        throw e;
      }
      assertThat(e).hasMessageContaining("closed");
    }
  }

  /** Has a node ask to leave, and does not wait for it. */
  void leave(SimulatedNode node) {
    note(Change.LEAVE);
    LOG.info("{} asks to leave during {}", node, activity);
    node.isLeaving = true;
    departures++;
    faults.healAllBut(node);
    ClusterMishap sort =
        node.member.leads() ? ClusterMishap.LEADER_LEFT : ClusterMishap.FOLLOWER_LEFT;
    comingOrGoing.put(
        node,
        node.run(
            () -> {
              ClusterNode.of(node.simulation).leave();
              mishaps.add(sort);
            }));
  }

  private boolean isComingOrGoing(SimulatedNode node) {
    return !node.isLost() && !comingOrGoing.get(node).isDone();
  }

  private void note(Change change) {
    mishaps.add(new ClusterMishap.During(change, isRecovering ? Activity.RECOVERY : activity));
  }

  private void countStarts(String dimension, int change) {
    for (SimulatedNode node : nodes) {
      if (node.member.process == machine.running()) {
        // A stop hook may also follow a start hook that threw.
        node.unansweredStarts.compute(
            dimension,
            (name, before) -> {
              int count = (before == null ? 0 : before) + change;
              return count > 0 ? count : null;
            });
      }
    }
  }
}
