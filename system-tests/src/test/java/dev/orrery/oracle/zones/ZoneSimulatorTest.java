package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.Dice;
import dev.orrery.oracle.ScriptedCluster;
import dev.orrery.runtime.Simulation;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the zone oracle's models in the simulator. {@code -Dzones.simulator-seeds} and {@code
 * -Dzones.cluster-seeds} take {@code FIRST-LAST}, or one number.
 */
class ZoneSimulatorTest {
  private static final String SEEDS = "zones.simulator-seeds";
  private static final String CLUSTER_SEEDS = "zones.cluster-seeds";
  private static final int DEFAULT_SEEDS = 24;
  private static final int DEFAULT_CLUSTER_SEEDS = 8;

  @TempDir Path temp;

  private final Set<Use> uses = EnumSet.noneOf(Use.class);
  private final Set<ZoneVoyage.Trouble> troubles = EnumSet.noneOf(ZoneVoyage.Trouble.class);
  private final Set<Integer> lostNodes = new HashSet<>();

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS) // The batch can be made as long as one likes.
  void noOrderOfWorkNoFaultAndNoCrashChangesAZonedWorld() {
    long[] seeds = Guide.seeds(SEEDS, DEFAULT_SEEDS);
    Rig.start(
            rig ->
                LongStream.of(seeds).forEach(seed -> Guide.run(SEEDS, seed, () -> sail(rig, seed))))
        .join();
    if (seeds.length >= DEFAULT_SEEDS) {
      assertThat(troubles).contains(ZoneVoyage.Trouble.values());
      assertThat(uses).contains(Use.values());
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void norDoesTheLossOfANode() {
    long[] seeds = Guide.seeds(CLUSTER_SEEDS, DEFAULT_CLUSTER_SEEDS);
    Rig.start(
            rig -> {
              for (long seed : seeds) {
                Guide.run(
                    CLUSTER_SEEDS,
                    seed,
                    () -> rig.onMachine(seed, machine -> loseANode(rig, machine, seed)));
              }
            })
        .join();
    if (seeds.length >= DEFAULT_CLUSTER_SEEDS) {
      assertThat(lostNodes).contains(0, 1);
      assertThat(uses).contains(Use.GENERATED_FOR_A_KEEPER, Use.ENTITY_SLEEPS, Use.COMMAND_KEPT);
    }
  }

  private void sail(Rig rig, long seed) {
    ZoneVoyage voyage =
        new ZoneVoyage(new Itinerary(seed, uses), temp.resolve("swap " + seed), troubles);
    rig.onMachine(seed, voyage.settings, voyage::run);
  }

  /** The leader, or the other node with zones, is lost at any turn. The host is on the third. */
  private void loseANode(Rig rig, Machine machine, long seed) {
    Dice dice = new Dice(seed, 5);
    Guide guide = new Guide(new Itinerary(seed, uses));
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig,
            guide.model,
            3,
            Guide.settings(2)
                .set("orrery.paging.memory", "80KiB")
                .set(
                    "orrery.cluster.placement",
                    dice.oneIn(2) ? "east=n0,west=n1" : "east=n1,west=n0"));
    Simulation world = cluster.simulationOn(2);
    int victim = (int) (seed % 2);
    int lossAt = dice.below(guide.itinerary.moves.size() - 1);
    AtomicBoolean isLost = new AtomicBoolean();
    while (guide.hasMoves()) {
      if (guide.place == lossAt) {
        machine.afterTurns(
            dice.below(200),
            () -> {
              cluster.lose(victim, dice.among(List.of(SimulatedNetwork.Loss.values())));
              isLost.set(true);
            });
      } else if (guide.place == lossAt + 1) {
        // So that some move always follows the loss.
        machine.runUntil(isLost::get);
      }
      guide.move(world);
      guide.look(world, true);
    }
    lostNodes.add(victim);
    cluster.awaitLossesKnown();
    cluster.closeFrom(2);
    guide.checkOutcomes();
  }
}
