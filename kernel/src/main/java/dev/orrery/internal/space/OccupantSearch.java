package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Found;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Table;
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
    return gather(space.cellAt(centre.x(), centre.y()), near, Place.NOWHERE);
  }

  @Override
  public Occupants around(Entity centre, Neighbourhood near) {
    checkUse();
    long place = space.placeOf(centre);
    return gather(space.cellOf(place), near, place);
  }

  private Occupants gather(int cell, Neighbourhood near, long except) {
    boolean alone = near.radius() == 0;
    restart();
    for (int number : tables) {
      Table table = lease.population.tableNumbered(number);
      if (table != null && table.livingCount() > 0) {
        int from = size;
        if (alone) {
          space.indexOf(table).gatherCells(table, cell, cell, this);
        } else {
          space.indexOf(table).gather(table, space.grid.x(cell), space.grid.y(cell), near, this);
        }
        putInOrder(from, except);
      }
    }
    return this;
  }
}
