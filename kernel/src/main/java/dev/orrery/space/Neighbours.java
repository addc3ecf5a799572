package dev.orrery.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import java.util.List;

/**
 * A reusable searcher of a {@link ContinuousSpace}, which is also the list of what its last search
 * found. Each search sees all moves so far, and replaces the list. Later moves and removals do not
 * change the list.
 *
 * <p>A search also returns its <i>result</i>: a view of the list that throws {@link
 * java.util.ConcurrentModificationException} once the searcher has searched again. So a search
 * inside a loop over another needs a searcher of its own, as does each thread that reads a
 * snapshot. A search that is called on a result is made by that result's searcher.
 *
 * <p>A searcher is valid for as long as the dimension object that it came from.
 */
public interface Neighbours extends List<Entity> {
  /**
   * Finds the other entities within a radius of an entity, the radius included, in the order of
   * {@link DimensionView#all}.
   */
  Neighbours within(Entity centre, double radius);

  /**
   * Finds the entities within a radius of a 2D point, the radius included, in the order of {@link
   * DimensionView#all}.
   */
  Neighbours within(double x, double y, double radius);

  /**
   * Finds the entities within a radius of a 3D point, the radius included, in the order of {@link
   * DimensionView#all}.
   */
  Neighbours within(double x, double y, double z, double radius);

  /**
   * Finds the {@code count} other entities nearest to an entity, or all if there are fewer, nearest
   * first. Ties come in the order of {@link DimensionView#all}.
   */
  Neighbours nearest(Entity centre, int count);

  /**
   * Finds up to {@code count} entities nearest to a 2D point, nearest first. Ties come in the order
   * of {@link DimensionView#all}.
   */
  Neighbours nearest(double x, double y, int count);

  /**
   * Finds up to {@code count} entities nearest to a 3D point, nearest first. Ties come in the order
   * of {@link DimensionView#all}.
   */
  Neighbours nearest(double x, double y, double z, int count);

  /** The shortest signed offset along x from the search's centre to the entity at an index. */
  double dx(int index);

  /** The shortest signed offset along y from the search's centre to the entity at an index. */
  double dy(int index);

  /** The shortest signed offset along z from the centre to the entity at an index, or 0 in 2D. */
  double dz(int index);

  /** The distance from the search's centre to the entity at an index. */
  double distance(int index);
}
