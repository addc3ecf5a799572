package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.SearchResultList;
import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;

/** A searcher of a grid, or one of its results. */
final class OccupantList extends SearchResultList implements Occupants {
  private static final Neighbourhood ONE_CELL = Neighbourhood.moore(0);

  private final OccupantSearch search;

  OccupantList(OccupantSearch search, boolean isResult) {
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
    return new OccupantList(search, true);
  }

  @Override
  public Occupants around(Entity centre, Neighbourhood near) {
    search.around((Handle) centre, near);
    return new OccupantList(search, true);
  }
}
