package dev.orrery.internal.space;

import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SearchResult;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;

/** Searches a grid. */
final class OccupantSearch extends SearchResult {

  private final GridState space;
  private final int[] tables;

  OccupantSearch(Lease lease, GridState space, Query among) {
    super(lease);
    this.space = space;
    tables = space.tablesOf(among);
  }

  void around(Cell centre, Neighbourhood near) {
    checkUse();
    gather(space.spotAt(centre.x(), centre.y()), near, RowAddress.NOWHERE);
  }

  void around(Handle centre, Neighbourhood near) {
    checkUse();
    GridTable own = (GridTable) space.among(centre);
    gather(own.spotOf(centre.block(), centre.index()), near, centre.place());
  }

  private void gather(long spot, Neighbourhood near, long except) {
    boolean alone = near.radius() == 0;
    restart();
    for (int number : tables) {
      GridTable entities = space.living(number);
      if (entities != null) {
        int from = size;
        if (alone) {
          entities.index().gather(space.grid.cellAt(spot), this);
        } else {
          entities.index().gather(PackedCell.x(spot), PackedCell.y(spot), near, this);
        }
        putInOrder(from, except);
      }
    }
  }
}
