package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Found;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.Place;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;

/** Searches a grid. */
final class OccupantSearch extends Found implements Occupants {
  private static final Neighbourhood ONE_CELL = Neighbourhood.moore(0);

  private final Lattice space;
  private final int[] tables;

  OccupantSearch(Lease lease, Lattice space, Query among) {
    super(lease);
    this.space = space;
    tables = space.tablesOf(among);
  }

  @Override
  public Occupants at(Cell cell) {
    return around(cell, ONE_CELL);
  }

  @Override
  public Occupants around(Cell centre, Neighbourhood near) {
    checkUse();
    return gather(space.spotAt(centre.x(), centre.y()), near, Place.NOWHERE);
  }

  @Override
  public Occupants around(Entity centre, Neighbourhood near) {
    checkUse();
    Handle handle = (Handle) centre;
    GridTable own = (GridTable) space.among(handle);
    return gather(own.spotOf(handle.block(), handle.index()), near, handle.place());
  }

  private Occupants gather(long spot, Neighbourhood near, long except) {
    boolean alone = near.radius() == 0;
    restart();
    for (int number : tables) {
      GridTable entities = space.living(number);
      if (entities != null) {
        int from = size;
        if (alone) {
          entities.index().gather(space.grid.cellAt(spot), this);
        } else {
          entities.index().gather(Spot.x(spot), Spot.y(spot), near, this);
        }
        putInOrder(from, except);
      }
    }
    return this;
  }
}
