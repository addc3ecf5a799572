package dev.orrery.samples.server;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Snapshot;
import java.util.Arrays;

/** A picture of the cells around a player. Rightwards is x, and downwards is z. */
final class Chart {
  private static final int WIDTH = 41;
  private static final int HEIGHT = 17;
  private static final String KEY = "@ player, * route, X goal, # wall, O portal, P others, m mob";

  private final Box view;
  private final char[][] rows = new char[HEIGHT][WIDTH];

  private Chart(DimensionView dim, Point middle) {
    view = Box.at(middle.cellX() - WIDTH / 2, middle.cellZ() - HEIGHT / 2, WIDTH, HEIGHT);
    byte[] walls = dim.layer(Walls.LAYER).read(view).toBytes();
    for (int cell = 0; cell < walls.length; cell++) {
      rows[cell / WIDTH][cell % WIDTH] = walls[cell] == Walls.OPEN ? '.' : '#';
    }
  }

  static String around(Snapshot world, String name) {
    EntityId id = Sessions.idOf(world, name);
    DimensionView dim =
        world.dimensions().stream()
            .filter(each -> each.find(id).isPresent())
            .findAny()
            .orElseThrow();
    Entity player = dim.find(id).orElseThrow();
    Chart chart = new Chart(dim, Point.of(player));
    player.get(Routes.ROUTE).steps().forEach(step -> chart.mark(step, '*'));
    dim.all(Gates.PORTAL).forEach(portal -> chart.mark(Point.of(portal), 'O'));
    dim.all(Mobs.MOB).forEach(mob -> chart.mark(Point.of(mob), 'm'));
    dim.all(Players.PLAYER).forEach(other -> chart.mark(Point.of(other), 'P'));
    Point goal = player.get(Players.GOAL);
    if (goal != null) {
      chart.mark(goal, 'X');
    }
    chart.mark(Point.of(player), '@');
    return Language.table(
        "%s in %s at %s (%s)".formatted(name, dim.name(), Point.of(player), KEY),
        Arrays.stream(chart.rows).map(String::new).toList());
  }

  private void mark(Point place, char sign) {
    if (view.contains(place.cellX(), place.cellZ())) {
      rows[place.cellZ() - view.minY()][place.cellX() - view.minX()] = sign;
    }
  }
}
