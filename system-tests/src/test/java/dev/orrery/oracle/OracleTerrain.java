package dev.orrery.oracle;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The oracle's layers: a map of the cells that are not blank. */
final class OracleTerrain implements Terrain {
  private final Map<Integer, Double> cells = new HashMap<>();
  private final Coverage coverage;

  OracleTerrain(Coverage coverage) {
    this.coverage = coverage;
  }

  boolean isBlank() {
    return cells.isEmpty();
  }

  @Override
  public double get(Plot plot, Plot.Area cell) {
    return cells.getOrDefault(key(plot, cell), plot.blank);
  }

  @Override
  public void set(Plot plot, Plot.Area cell, double value) {
    coverage.count(Feature.CELL_SET);
    put(plot, cell, value);
  }

  @Override
  public List<Double> read(Plot plot, Plot.Area area) {
    return IntStream.range(0, area.size()).mapToObj(i -> get(plot, area.cell(i))).toList();
  }

  @Override
  public void write(Plot plot, Plot.Area area, List<Double> values) {
    coverage.count(Feature.REGION_WRITTEN);
    IntStream.range(0, area.size()).forEach(i -> put(plot, area.cell(i), values.get(i)));
  }

  @Override
  public void drop(Plot plot, Plot.Area area) {
    int before = cells.size();
    IntStream.range(0, area.size()).forEach(i -> put(plot, area.cell(i), plot.blank));
    coverage.countIf(cells.size() < before, Feature.CELLS_DROPPED);
  }

  private void put(Plot plot, Plot.Area cell, double value) {
    if (Double.compare(value, plot.blank) == 0) {
      cells.remove(key(plot, cell));
    } else {
      cells.put(key(plot, cell), value);
    }
  }

  /** A number, since a checkpoint would look into a record. */
  private static int key(Plot plot, Plot.Area cell) {
    return ((plot.ordinal() * 100 + cell.z()) * 100 + cell.y()) * 100 + cell.x();
  }
}
