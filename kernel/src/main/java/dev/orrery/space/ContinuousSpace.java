package dev.orrery.space;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;

/**
 * A 2D or 3D space in which an entity is a point. The methods without {@code z} are for 2D spaces
 * alone, and those with it for 3D.
 *
 * <p>An entity starts <i>unplaced</i>: its coordinates are NaN, and no search finds it. A traveller
 * keeps its position, unless that is outside its destination's space, and then arrives unplaced.
 */
public interface ContinuousSpace extends Space {
  /**
   * A copy of this declaration with opposite edges joined. Positions outside the space are wrapped
   * into it, and offsets and distances take the shortest way.
   */
  ContinuousSpace wrapping();

  /** A copy of this declaration with walls: a position outside means the nearest one inside. */
  ContinuousSpace clamping();

  /**
   * A copy of this 2D declaration whose least coordinates are those, and not 0. Each may be
   * negative, and is within 1e15 of 0 and within a million times the size of its axis.
   */
  ContinuousSpace startingAt(double minX, double minY);

  /**
   * A copy of this 3D declaration whose least coordinates are those, and not 0. Each may be
   * negative, and is within 1e15 of 0 and within a million times the size of its axis.
   */
  ContinuousSpace startingAt(double minX, double minY, double minZ);

  /** The field to read an entity's x from. */
  DoubleField x();

  /** The field to read an entity's y from. */
  DoubleField y();

  /** The field to read an entity's z from. */
  DoubleField z();

  /** The space's least x in a dimension. */
  double minX(DimensionView dimension);

  /** The space's least y in a dimension. */
  double minY(DimensionView dimension);

  /** The space's least z in a dimension. */
  double minZ(DimensionView dimension);

  /** The space's size along x in a dimension. */
  double width(DimensionView dimension);

  /** The space's size along y in a dimension. */
  double height(DimensionView dimension);

  /** The space's size along z in a dimension. */
  double depth(DimensionView dimension);

  /**
   * Resizes one dimension's 2D space, from the same least coordinates. It throws if that would
   * leave an entity outside.
   */
  void resize(Dimension dimension, double width, double height);

  /**
   * Resizes one dimension's 3D space, from the same least coordinates. It throws if that would
   * leave an entity outside.
   */
  void resize(Dimension dimension, double width, double height, double depth);

  /**
   * Gives one dimension's 2D space new least coordinates and sizes. No entity moves. It throws if
   * that would leave one outside, or if the space was not declared with {@code startingAt}.
   */
  void setBounds(Dimension dimension, double minX, double minY, double width, double height);

  /**
   * Gives one dimension's 3D space new least coordinates and sizes. No entity moves. It throws if
   * that would leave one outside, or if the space was not declared with {@code startingAt}.
   */
  void setBounds(
      Dimension dimension,
      double minX,
      double minY,
      double minZ,
      double width,
      double height,
      double depth);

  /** Whether the entity has a position. */
  boolean isPlaced(Entity entity);

  /** Unplaces the entity, so that it has no position and no search finds it. */
  void unplace(Entity entity);

  /** Moves an entity to a 2D position. The edges of a bounded space count as inside. */
  void moveTo(Entity entity, double x, double y);

  /** Moves an entity to a 3D position. The edges of a bounded space count as inside. */
  void moveTo(Entity entity, double x, double y, double z);

  /** Moves an entity, which must be placed, by an offset in 2D. */
  void moveBy(Entity entity, double dx, double dy);

  /** Moves an entity, which must be placed, by an offset in 3D. */
  void moveBy(Entity entity, double dx, double dy, double dz);

  /** Puts the entity at a uniformly drawn position. */
  void moveToRandom(Entity entity, RandomStream random);

  /** The signed offset along x from an entity to a coordinate, by the shortest way. */
  double dx(Entity from, double x);

  /** The signed offset along y from an entity to a coordinate, by the shortest way. */
  double dy(Entity from, double y);

  /** The signed offset along z from an entity to a coordinate, by the shortest way. 3D only. */
  double dz(Entity from, double z);

  /** The length of the shortest way between two entities. */
  double distance(Entity from, Entity to);

  /** Makes a searcher among the entities that match. Make it before a loop, and reuse it. */
  Neighbours search(DimensionView dimension, Query among);
}
