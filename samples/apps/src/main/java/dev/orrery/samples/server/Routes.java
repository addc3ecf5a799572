package dev.orrery.samples.server;

import dev.orrery.BooleanField;
import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.LongField;
import dev.orrery.Outcome;
import dev.orrery.Region;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.game.WorldBorder;
import dev.orrery.lua.LuaJob;
import dev.orrery.lua.LuaSource;
import org.jspecify.annotations.Nullable;

/**
 * Ways round walls, which {@code paths.lua} finds on the Lua workers. A search is a named job with
 * a due tick, so a save keeps it, and how long it takes changes nothing.
 */
final class Routes {
  static final LuaSource SOURCE = LuaSource.resource(Routes.class, "paths.lua");
  static final int SEARCH_TICKS = 4;

  /** How far ahead one search goes. A longer walk takes several. */
  private static final int RANGE = 64;

  /** How far a route may stray from the box between its ends. */
  private static final int MARGIN = 16;

  static final ValueField<Route> ROUTE = Field.ofValue("route", Route.class, Route.NONE);

  /** A tick and not a flag, so that a player who was away when the route came does not wait on. */
  static final LongField ROUTE_DUE = Field.ofLong("route due");

  /** The player has walked into a wall in this tick, and needs a new route. */
  static final BooleanField BLOCKED = Field.ofBoolean("blocked");

  /** The points to pass, in order. */
  record Route(ValueList<Point> steps) {
    static final Route NONE = new Route(ValueList.of());

    Route rest() {
      return new Route(ValueList.copyOf(steps.subList(1, steps.size())));
    }
  }

  record FindPath(EntityId player, Point goal, Region walls, Point from, Point to)
      implements LuaJob<Route> {
    @Override
    public String function() {
      return "find_path";
    }
  }

  private Routes() {}

  /** Drops a player's route, and starts a search if a wall lies between it and its goal. */
  static void plan(Dimension dim, Entity player, Point goal) {
    forget(player);
    WorldBorder border = WorldBorder.of(dim);
    Point from = Point.of(player);
    Point to = Walls.isAt(dim, from) ? null : beyondWalls(dim, from, goal.within(border));
    if (to != null) {
      Region walls = dim.layer(Walls.LAYER).read(searchArea(from, to, border));
      dim.startJob(SEARCH_TICKS, new FindPath(player.id(), goal, walls, from, to));
      player.set(ROUTE_DUE, dim.tick() + SEARCH_TICKS);
    }
  }

  static void receive(Dimension dim, FindPath search, Outcome<Route> outcome) {
    Entity player = dim.find(search.player).orElse(null);
    if (player == null
        || player.get(ROUTE_DUE) != dim.tick()
        || !search.goal.equals(player.get(Players.GOAL))
        || !search.from.equals(Point.of(player))) {
      return; // The player has moved on since it asked.
    }
    if (!outcome.succeeded() || outcome.result().steps.isEmpty()) {
      Players.halt(player);
      String why = outcome.succeeded() ? "" : ": " + outcome.reason();
      Players.report(dim, player, "found no way to " + search.goal + why);
    } else {
      player.set(ROUTE, outcome.result());
      Players.report(
          dim,
          player,
          "found a way to %s in %s steps".formatted(search.to, outcome.result().steps.size()));
    }
  }

  static void forget(Entity player) {
    player.set(ROUTE, Route.NONE);
    player.set(ROUTE_DUE, 0);
    player.set(BLOCKED, false);
  }

  /**
   * Where a search should end, or null if the straight line is clear within range. For a goal out
   * of range, that is the farthest open ground past a wall.
   */
  private static @Nullable Point beyondWalls(Dimension dim, Point from, Point goal) {
    boolean blocked = false;
    Point open = null;
    Point at = from;
    while (at.distanceTo(goal) > 0 && at.distanceTo(from) < RANGE) {
      Point next = at.towards(goal, Players.SPEED);
      blocked |= Walls.stop(dim, at, next);
      open = blocked && !Walls.isAt(dim, next) ? next : open;
      at = next;
    }
    if (!blocked) {
      return null;
    }
    return at.equals(goal) || open == null ? at : open;
  }

  /** It stops at the border, unless the walker is outside that already. */
  private static Box searchArea(Point from, Point to, WorldBorder border) {
    Box ends = Walls.between(from, to);
    Point low = new Point(ends.minX() - MARGIN, ends.minY() - MARGIN);
    Point high = new Point(ends.maxX() + MARGIN, ends.maxY() + MARGIN);
    return border.contains(from.x(), from.z())
        ? Walls.between(low.within(border), high.within(border))
        : Walls.between(low, high);
  }
}
