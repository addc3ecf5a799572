package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.EndCause;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.LongField;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.RefField;
import dev.orrery.Residents;
import dev.orrery.Scores;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.machine.Machine;
import dev.orrery.machine.Rig;
import dev.orrery.machine.SimulatedNetwork;
import dev.orrery.oracle.ScriptedCluster;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/**
 * Each entity that a zone removes has its end hook once, with the cells that the zone last wrote.
 */
class ZoneEndsTest {
  private static final int SIDE = 64;
  private static final int TICKS = 10;
  private static final GridSpace GRID = Space.grid("grid", SIDE, SIDE).wrapping();
  private static final IntField AGE = Field.ofInt("age");
  private static final IntField LAST_X = Field.ofInt("lastX", -1);
  private static final RefField HEIR = Field.ofRef("heir");
  private static final LongField LOG = Field.ofLong("log");
  private static final Kind MOB = Kind.of("mob", GRID, AGE, LAST_X, HEIR);
  private static final Kind BONES = Kind.of("bones", GRID, AGE);

  private static Model model(Runnable onZone) {
    return Model.builder()
        .kinds(MOB, BONES)
        .objectives("mobs")
        .onEntityEnd(MOB, ZoneEndsTest::bury)
        .dimension(
            "land",
            d ->
                d.zones(GRID, 8, 2)
                    .variables(LOG)
                    .onCreate(ZoneEndsTest::create)
                    .onTick(
                        dim -> {
                          onZone.run();
                          takeTurns(dim);
                        }))
        .build();
  }

  private static void create(Dimension dim) {
    for (int i = 0; i < 400; i++) {
      GRID.moveTo(spawn(dim), GRID.randomCell(dim, dim.random("places")));
    }
  }

  private static Entity spawn(Dimension dim) {
    dim.scores("mobs").add("spawned", 1);
    return dim.spawn(MOB);
  }

  /**
   * Nobody dies in two ticks out of three, so that the dimension spans nodes as the third starts.
   */
  private static void takeTurns(Dimension dim) {
    RandomStream random = dim.random("turns");
    for (Entity mob : dim.all(MOB)) {
      GRID.moveBy(mob, random.nextInt(-1, 2), random.nextInt(-1, 2));
      mob.add(AGE, 1);
      if (dim.tick() % 3 == 0 && random.chance(0.1)) {
        Entity heir = spawn(dim);
        GRID.moveTo(heir, GRID.cellOf(mob));
        mob.set(HEIR, heir);
        mob.set(LAST_X, mob.get(GRID.x()));
        mob.remove();
      }
    }
  }

  private static void bury(Dimension dim, Entity mob, EndCause cause) {
    dim.scores("mobs").add("ended", 1);
    long log = Land.mix(dim.variables().get(LOG), mob.id().value() + mob.get(AGE));
    dim.variables().set(LOG, log);
    GRID.moveTo(dim.spawn(BONES), GRID.cellOf(mob));
    Entity heir = mob.get(HEIR);
    if (heir != null) {
      assertThat(mob.get(LAST_X)).isEqualTo(mob.get(GRID.x()));
      heir.set(AGE, mob.get(AGE));
      if (log % 4 == 0) {
        heir.remove();
      }
    }
  }

  private static List<String> play(Stepper world) {
    world.step(TICKS - world.tick());
    Snapshot before = world.snapshot();
    Scores early = before.scores("mobs");
    assertThat(early.get("ended"))
        .isGreaterThan(50)
        .isEqualTo(early.get("spawned") - before.count(MOB))
        .isEqualTo(before.count(BONES));
    world.execute(Commands.removeDimension("land", Residents.discard()));
    Snapshot after = world.snapshot();
    assertThat(after.scores("mobs").get("ended")).isEqualTo(early.get("spawned"));
    return List.of(before.stateHash(), after.stateHash());
  }

  private static List<String> playAlone() {
    try (LocalSimulation alone = LocalSimulation.start(model(() -> {}), 1)) {
      return play(alone);
    }
  }

  @Test
  void anyNumberOfThreadsGivesOneResult() {
    List<String> expected = playAlone();
    for (int threads : List.of(1, 2, 8)) {
      Settings settings = Settings.builder().seed(1).threads(threads).build();
      try (Simulation world = Simulation.start(model(() -> {}), settings)) {
        assertThat(play(world)).isEqualTo(expected);
      }
    }
  }

  @Test
  void spanningNodesAndReplayingAfterALossGiveThatResultToo() {
    List<String> expected = playAlone();
    Rig.start(
            rig -> {
              for (int i = 0; i < 3; i++) {
                int seed = i;
                rig.onMachine(
                    seed, machine -> assertThat(span(rig, machine, seed)).isEqualTo(expected));
              }
            })
        .join();
  }

  private static List<String> span(Rig rig, Machine machine, int seed) {
    machine.dimensionsMayWait = true;
    AtomicInteger helped = new AtomicInteger();
    Model model =
        model(() -> helped.addAndGet(machine.runningUse() == Threads.Use.CLUSTER ? 1 : 0));
    ScriptedCluster cluster =
        new ScriptedCluster(
            rig, model, 3, Guide.settings(1).set("orrery.cluster.span-above", "always"));
    Stepper world = cluster.simulationOn(2);
    world.step(TICKS - 3);
    if (seed > 0) {
      cluster.lose(seed - 1, SimulatedNetwork.Loss.KILLED);
      cluster.awaitLossesKnown();
    }
    List<String> hashes = play(world);
    assertThat(helped).hasPositiveValue();
    cluster.closeFrom(2);
    return hashes;
  }
}
