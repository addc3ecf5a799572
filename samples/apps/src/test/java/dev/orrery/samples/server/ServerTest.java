package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Event;
import dev.orrery.LocalSimulation;
import dev.orrery.WorldView;
import dev.orrery.testing.Determinism;
import dev.orrery.testing.TestWorlds;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTest {
  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private final List<String> notices = new ArrayList<>();
  private final LocalSimulation world = worlds.start(new Server(0).model());

  @BeforeEach
  void joinOnePlayer() {
    run("gamerule doWeatherCycle false", "join p-1");
    world.listen(Notice.class, event -> notices.add(event.value().text()));
  }

  private String run(String... lines) {
    String reply = "";
    for (String line : lines) {
      reply = world.execute(new ConsoleLine(line));
    }
    return reply;
  }

  private void walk(double x, double z) {
    world.send(Sessions.idOf(world.snapshot(), "p-1"), new Players.Walk(new Point(x, z)));
    world.step(60);
  }

  private String players() {
    return Status.players(world.snapshot());
  }

  private void stepUntil(Predicate<WorldView> condition) {
    long deadline = world.tick() + 5000;
    world.runUntil(view -> condition.test(view) || view.tick() == deadline);
    assertThat(world.tick()).isLessThan(deadline);
  }

  @Test
  void givesOneResultOnAnyThreadCount() {
    Determinism.of(new Server(30).model()).assertOneResult(400);
  }

  @Test
  void botsKeepTheWorldAliveWithNoInput() {
    LocalSimulation alone = worlds.start(new Server(30).model());
    List<Record> trips = new ArrayList<>();
    alone.listen(Event.Teleported.class, event -> trips.add(event.value()));
    alone.listen(Event.Returned.class, event -> trips.add(event.value()));
    alone.step(1000);

    assertThat(trips)
        .hasAtLeastOneElementOfType(Event.Teleported.class)
        .hasAtLeastOneElementOfType(Event.Returned.class);
    assertThat(Server.results(alone.snapshot())).containsEntry("players", 30L);
    assertThat(Tallies.total(alone.snapshot(), Tallies.KILLS)).isPositive();
    assertThat(alone.snapshot().scores("uptime").get("seconds")).isEqualTo(50);
  }

  @ParameterizedTest
  @ValueSource(strings = {"time set night", "weather thunder"})
  void mobsComeInTheDarkOutlastRainAndBurnInTheSun(String darkness) {
    world.step(2000);
    assertThat(run("scoreboard players list p-1")).isEqualTo("Scores: none");
    assertThat(world.snapshot().count(Mobs.MOB)).isZero();

    run(darkness);
    stepUntil(view -> view.count(Mobs.MOB) == 1);
    run("gamerule doMobSpawning false", "time set day", "weather rain");
    // The player must stay to keep the mob awake, and the wall keeps them from fighting.
    run("wall add overworld -2 -2 2 2");
    world.step(200);
    assertThat(world.snapshot().count(Mobs.MOB)).isOne();

    run("weather clear");
    world.step(200);
    assertThat(world.snapshot().count(Mobs.MOB)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gamerule doMobSpawning false", "gamerule mobCap 0"})
  void ruleKeepsMobsAway(String rule) {
    run(rule, "tp p-1 nether");
    world.step(3000);

    assertThat(Server.results(world.snapshot()))
        .containsEntry("mobs", 0L)
        .containsEntry("kills", BigInteger.ZERO);
  }

  @Test
  void mobLosesItsTargetWhenThePlayerTeleports() {
    Predicate<WorldView> hunted =
        view ->
            view.dimension("nether").all(Mobs.MOB).stream()
                .anyMatch(mob -> mob.get(Mobs.TARGET) != null);
    run("tp p-1 nether");
    stepUntil(hunted);
    run("tp p-1 end");

    assertThat(hunted).rejects(world.snapshot());
  }

  @Test
  void slainPlayerStartsAgainAtTheSpawnPoint() {
    run("gamerule mobDamage 20", "setworldspawn overworld 3 4", "tp p-1 nether");
    stepUntil(view -> view.scores(Tallies.DEATHS).get("p-1") == 1);

    assertThat(notices).containsExactly("p-1 was slain by a mob in nether");
    assertThat(players()).endsWith("in overworld at 3 4, health 20");
  }

  @Test
  void borderStopsAWalkerAndKillsOneThatItPasses() {
    run("worldborder set 10");
    walk(0, 50);
    assertThat(players()).endsWith("at 0 5, health 20");

    run("worldborder set 2 10");
    stepUntil(view -> view.scores(Tallies.DEATHS).get("p-1") == 1);
    assertThat(notices).containsExactly("p-1 was caught outside the border in overworld");
  }

  @Test
  void travellerReturnsUnlessTheFarSideHasBothADimensionAndAPortal() {
    run("portal remove nether overworld");
    walk(10, 0);
    run("dimension remove nether");
    walk(10, 0);
    assertThat(players()).contains("in overworld at 10 0");

    run("dimension add nether");
    walk(10, 0);
    assertThat(players()).contains("in nether at 0 0");
    assertThat(notices)
        .containsExactly(
            "p-1 could not reach nether: there is no portal at the far side",
            "p-1 could not reach nether: there is no such dimension",
            "p-1 went through a portal to nether");
  }

  @Test
  void playerComesBackAsItLeftOrAtTheSpawnPointIfItsDimensionHasGone() {
    run("tp p-1 end 7 8");
    String before = players();
    run("leave p-1");
    assertThat(world.snapshot().count(Players.PLAYER)).isZero();

    run("join p-1");
    assertThat(players()).isEqualTo(before);

    run("leave p-1", "dimension remove end", "join p-1");
    assertThat(players()).isEqualTo(before.replace("end at 7 8", "overworld at 0 0"));
  }

  @Test
  void commandBlockSeesItsOutcomesAndReportsAFailureOnce() {
    run("commandblock add end counter 2 scoreboard players add n laps 1");
    world.step(9);
    run("scoreboard objectives add laps");
    world.step(4);

    assertThat(notices)
        .singleElement()
        .asString()
        .startsWith("block counter: error: there is no objective \"laps\"");
    assertThat(Status.blocks(world.snapshot())).contains("-> n has 2 in laps");
  }

  @Test
  void repeatingLineGoesOnAfterItFails() {
    run("schedule lap every 2 scoreboard players add n laps 1");
    world.step(2);
    run("scoreboard objectives add laps");
    world.step(6);

    assertThat(notices)
        .singleElement()
        .asString()
        .startsWith("scheduled lap: error: there is no objective");
    assertThat(run("scoreboard players get n laps")).isEqualTo("n has 3 in laps");
  }
}
