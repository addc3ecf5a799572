package dev.orrery.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.MapField;
import dev.orrery.Query;

/**
 * Weighted edges between entities. Two entities have at most one edge in each direction.
 *
 * <p>An edge outlasts travel. It counts while its ends are in one dimension, whichever that is, and
 * sleeps while they are apart. It ends when either end drops it, is removed, or changes to a kind
 * that is not in the network. An end that is elsewhere at that time still lists the other's id in
 * {@link #edges}, to no effect, until it drops the edge too.
 */
public interface Network extends Space {
  /** The same network with edges that lead one way. */
  Network directed();

  /**
   * The field to read an entity's edges from, the sleeping ones included: the weight of each by the
   * id that it leads to.
   */
  MapField<EntityId, Double> edges();

  /** Makes an edge of weight 1, or gives that weight to the edge that is there. */
  void connect(Entity from, Entity to);

  /** The same with any finite weight. */
  void connect(Entity from, Entity to, double weight);

  /** Ends an edge, and says whether there was one. */
  boolean disconnect(Entity from, Entity to);

  /** Ends all edges between an entity and another, which may be anywhere or gone. */
  void forget(Entity entity, EntityId other);

  /** Whether there is an edge. */
  boolean isConnected(Entity from, Entity to);

  /**
   * The weight of an edge.
   *
   * @throws IllegalStateException if there is none
   */
  double weight(Entity from, Entity to);

  /** A searcher among the entities that match. Make one before a loop, and use it at each turn. */
  Contacts search(DimensionView dimension, Query among);
}
