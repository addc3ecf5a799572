package dev.orrery.internal.space;

import java.util.Arrays;

/** Points in a chain for each cell, which follows their moves. */
final class Bins extends CellBins {
  private final Buckets chains;

  Bins(PointTable entities, double radius) {
    this(
        entities,
        radius,
        new Buckets(entities.table.rows.size(), cellsFor(entities.space, radius), null));
  }

  private Bins(PointTable entities, double radius, Buckets chains) {
    super(entities, chains.capacity, radius);
    this.chains = chains;
    Arrays.fill(points, Double.NaN);
    entities.forEachPlaced(this::put);
  }

  @Override
  void put(int row, double x, double y, double z) {
    chains.unlink(row);
    store(row, x, y, z);
    if (!Double.isNaN(x)) {
      chains.link(row, chains.bucketOf(cellOf(x, y, z)));
    }
  }

  @Override
  void offerCells(long first, int count, SearchSphere sphere, NeighbourSearch search) {
    for (int i = 0; i < count; i++) {
      int bucket = chains.bucketOf(first + i);
      for (int node = chains.firstNode(bucket); node != 0; node = chains.nodeAfter(node)) {
        search.offer(node - 1, node - 1, squareOf(node - 1, sphere));
      }
    }
  }

  @Override
  void offerAll(SearchSphere sphere, NeighbourSearch search) {
    for (int row = 0; row < Math.min(table.rows.size(), capacity); row++) {
      if (!Double.isNaN(points[axes * row])) {
        search.offer(row, row, squareOf(row, sphere));
      }
    }
  }
}
