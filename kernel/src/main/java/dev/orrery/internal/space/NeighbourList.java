package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.SearchResultList;
import dev.orrery.space.Neighbours;

/** A searcher of a continuous space, or one of its results. */
final class NeighbourList extends SearchResultList implements Neighbours {
  final NeighbourSearch search;

  NeighbourList(NeighbourSearch search, boolean isResult) {
    super(search, isResult);
    this.search = search;
  }

  @Override
  public Neighbours within(Entity centre, double radius) {
    return search.findWithin(search.aimAt((Handle) centre), radius);
  }

  @Override
  public Neighbours within(double x, double y, double radius) {
    return search.findWithin(search.aimAt(2, x, y, 0), radius);
  }

  @Override
  public Neighbours within(double x, double y, double z, double radius) {
    return search.findWithin(search.aimAt(3, x, y, z), radius);
  }

  @Override
  public Neighbours nearest(Entity centre, int count) {
    return search.findNearest(search.aimAt((Handle) centre), count);
  }

  @Override
  public Neighbours nearest(double x, double y, int count) {
    return search.findNearest(search.aimAt(2, x, y, 0), count);
  }

  @Override
  public Neighbours nearest(double x, double y, double z, int count) {
    return search.findNearest(search.aimAt(3, x, y, z), count);
  }

  @Override
  public double dx(int index) {
    return search.offset(checked(index), 0);
  }

  @Override
  public double dy(int index) {
    return search.offset(checked(index), 1);
  }

  @Override
  public double dz(int index) {
    return search.offset(checked(index), 2);
  }

  @Override
  public double distance(int index) {
    return search.distance(checked(index));
  }
}
