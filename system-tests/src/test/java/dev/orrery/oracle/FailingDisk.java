package dev.orrery.oracle;

import dev.orrery.disk.Disk;
import dev.orrery.machine.Machine;
import dev.orrery.runtime.internal.thread.Threads.Use;
import java.util.ArrayList;
import java.util.List;

/** Aims the faults of a cluster's disk at one node's saves, or at its journal. */
final class FailingDisk {
  /** The call that publishes a save. */
  static final String LINK_OF_A_MANIFEST = "link .*json";

  static final String ANY_CALL = ".*";

  private final Machine machine = Machine.current();
  private final Disk disk;
  private final List<Plan> plans = new ArrayList<>();

  private static final class Plan {
    SimulatedNode node;
    Use use;
    Disk.Fault how;
    String firstCall;
    int callsLeft;
    boolean isCounting;
  }

  FailingDisk(Disk disk) {
    this.disk = disk;
    disk.onEachCall(this::decide);
  }

  /** Of a node's calls for that use, fails the one that comes so many after the first to match. */
  void fail(SimulatedNode node, Use use, Disk.Fault how, String firstCall, int callsLater) {
    Plan plan = new Plan();
    plan.node = node;
    plan.use = use;
    plan.how = how;
    plan.firstCall = firstCall;
    plan.callsLeft = callsLater;
    plans.add(plan);
  }

  void heal() {
    plans.clear();
  }

  void healAllBut(SimulatedNode node) {
    plans.removeIf(plan -> plan.node != node);
  }

  private void decide(String call) {
    disk.heal();
    for (Plan plan : List.copyOf(plans)) {
      if (machine.running() == plan.node.member.process && machine.runningUse() == plan.use) {
        plan.isCounting |= call.matches(plan.firstCall);
        if (plan.isCounting && plan.callsLeft-- <= 0) {
          disk.fail(plan.how, 0);
          if (plan.how != Disk.Fault.FOR_GOOD) {
            plans.remove(plan);
          }
        }
      }
    }
  }
}
