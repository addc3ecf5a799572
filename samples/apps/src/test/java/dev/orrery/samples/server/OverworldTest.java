package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.LocalSimulation;
import dev.orrery.WorldView;
import dev.orrery.testing.TestWorlds;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What zones, sleep and generated land mean for the game. */
class OverworldTest {
  private static final Box FAR = Box.at(-5120, -5120, 128, 128);

  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private final LocalSimulation world = worlds.start(new Server(0).model());

  @BeforeEach
  void joinOnePlayer() {
    run("gamerule doWeatherCycle false", "worldborder set 60000000", "join p-1");
  }

  private void run(String... lines) {
    for (String line : lines) {
      world.execute(new ConsoleLine(line));
    }
  }

  private DimensionView overworld() {
    return world.snapshot().dimension(Server.OVERWORLD);
  }

  private long cells(Box box, byte sort) {
    return overworld().layer(Walls.LAYER).count(box, sort);
  }

  private void stepUntil(Predicate<WorldView> condition) {
    long deadline = world.tick() + 5000;
    world.runUntil(view -> condition.test(view) || view.tick() == deadline);
    assertThat(world.tick()).isLessThan(deadline);
  }

  private static boolean isHunted(WorldView view) {
    return view.dimension(Server.OVERWORLD).all(Mobs.MOB).stream()
        .anyMatch(mob -> mob.get(Mobs.TARGET) != null);
  }

  private static byte[] farLand(LocalSimulation world) {
    world.execute(new ConsoleLine("tp p-1 overworld -5000 -5000"));
    return world.snapshot().dimension(Server.OVERWORLD).layer(Walls.LAYER).read(FAR).toBytes();
  }

  private LocalSimulation another(long seed) {
    LocalSimulation other = worlds.start(new Server(3).model(), seed);
    other.execute(new ConsoleLine("join p-1"));
    other.step(20);
    return other;
  }

  private Point aRuin() {
    byte[] land = farLand(world);
    int cell = 0;
    while (land[cell] != Walls.RUIN) {
      cell++;
    }
    int row = cell / 128;
    return new Point(FAR.minX() + cell % 128, FAR.minY() + row);
  }

  @Test
  void ruinsDependOnTheSeedAloneAndLeaveHomeOpen() {
    long seed = world.snapshot().seed();

    assertThat(farLand(world))
        .contains(Walls.RUIN)
        .isEqualTo(farLand(another(seed)))
        .isNotEqualTo(farLand(another(seed + 1)));
    assertThat(cells(Box.at(-32, -32, 64, 64), Walls.RUIN)).isZero();
    assertThat(cells(Box.at(-64, -64, 128, 128), Walls.RUIN)).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"portal add overworld end ", "setworldspawn overworld "})
  void portalOrSpawnPointClearsRuinsAndKeepsWalls(String line) {
    Point ruin = aRuin();
    Point beside = new Point(ruin.x() + 1, ruin.z());
    run("wall add overworld " + beside + " " + beside, line + ruin);

    Box around = Box.at(ruin.cellX() - 2, ruin.cellZ() - 2, 5, 5);
    assertThat(cells(around, Walls.RUIN)).isZero();
    assertThat(cells(around, Walls.BUILT)).isOne();
  }

  @Test
  void largestBoxesInNewLandAreNotGeneratedOver() {
    run("wall add overworld -30000000 -30000000 -29998977 -29998977");
    run("wall remove overworld 30000000 30000000 29998977 29998977");
    for (String place : List.of("-29999500 -29999500", "29999500 29999500")) {
      run("tp p-1 overworld " + place);
      world.step();
    }

    assertThat(cells(Box.at(-30_000_000, -30_000_000, 1024, 1024), Walls.BUILT)).isEqualTo(1 << 20);
    assertThat(cells(Box.at(29_998_977, 29_998_977, 1024, 1024), Walls.OPEN)).isEqualTo(1 << 20);
  }

  @Test
  void mobSleepsThroughTheSunWhileItsTargetIsFarAway() {
    run("time set night");
    stepUntil(OverworldTest::isHunted);
    run("gamerule doMobSpawning false", "tp p-1 overworld -30000000 30000000", "time set day");
    List<Point> before = overworld().all(Mobs.MOB).stream().map(Point::of).toList();
    world.step(200);
    assertThat(overworld().all(Mobs.MOB)).map(Point::of).isEqualTo(before);

    run("tp p-1 overworld 0 0");
    world.step(200);
    assertThat(overworld().count(Mobs.MOB)).isZero();
  }

  @Test
  void mobGivesUpATargetThatHasJumpedOutOfReach() {
    run("time set night");
    stepUntil(OverworldTest::isHunted);
    run("join p-2", "tp p-1 overworld 9000 -9000");
    world.step();

    assertThat(overworld().all(Mobs.MOB))
        .map(mob -> mob.get(Mobs.TARGET))
        .isNotEmpty()
        .allMatch(target -> target == null || target.get(Players.NAME).equals("p-2"));
  }

  @Test
  void sleepingMobsDoNotUseUpTheCap() {
    run("time set night", "gamerule mobCap 1");
    stepUntil(view -> view.count(Mobs.MOB) == 1);
    run("tp p-1 overworld -9000 9000");

    stepUntil(view -> view.count(Mobs.MOB) == 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamerule mobDamage 1000", "worldborder set 10"})
  void playerWhoDiesFarAwayDiesOnceAndStartsAgainAtTheSpawnPoint(String danger) {
    run("time set night", "tp p-1 overworld -70000 -70000", danger);
    stepUntil(view -> view.scores(Tallies.DEATHS).get("p-1") > 0);

    assertThat(world.snapshot().scores(Tallies.DEATHS).get("p-1")).isOne();
    assertThat(Status.players(world.snapshot())).endsWith("in overworld at 0 0, health 20");
  }

  @Test
  void walkerCrossesZonesAndGoesRoundRuinsToAPortal() {
    run("gamerule doMobSpawning false", "portal add overworld nether -300 -200");
    world.send(Sessions.idOf(world.snapshot(), "p-1"), new Players.Walk(new Point(-300, -200)));

    stepUntil(view -> view.dimension("nether").count(Players.PLAYER) == 1);
  }
}
