package dev.orrery.samples.server;

import dev.orrery.Command;
import dev.orrery.World;
import dev.orrery.game.GameRule;
import dev.orrery.game.SpawnPoint;
import dev.orrery.game.SpawnPoint.SetSpawnPoint;
import dev.orrery.game.WorldBorder;
import dev.orrery.game.WorldBorder.CenterBorder;
import dev.orrery.game.WorldBorder.ResizeBorder;
import dev.orrery.samples.server.syntax.Arguments;

/** {@code gamerule}, {@code worldborder} and {@code setworldspawn}. */
final class WorldCommands {
  private static final long MAX_SIZE = 2 * Point.MAX_COORDINATE;

  private WorldCommands() {}

  static void define(Language language) {
    language.inWorld("gamerule", "List the game rules", line -> WorldCommands::listRules);
    language.inWorld("gamerule NAME [VALUE]", "Tell or set a game rule", WorldCommands::rule);
    language.inWorld(
        "worldborder [get]",
        "Describe the border",
        line -> world -> describe(WorldBorder.of(world)));
    language.inWorld(
        "worldborder set|add SIZE [TICKS]",
        "Resize it, at once or over time",
        WorldCommands::resize);
    language.inWorld("worldborder center X Z", "Move it", WorldCommands::center);
    language.inWorld(
        "setworldspawn DIMENSION X Z", "Set where players start", WorldCommands::spawn);
  }

  static String describe(WorldBorder border) {
    String now =
        "Border: %s wide around %s"
            .formatted(Point.format(border.size()), new Point(border.centerX(), border.centerZ()));
    return border.ticksLeft() == 0
        ? now
        : "%s, moving to %s in %s ticks"
            .formatted(now, Point.format(border.targetSize()), border.ticksLeft());
  }

  static String describe(SpawnPoint spawn) {
    return "Spawn point: " + spawn.dimension() + " at " + Point.of(spawn);
  }

  private static String describe(GameRule<?> rule, World world) {
    return rule.name() + " = " + rule.get(world);
  }

  private static String listRules(World world) {
    return Language.table(
        "Game rules", Rules.ALL.all().stream().map(rule -> describe(rule, world)).toList());
  }

  private static Action.InWorld rule(Arguments line) {
    GameRule<?> rule = Rules.ALL.named(line.text("NAME"));
    if (!line.has("VALUE")) {
      return world -> describe(rule, world);
    }
    Command<Void> change = rule.setFromText(line.text("VALUE"));
    return world -> {
      world.run(change);
      return describe(rule, world);
    };
  }

  private static Action.InWorld resize(Arguments line) {
    boolean adds = line.keyword().equals("add");
    double amount = line.number("SIZE", adds ? -MAX_SIZE : 0, MAX_SIZE);
    long ticks = line.has("TICKS") ? line.ticks("TICKS", 0) : 0;
    return world -> {
      double size = adds ? WorldBorder.of(world).size() + amount : amount;
      Language.require(size <= MAX_SIZE, "the border's size must be at most " + MAX_SIZE);
      return describe(world.run(new ResizeBorder(size, ticks)));
    };
  }

  private static Action.InWorld center(Arguments line) {
    Point center = Point.of(line);
    return world -> describe(world.run(new CenterBorder(center.x(), center.z())));
  }

  private static Action.InWorld spawn(Arguments line) {
    Point place = Point.of(line);
    SpawnPoint spawn = new SpawnPoint(line.name("DIMENSION"), place.x(), 0, place.z());
    return world -> {
      world.run(new SetSpawnPoint(spawn));
      world.run(new Terrain.ClearRuins(spawn.dimension(), place));
      return describe(spawn);
    };
  }
}
