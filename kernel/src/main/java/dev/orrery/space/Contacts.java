package dev.orrery.space;

import dev.orrery.Entity;
import java.util.List;

/**
 * Searches a {@link Network}, and is the list of what its last search found, in the order in which
 * the edges were made. It is used as {@link Neighbours} is.
 */
public interface Contacts extends List<Entity> {
  /** Finds those that the entity's edges lead to. */
  Contacts of(Entity entity);

  /** Finds those whose edges lead to the entity. They differ only in a directed network. */
  Contacts leadingTo(Entity entity);

  /** The weight of the edge of the entity at an index. */
  double weight(int index);
}
