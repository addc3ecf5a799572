package dev.orrery.space;

import dev.orrery.Entity;
import java.util.List;

/**
 * A reusable searcher of a {@link Network}, which is also the list of what its last search found,
 * in the order in which the edges were made. Each search returns a view of that list, which throws
 * once the searcher has searched again. {@link Neighbours} has the full rules.
 */
public interface Contacts extends List<Entity> {
  /** Finds the entities that this entity's edges lead to. */
  Contacts of(Entity entity);

  /** Finds the entities whose edges lead to this one. If undirected, it equals {@link #of}. */
  Contacts leadingTo(Entity entity);

  /** The weight of the edge to, or from, the entity at an index of this list. */
  double weight(int index);
}
