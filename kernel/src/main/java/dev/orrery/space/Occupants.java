package dev.orrery.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import java.util.List;

/**
 * A reusable searcher of a {@link GridSpace}, which is also the list of what its last search found,
 * in the order of {@link DimensionView#all}. Each search returns a view of that list, which throws
 * once the searcher has searched again. {@link Neighbours} has the full rules.
 */
public interface Occupants extends List<Entity> {
  /** Finds the entities in a cell. */
  Occupants at(Cell cell);

  /** Finds the entities in and near an entity's cell, but not the entity itself. */
  Occupants around(Entity centre, Neighbourhood near);

  /** Finds the entities near a cell, and those in the cell itself. */
  Occupants around(Cell centre, Neighbourhood near);
}
