package dev.orrery.samples.server;

import dev.orrery.Commands;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.game.PlayerLists;
import dev.orrery.game.Schedule;
import dev.orrery.game.SpawnPoint;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.game.WorldBorder;
import java.util.Map;
import java.util.TreeMap;

/**
 * Players roam three dimensions, find ways round walls, fight mobs, and cross through portals.
 *
 * @param bots how many simulated players join as the world is made
 */
public record Server(int bots) {
  static final String OVERWORLD = "overworld";

  /** The type of every other dimension. It has no sky, so it is always dark. */
  static final String CAVERN = "cavern";

  /** In cells. It is more than twice the reach, and a multiple of the terrain's plots. */
  private static final int ZONE_SIZE = 128;

  /** The model for these parameters. */
  public Model model() {
    return Model.builder()
        .with(TimeOfDay::addTo)
        .with(Weather::addTo)
        .with(WorldBorder::addTo)
        .with(SpawnPoint::addTo)
        .with(Schedule::addTo)
        .with(PlayerLists::addTo)
        .with(Rules.ALL::addTo)
        .with(Tallies::addTo)
        .with(Players::addTo)
        .with(Sessions::addTo)
        .with(Gates::addTo)
        .with(Routes::addTo)
        .with(CommandBlocks::addTo)
        .kinds(Mobs.MOB)
        .commands(ConsoleLine.class, ScheduleCommands.ScheduledLine.class)
        .commands(Walls.SetWalls.class, Terrain.ClearRuins.class)
        .events(Notice.class)
        .dimension(OVERWORLD, this::overworld)
        .dimensionType(CAVERN, Server::realm)
        .dimension("nether", CAVERN)
        .dimension("end", CAVERN)
        .version(2, Upgrades::toVersion2)
        .build();
  }

  /** The model's own figures. */
  public static Map<String, Number> results(WorldView world) {
    Map<String, Number> results = new TreeMap<>();
    results.put("players", world.count(Players.PLAYER));
    results.put("mobs", world.count(Mobs.MOB));
    Tallies.ALL.forEach(objective -> results.put(objective, Tallies.total(world, objective)));
    return results;
  }

  /** No turn reaches further than a mob's chase, so a mob beyond that has nobody to hunt. */
  private void overworld(DimensionBuilder overworld) {
    realm(overworld)
        .zones(Point.CELL, ZONE_SIZE, Mobs.CHASE)
        .keepers(Players.PLAYER, Mobs.CHASE)
        .onGenerate(Terrain::generate)
        .onCreate(this::found)
        .oncePerTick("sky", Climate::drift);
  }

  private static DimensionBuilder realm(DimensionBuilder realm) {
    return realm
        .layers(Walls.LAYER)
        .onCreate(Walls::found)
        .onCreate(Gates::build)
        .oncePerTick("bots", Bots::plan)
        .onTick("breed", Mobs::breed)
        .onTick("hunt", Mobs::hunt)
        .onTick("live", Players::live)
        .oncePerTick("rescue", Players::rescue)
        .onJob(Routes.FindPath.class, Routes::receive)
        .admit(Gates::admit)
        .onArrival(Gates::stepOut)
        .onReturn(Gates::turnBack)
        .onOutcome(CommandBlocks.BlockLine.class, CommandBlocks::keepOutcome)
        .onOutcome(ConsoleLine.class, Players::answer);
  }

  private void found(Dimension dim) {
    dim.submit(new SpawnPoint.SetSpawnPoint(new SpawnPoint(OVERWORLD, 0, 0, 0)));
    dim.submit(new WorldBorder.ResizeBorder(128, 0));
    dim.submit(Commands.addObjective("uptime"));
    dim.submit(
        new CommandBlocks.PlaceBlock(
            OVERWORLD, "clock", 20, "scoreboard players add seconds uptime 1"));
    for (int number = 1; number <= bots; number++) {
      dim.submit(new Sessions.Join("bot-" + number, true));
    }
  }
}
