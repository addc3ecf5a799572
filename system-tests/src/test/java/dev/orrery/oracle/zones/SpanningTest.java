package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Commands;
import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.Query;
import dev.orrery.Stepper;
import dev.orrery.WorldView;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.Dice;
import dev.orrery.oracle.ScriptedCluster;
import dev.orrery.runtime.Simulation;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Has dimensions span the nodes of a simulated cluster, and holds them to the same model on one
 * thread. {@code -Dzones.spanning-seeds} takes {@code FIRST-LAST}, or one number.
 */
class SpanningTest {
  private static final String SEEDS = "zones.spanning-seeds";
  private static final int TICKS = 12;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The batch can be made as long as one likes.
  void spanningNodesChangesNoResultEvenAsNodesGo() {
    Rig.start(
            rig -> {
              for (long seed : Guide.seeds(SEEDS, 18)) {
                SpanningModel model = new SpanningModel(seed);
                try {
                  rig.onMachine(seed, machine -> run(rig, machine, model, seed));
                } catch (AssertionError | RuntimeException e) {
                  throw new AssertionError(
                      "-D%s=%d fails, with %s".formatted(SEEDS, seed, model), e);
                }
              }
            })
        .join();
  }

  private static void run(Rig rig, Machine machine, SpanningModel model, long seed) {
    machine.dimensionsMayWait = true;
    Dice dice = new Dice(seed, 12);
    int nodes = 3 + dice.below(2);
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig, model.model, nodes, Guide.settings(1).set("orrery.cluster.span-above", "always"));
    Simulation world = cluster.simulationOn(nodes - 1);
    int victim = dice.below(nodes - 1);
    int goesAt = 2 + dice.below(TICKS - 4);
    AtomicBoolean isGone = new AtomicBoolean(seed % 3 == 0);
    SpanningModel twin = new SpanningModel(seed);
    try (LocalSimulation alone = LocalSimulation.start(twin.model, 1, FailurePolicy.QUARANTINE)) {
      for (int tick = 0; tick < TICKS; tick++) {
        if (tick == goesAt && seed % 3 == 1) {
          SimulatedNetwork.Loss how = dice.among(List.of(SimulatedNetwork.Loss.values()));
          machine.afterTurns(
              dice.below(600),
              () -> {
                cluster.lose(victim, how);
                isGone.set(true);
              });
        } else if (tick == goesAt && seed % 3 == 2) {
          ClusterNode.of(cluster.simulationOn(victim)).leave();
          isGone.set(true);
        } else if (tick == TICKS - 1) {
          machine.runUntil(isGone::get);
        }
        long key = dice.anyLong();
        assertThat(advance(world, key)).as("tick %d", tick + 1).isEqualTo(advance(alone, key));
      }
      assertThat(world.snapshot().stateHash()).isEqualTo(alone.snapshot().stateHash());
    }
    assertThat(model.helpedRuns).as("the zones that helpers ran").isPositive();
    if (model.isCalm() && seed % 3 != 1) {
      // A helper that goes wrong and throws would otherwise be covered for by the home.
      assertThat(model.runs).as("the runs of zones").isEqualTo(twin.runs);
    }
    cluster.awaitLossesKnown();
    cluster.closeFrom(nodes - 1);
  }

  /** Runs a tick, perhaps with some input, and gives what the host then reads. */
  private static Object advance(Stepper world, long key) {
    Dice dice = new Dice(key);
    String dimension = dice.among(SpanningModel.DIMENSIONS);
    int choice = dice.below(12);
    if (choice == 0) {
      assertThat(world.send(dimension, new SpanningModel.Note(key))).isNotNull();
    }
    world.step();
    if (choice == 1) {
      return world.execute(Commands.endQuarantine(dimension))
          + " "
          + world.execute(new SpanningModel.Stir(dimension, key));
    }
    if (choice > 5) {
      return world.read(view -> view.count(Query.EVERYTHING));
    }
    return choice < 4
        ? world.read(WorldView::stateHash)
        : world.read(view -> failureOf(view, dimension));
  }

  /** Only the model's own failures are expected, and their words do not depend on the node. */
  private static String failureOf(WorldView view, String dimension) {
    String failure = view.dimension(dimension).quarantineReason().orElse("planned");
    assertThat(failure).contains("planned");
    return failure;
  }
}
