package dev.orrery.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.MapField;
import dev.orrery.Query;

/**
 * Weighted edges between entities. Two entities have at most one edge in each direction.
 *
 * <p>An edge outlasts a teleport. It counts while its ends are in one dimension, whichever that is,
 * and is inactive while they are apart. It ends when either end drops it, is removed, or changes to
 * a kind that is not in the network. An end that is elsewhere at that time still lists the other's
 * id in {@link #edges}, to no effect, until it drops the edge too.
 */
public interface Network extends Space {
  /** A copy of this declaration with edges that lead one way. */
  Network directed();

  /**
   * The field to read an entity's edges from, as weights by the id that each leads to. It includes
   * edges whose other end is in another dimension.
   */
  MapField<EntityId, Double> edges();

  /** Makes an edge of weight 1, or gives that weight to the edge that is there. */
  void connect(Entity from, Entity to);

  /** Makes an edge with any finite weight, or gives that weight to the edge that is there. */
  void connect(Entity from, Entity to, double weight);

  /** Removes an edge, and returns whether there was one. */
  boolean disconnect(Entity from, Entity to);

  /** Removes all edges between an entity and another, which may be anywhere or gone. */
  void forget(Entity entity, EntityId other);

  /** Whether there is an edge from one entity to another. */
  boolean isConnected(Entity from, Entity to);

  /**
   * The weight of an edge.
   *
   * @throws IllegalStateException if there is none
   */
  double weight(Entity from, Entity to);

  /** Makes a searcher among the entities that match. Make it before a loop, and reuse it. */
  Contacts search(DimensionView dimension, Query among);
}
