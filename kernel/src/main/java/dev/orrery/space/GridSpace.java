package dev.orrery.space;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.IntField;
import dev.orrery.Layer;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import java.util.Optional;

/**
 * A 2D grid of cells, from (0, 0) unless it is {@linkplain Space#unboundedGrid unbounded}, in which
 * an entity is in one cell. For numbers in the cells, such as grass, use a {@link Layer} beside it.
 *
 * <p>An entity starts <i>unplaced</i>: its coordinates are -1 in a bounded grid, and no search
 * finds it. A traveller keeps its cell, unless that is outside the grid where it lands or has no
 * room, and then it lands unplaced.
 */
public interface GridSpace extends Space {
  /** A copy of this declaration with opposite edges joined, so that coordinates wrap around. */
  GridSpace wrapping();

  /** A copy of this declaration with room for one entity in each cell. */
  GridSpace onePerCell();

  /** The field to read an entity's x from. */
  IntField x();

  /** The field to read an entity's y from. */
  IntField y();

  /** The box of all the grid's cells in a dimension. */
  Box bounds(DimensionView dimension);

  /**
   * The cells of the {@linkplain dev.orrery.DimensionBuilder#zones(GridSpace, int, int) zone} that
   * a tick hook is running for. Anywhere else it is all of {@link #bounds}.
   */
  Box zone(DimensionView dimension);

  /** Resizes one dimension's grid. It throws if that would leave an entity outside. */
  void resize(Dimension dimension, int width, int height);

  /** Whether the entity is in a cell. */
  boolean isPlaced(Entity entity);

  /** Takes the entity off the grid. */
  void unplace(Entity entity);

  /** The cell that the entity is in. */
  Cell cellOf(Entity entity);

  /**
   * The cell at some coordinates, or empty if they are outside a bounded grid. A wrapping grid
   * wraps them, which is useful for a {@link Layer}, since a layer does not.
   */
  Optional<Cell> cellAt(DimensionView dimension, int x, int y);

  /** Puts the entity into a cell, which must have room. */
  void moveTo(Entity entity, Cell cell);

  /** Puts the entity into the cell at (x, y), which must have room. */
  void moveTo(Entity entity, int x, int y);

  /** Moves a placed entity by a number of cells. The cell that it reaches must have room. */
  void moveBy(Entity entity, int dx, int dy);

  /** Puts each of two entities into the other's cell. */
  void swap(Entity one, Entity other);

  /** The signed offset in cells along x from an entity to a coordinate, by the shortest way. */
  int dx(Entity from, int x);

  /** The signed offset in cells along y from an entity to a coordinate, by the shortest way. */
  int dy(Entity from, int y);

  /** Whether no entity is in a cell. */
  boolean isEmpty(DimensionView dimension, Cell cell);

  /** How many cells have no entity. */
  int countEmptyCells(DimensionView dimension);

  /** A uniformly drawn cell. */
  Cell randomCell(DimensionView dimension, RandomStream random);

  /**
   * A uniformly drawn empty cell, in bounded time however full the grid is.
   *
   * @throws IllegalStateException if there is none
   */
  Cell randomEmptyCell(DimensionView dimension, RandomStream random);

  /**
   * A uniformly drawn cell near an entity, other than its own.
   *
   * @throws IllegalStateException if there is none
   */
  Cell randomCellAround(Entity centre, Neighbourhood near, RandomStream random);

  /** A uniformly drawn empty cell near an entity, if there is one. */
  Optional<Cell> randomEmptyCellAround(Entity centre, Neighbourhood near, RandomStream random);

  /** The cells near a cell, other than itself, by their offset along y and then along x. */
  Iterable<Cell> cellsAround(DimensionView dimension, Cell centre, Neighbourhood near);

  /** How many entities {@link Occupants#around(Entity, Neighbourhood)} would find, but faster. */
  int countAround(Entity centre, Neighbourhood near, Query among);

  /** Makes a searcher among the entities that match. Make it before a loop, and reuse it. */
  Occupants search(DimensionView dimension, Query among);
}
