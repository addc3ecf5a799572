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
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaMods;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Players roam three dimensions, dig, trade, shop, fight mobs, and cross through portals. */
public final class Server {
  static final String OVERWORLD = "overworld";

  /** The type of every other dimension. It has no sky, so it is always dark. */
  static final String CAVERN = "cavern";

  /** In cells. It is more than twice the reach, and a multiple of the terrain's plots. */
  private static final int ZONE_SIZE = 128;

  private final int bots;
  private final AsyncEngine engine = new AsyncEngine().preload(Routes.SOURCE);
  private final LuaMods mods;

  /** A server with the mods that it ships, and so many simulated players in a new world. */
  public Server(int bots) {
    this(bots, null);
  }

  /** A server with the mods of a folder, or with null those that it ships. */
  public Server(int bots, @Nullable Path modFolder) {
    this.bots = bots;
    mods = modFolder == null ? engine.mods(Server.class, "mods") : engine.mods(modFolder);
    mods.switchOffOnFailure();
  }

  /** The mods that run in the overworld. */
  public LuaMods mods() {
    return mods;
  }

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
        .with(engine::addTo)
        .with(Logins::addTo)
        .with(Digging::addTo)
        .with(Trades::addTo)
        .with(Shop::addTo)
        .with(Bones::addTo)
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
    mods.attachTo(overworld);
    realm(overworld)
        .zones(Point.CELL, ZONE_SIZE, Mobs.CHASE)
        .keepers(Players.PLAYER, Mobs.CHASE)
        .onGenerate(mods::generate)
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
        .onTick("gather", Bones::gather)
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
