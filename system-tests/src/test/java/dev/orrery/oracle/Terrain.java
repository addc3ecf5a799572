package dev.orrery.oracle;

import java.util.List;

/** A dimension's layers, as the program sees them on either side. */
interface Terrain {
  double get(Plot plot, Plot.Area cell);

  void set(Plot plot, Plot.Area cell, double value);

  List<Double> read(Plot plot, Plot.Area area);

  void write(Plot plot, Plot.Area area, List<Double> values);

  void drop(Plot plot, Plot.Area area);
}
