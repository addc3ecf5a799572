package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import dev.orrery.testing.TestWorlds;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private final List<String> notices = new ArrayList<>();
  private final LocalSimulation world = worlds.start(new Server(0).model());

  @BeforeEach
  void joinOnePlayer() {
    run("gamerule doMobSpawning false", "join p-1");
    world.listen(Notice.class, event -> notices.add(event.value().text()));
  }

  private void run(String... lines) {
    for (String line : lines) {
      world.execute(new ConsoleLine(line));
    }
  }

  private void wall(String... boxes) {
    for (String box : boxes) {
      run("wall add overworld " + box);
    }
  }

  private Entity player() {
    return world.snapshot().dimension(Server.OVERWORLD).all(Players.PLAYER).iterator().next();
  }

  private void setOff(double x, double z) {
    world.send(player().id(), new Players.Walk(new Point(x, z)));
    world.step();
  }

  /** Gives where the player stops, and fails if it sets foot in a wall. */
  private Point finishWalk() {
    long deadline = world.tick() + 2000;
    while (player().get(Players.GOAL) != null) {
      world.step();
      assertThat(world.tick()).isLessThan(deadline);
      assertThat(Walls.isAt(world.snapshot().dimension(Server.OVERWORLD), Point.of(player())))
          .as("in a wall at %s", Point.of(player()))
          .isFalse();
    }
    return Point.of(player());
  }

  private Point walk(double x, double z) {
    setOff(x, z);
    return finishWalk();
  }

  @Test
  void clearWayNeedsNoSearch() {
    setOff(3, 20);

    assertThat(world.snapshot().pendingJobs()).isZero();
    assertThat(finishWalk()).isEqualTo(new Point(3, 20));
    assertThat(notices).isEmpty();
  }

  @Test
  void playerWaitsForItsRouteAndGoesRoundTheNearerEndOfAWall() {
    wall("3 -1 3 9");
    setOff(6.25, 0);
    world.step(Routes.SEARCH_TICKS - 1);
    assertThat(Point.of(player())).isEqualTo(new Point(0, 0));

    world.step();
    assertThat(player().get(Routes.ROUTE).steps())
        .extracting(Point::toString)
        .containsExactly("1 -1", "2 -2", "3 -2", "4 -2", "5 -1", "6.25 0");
    assertThat(finishWalk()).isEqualTo(new Point(6.25, 0));
    assertThat(notices).containsExactly("p-1 found a way to 6.25 0 in 6 steps");
  }

  @Test
  void mapShowsTheRoute() {
    wall("3 -1 3 9");
    setOff(6, 0);
    world.step(Routes.SEARCH_TICKS);

    assertThat(Chart.around(world.snapshot(), "p-1"))
        .contains(
            """
              ............#################............
              .........................................
              ......................***................
              .....................*.#.*...............
              ..........O.........@..#..X...O..........
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "wall add overworld 5 5 5 5",
        "wall add overworld 3 3 7 7; wall remove overworld 4 4 6 6",
        "wall add overworld 4 4 6 4; wall add overworld 4 6 5 6; wall add overworld 4 5 4 5;"
            + " wall add overworld 6 5 6 5",
        "worldborder set 20; wall add overworld -10 2 10 2"
      })
  void goalInAWallOrShutOffEvenByACornerOrTheBorderHasNoWay(String lines) {
    run(lines.split("; "));

    assertThat(walk(5, 5)).isEqualTo(new Point(0, 0));
    assertThat(notices).containsExactly("p-1 found no way to 5 5");
  }

  @Test
  void wallThatIsBuiltAcrossARouteStartsAnotherSearch() {
    wall("3 -1 3 9");
    setOff(6, 0);
    world.step(Routes.SEARCH_TICKS);
    wall("3 -3 3 -2");

    assertThat(finishWalk()).isEqualTo(new Point(6, 0));
    assertThat(notices).hasSize(2);
  }

  @Test
  void longWalkTakesSeveralSearchesAndEndsAtAWallThatIsTooThick() {
    run("worldborder set 1000");
    wall("-3 20 3 21", "-3 60 3 70", "-3 120 3 120", "-99 160 99 300");

    assertThat(walk(0, 150)).isEqualTo(new Point(0, 150));
    assertThat(notices).hasSizeGreaterThan(1).allMatch(notice -> notice.contains("found a way"));
    assertThat(walk(0, 400)).isEqualTo(new Point(0, 150));
    assertThat(notices).endsWith("p-1 found no way to 0 400");
  }

  @Test
  void routeToAnEarlierGoalIsIgnored() {
    setOff(0, -8);

    assertThat(walk(0, 8)).isEqualTo(new Point(0, 8));
    assertThat(notices).isEmpty();
  }

  @Test
  void playerWhoWasAwayWhenItsRouteCameStillArrives() {
    setOff(0, -8);
    run("leave p-1");
    world.step(2 * Routes.SEARCH_TICKS);
    run("join p-1");

    assertThat(finishWalk()).isEqualTo(new Point(0, -8));
  }

  @Test
  void playerWalksOutOfAWallThatIsBuiltOnIt() {
    wall("-2 -2 2 2");
    setOff(0, 5);
    world.step(20);

    assertThat(Point.of(player())).isEqualTo(new Point(0, 5));
  }

  @Test
  void wallsKeepMobsOut() {
    wall("-4 -4 4 4");
    run("wall remove overworld -2 -2 2 2", "gamerule doMobSpawning true", "time set night");
    world.step(2000);

    assertThat(world.snapshot().dimension(Server.OVERWORLD).all(Mobs.MOB))
        .filteredOn(mob -> mob.get(Mobs.TARGET) != null)
        .filteredOn(mob -> Point.of(mob).distanceTo(new Point(0, 0)) < 7)
        .hasSizeGreaterThan(2);
  }
}
