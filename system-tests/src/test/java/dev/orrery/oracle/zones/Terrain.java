package dev.orrery.oracle.zones;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import dev.orrery.oracle.Dice;
import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Space;
import java.util.List;

/**
 * A random bounded space of any sort, with one way to use it for all sorts. Both axes start at
 * {@code min}.
 */
record Terrain(
    Space space,
    int width,
    int height,
    boolean wraps,
    boolean isOnePerCell,
    int size,
    int reach,
    double min) {
  static Terrain pick(Dice dice, int reach) {
    int along = 48 + dice.below(46);
    int across = 12 + dice.below(32);
    int width = dice.oneIn(2) ? along : across;
    int height = along + across - width;
    boolean wraps = dice.oneIn(2);
    int sort = dice.below(3);
    // Half of the continuous ones lie around 0, and start within a cell.
    double min = sort == 0 && along % 2 == 0 ? -20.25 : 0;
    Space space;
    if (sort == 0) {
      ContinuousSpace plain = Space.continuous("land", width, height);
      plain = min == 0 ? plain : plain.startingAt(min, min);
      space = wraps ? plain.wrapping() : plain;
    } else {
      GridSpace plain = Space.grid("land", width, height);
      GridSpace grid = wraps ? plain.wrapping() : plain;
      space = sort == 1 ? grid.onePerCell() : grid;
    }
    return new Terrain(space, width, height, wraps, sort == 1, 10 + dice.below(3), reach, min);
  }

  int area() {
    return width * height;
  }

  DimensionBuilder addZones(DimensionBuilder d) {
    return space instanceof GridSpace grid
        ? d.zones(grid, size, reach)
        : d.zones((ContinuousSpace) space, size, reach);
  }

  boolean isPlaced(Entity entity) {
    return entity.has(space)
        && (space instanceof GridSpace grid
            ? grid.isPlaced(entity)
            : ((ContinuousSpace) space).isPlaced(entity));
  }

  void unplace(Entity entity) {
    if (space instanceof GridSpace grid) {
      grid.unplace(entity);
    } else {
      ((ContinuousSpace) space).unplace(entity);
    }
  }

  /** The others that are at most 1 away. */
  List<Entity> around(Dimension dim, Entity centre) {
    Query placed = Query.having(space);
    return space instanceof GridSpace grid
        ? grid.search(dim, placed).around(centre, Neighbourhood.moore(1))
        : ((ContinuousSpace) space).search(dim, placed).within(centre, 1);
  }

  /** Moves an entity to a point, counted from the origin, unless that is a cell which is taken. */
  void put(Dimension dim, Entity entity, double x, double y) {
    if (space instanceof ContinuousSpace continuous) {
      continuous.moveTo(entity, min + x, min + y);
    } else if (space instanceof GridSpace grid
        && (!isOnePerCell || grid.isEmpty(dim, new Cell((int) x, (int) y)))) {
      grid.moveTo(entity, (int) x, (int) y);
    }
  }

  /** Moves an entity to at most 1 from another, along each axis. */
  void putNear(Dimension dim, Entity entity, Entity centre, RandomStream random) {
    double[] point = pointNear(centre, random);
    put(dim, entity, point[0], point[1]);
  }

  int[] cellNear(Entity centre, RandomStream random) {
    double[] point = pointNear(centre, random);
    return new int[] {(int) Math.floor(min + point[0]), (int) Math.floor(min + point[1])};
  }

  private double[] pointNear(Entity centre, RandomStream random) {
    if (space instanceof GridSpace grid) {
      return new double[] {
        within(centre.get(grid.x()) + random.nextInt(3) - 1, width),
        within(centre.get(grid.y()) + random.nextInt(3) - 1, height)
      };
    }
    ContinuousSpace continuous = (ContinuousSpace) space;
    return new double[] {
      within(centre.get(continuous.x()) - min + random.nextDouble(-1, 1), width),
      within(centre.get(continuous.y()) - min + random.nextDouble(-1, 1), height)
    };
  }

  private double within(double at, int extent) {
    return wraps ? (at + extent) % extent : Math.max(0, Math.min(at, extent - 0.5));
  }
}
