package dev.orrery.samples.server;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.Snapshot;
import dev.orrery.game.TimeOfDay;
import dev.orrery.game.Weather;
import dev.orrery.game.WorldBorder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Describes a snapshot, on the console's thread, while the world ticks on. */
final class Status {
  private Status() {}

  static String of(Snapshot world) {
    List<String> rows = new ArrayList<>();
    rows.add(SkyCommands.describe(TimeOfDay.of(world)));
    rows.add(SkyCommands.describe(Weather.of(world)));
    rows.add(WorldCommands.describe(WorldBorder.of(world)));
    rows.add(WorldCommands.describe(Sessions.spawn(world)));
    for (DimensionView dim : world.dimensions()) {
      rows.add(
          "%s: players %s, mobs %s, portals %s, command blocks %s%s"
              .formatted(
                  dim.name(),
                  dim.count(Players.PLAYER),
                  dim.count(Mobs.MOB),
                  dim.count(Gates.PORTAL),
                  dim.count(CommandBlocks.BLOCK),
                  dim.quarantineReason().isPresent() ? ", in quarantine" : ""));
    }
    rows.add("State hash: " + world.stateHash());
    return Language.table("Status at tick " + world.tick(), rows);
  }

  static String players(Snapshot world) {
    return table(
        "Players",
        world,
        Players.PLAYER,
        (dimension, player) ->
            "%s (entity %s) in %s at %s, health %s"
                .formatted(
                    player.get(Players.NAME),
                    player.id(),
                    dimension,
                    Point.of(player),
                    Point.format(player.get(Players.HEALTH))));
  }

  static String portals(Snapshot world) {
    return table(
        "Portals",
        world,
        Gates.PORTAL,
        (dimension, portal) ->
            "%s to %s at %s".formatted(dimension, portal.get(Gates.DESTINATION), Point.of(portal)));
  }

  static String blocks(Snapshot world) {
    return table(
        "Command blocks",
        world,
        CommandBlocks.BLOCK,
        (dimension, block) ->
            "%s in %s, every %s: %s -> %s"
                .formatted(
                    block.get(Players.NAME),
                    dimension,
                    block.get(CommandBlocks.PERIOD),
                    block.get(CommandBlocks.LINE),
                    block.get(CommandBlocks.OUTPUT).replace("\n", "")));
  }

  private static String table(
      String title, Snapshot world, Kind kind, BiFunction<String, Entity, String> row) {
    return Language.table(
        title,
        world.dimensions().stream()
            .flatMap(dim -> dim.all(kind).stream().map(entity -> row.apply(dim.name(), entity)))
            .sorted()
            .toList());
  }
}
