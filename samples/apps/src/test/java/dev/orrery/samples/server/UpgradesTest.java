package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.IntGrid;
import dev.orrery.LocalSimulation;
import dev.orrery.Query;
import dev.orrery.persistence.Saves;
import dev.orrery.space.Cell;
import dev.orrery.testing.TestWorlds;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens a save that the server of release 0.1.0 wrote. It has walls, mobs, bots, an added
 * dimension, far portals, a far spawn point, and a player, p-3, who has left.
 */
class UpgradesTest {
  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private LocalSimulation world;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    for (String name : List.of("save-000001.json", "save-000001-001.lz4")) {
      try (InputStream in = getClass().getResourceAsStream("version-1/" + name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    try (Saves saves = Saves.in(folder)) {
      world = worlds.start(saves.loadNewest(new Server(0).model()).orElseThrow());
    }
  }

  private IntGrid walls(String dimension) {
    return world.snapshot().dimension(dimension).layer(Walls.LAYER);
  }

  private static long count(IntGrid walls, byte sort) {
    return walls.patches().stream().mapToLong(patch -> walls.count(patch, sort)).sum();
  }

  private long ruinsAround(Point place) {
    return walls(Server.OVERWORLD)
        .count(Box.at(place.cellX() - 2, place.cellZ() - 2, 5, 5), Walls.RUIN);
  }

  @Test
  void everyoneIsWhereTheyWereAndHasACell() {
    world.execute(new ConsoleLine("join p-3"));

    assertThat(Server.results(world.snapshot()))
        .containsEntry("players", 7L)
        .containsEntry("mobs", 10L);
    assertThat(Status.players(world.snapshot()))
        .contains("overworld at -5000.5 7000.25", "overworld at 900 -900", "nether at -20 -20");
    for (DimensionView dim : world.snapshot().dimensions()) {
      for (Entity entity : dim.all(Query.having(Point.X))) {
        Point place = Point.of(entity);
        assertThat(Point.CELL.cellOf(entity)).isEqualTo(new Cell(place.cellX(), place.cellZ()));
      }
    }
  }

  @Test
  void wallsStayAndNewRuinsBuryNothing() {
    world.step();

    assertThat(count(walls(Server.OVERWORLD), Walls.BUILT)).isEqualTo(17 + 11 + 101 * 11 + 16);
    assertThat(count(walls("nether"), Walls.BUILT)).isEqualTo(17 + 4 + 16);
    assertThat(count(walls(Server.OVERWORLD), Walls.RUIN)).isPositive();
    assertThat(walls(Server.OVERWORLD).count(Box.at(-128, -128, 256, 256), Walls.RUIN)).isZero();
    assertThat(ruinsAround(Point.of(Sessions.spawn(world.snapshot())))).isZero();
    assertThat(world.snapshot().dimension(Server.OVERWORLD).all(Gates.PORTAL))
        .hasSize(22)
        .allMatch(portal -> ruinsAround(Point.of(portal)) == 0);
  }

  @Test
  void oldMobsHuntOn() {
    world.execute(new ConsoleLine("gamerule doMobSpawning false"));
    world.execute(new ConsoleLine("wall remove overworld -2 13 2 17"));
    world.step(200);

    assertThat(world.snapshot().scores(Tallies.KILLS).get("p-1")).isPositive();
  }
}
