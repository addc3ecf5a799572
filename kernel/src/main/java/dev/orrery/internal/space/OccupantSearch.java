package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;

/** Searches a grid. */
final class OccupantSearch extends Search {

  private final GridState space;
  private final int[] tables;

  OccupantSearch(Lease lease, GridState space, Query among) {
    super(lease);
    this.space = space;
    tables = space.tablesOf(among);
  }

  void around(Cell centre, Neighbourhood near) {
    checkUse();
    gather(space.xyAt(centre.x(), centre.y()), near, RowAddress.NOWHERE);
  }

  void around(Handle centre, Neighbourhood near) {
    checkUse();
    GridTable own = (GridTable) space.spaceTableOf(centre);
    gather(own.xyOf(centre.block(), centre.index()), near, centre.address());
  }

  private void gather(long xy, Neighbourhood near, long except) {
    space.requireUsable(xy, near.radius());
    boolean alone = near.radius() == 0;
    restart();
    for (int number : tables) {
      GridTable entities = space.nonEmpty(number);
      if (entities != null) {
        int from = size;
        if (alone) {
          entities.index(false).gather(space.grid.cellAt(xy), this);
        } else {
          entities.index(false).gather(PackedCell.x(xy), PackedCell.y(xy), near, this);
        }
        if (size - from > 1 || except != RowAddress.NOWHERE) {
          putInOrder(from, except);
        }
      }
    }
    finish();
  }

  /** The user's searcher of a grid, or one of its results. */
  static final class Results extends ResultList implements Occupants {
    private static final Neighbourhood ONE_CELL = Neighbourhood.moore(0);

    private final OccupantSearch search;

    Results(OccupantSearch search, boolean isResult) {
      super(search, isResult);
      this.search = search;
    }

    @Override
    public Occupants at(Cell cell) {
      return around(cell, ONE_CELL);
    }

    @Override
    public Occupants around(Cell centre, Neighbourhood near) {
      search.around(centre, near);
      return new Results(search, true);
    }

    @Override
    public Occupants around(Entity centre, Neighbourhood near) {
      search.around((Handle) centre, near);
      return new Results(search, true);
    }
  }
}
