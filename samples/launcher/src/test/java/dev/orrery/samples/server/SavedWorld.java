package dev.orrery.samples.server;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.persistence.Saves;
import dev.orrery.samples.bot.Mirror;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What players should see, worked out from a server's save by brute force, and with no view. */
public record SavedWorld(Snapshot world) {
  private static final int RADIUS = 16;

  public static SavedWorld newestIn(Path folder) {
    try (Saves saves = Saves.in(folder)) {
      return new SavedWorld(saves.loadNewest(new Server(0).model()).orElseThrow());
    }
  }

  public Mirror.Scene around(String name) {
    EntityId id = Sessions.idOf(world, name);
    DimensionView dim =
        world.dimensions().stream().filter(d -> d.find(id).isPresent()).findAny().orElseThrow();
    Point centre = Point.of(dim.find(id).orElseThrow());
    int x = centre.cellX();
    int z = centre.cellZ();
    Map<String, Map<String, String>> entities = new TreeMap<>();
    for (Entity entity : dim.all(Query.having(Point.X))) {
      Point place = Point.of(entity);
      if (Math.abs(place.cellX() - x) <= RADIUS && Math.abs(place.cellZ() - z) <= RADIUS) {
        entities.put(entity.id().toString(), fieldsOf(entity));
      }
    }
    Map<Mirror.Cell, Integer> walls = new HashMap<>();
    for (int row = z - RADIUS; row <= z + RADIUS; row++) {
      for (int column = x - RADIUS; column <= x + RADIUS; column++) {
        walls.put(new Mirror.Cell(column, row), dim.layer(Walls.LAYER).get(column, row));
      }
    }
    walls.values().removeIf(cell -> cell == Walls.OPEN);
    return new Mirror.Scene(
        dim.name(), List.of(x - RADIUS, z - RADIUS, x + RADIUS, z + RADIUS), entities, walls);
  }

  public int overworldCell(int x, int z) {
    return world.dimension(Server.OVERWORLD).layer(Walls.LAYER).get(x, z);
  }

  /** Those of the players who are in the game. */
  public long gems() {
    return world.dimensions().stream()
        .flatMap(dim -> dim.all(Players.PLAYER).stream())
        .mapToLong(player -> player.get(Items.CARRIED).counts().getOrDefault(Items.GEM, 0L))
        .sum();
  }

  private static Map<String, String> fieldsOf(Entity entity) {
    Map<String, String> fields = new TreeMap<>();
    fields.put("kind", entity.kind().name());
    fields.put("x", Double.toString(entity.get(Point.X)));
    fields.put("z", Double.toString(entity.get(Point.Z)));
    if (entity.has(Players.NAME)) {
      fields.put("name", entity.get(Players.NAME));
    }
    if (entity.has(Players.HEALTH)) {
      fields.put("health", Double.toString(entity.get(Players.HEALTH)));
    }
    if (entity.has(Items.CARRIED)) {
      fields.put("items", entity.get(Items.CARRIED).toString());
      fields.put("offer", Objects.toString(entity.get(Trades.OFFER), ""));
    }
    return fields;
  }
}
