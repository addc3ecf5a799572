package dev.orrery.oracle;

import dev.orrery.Box;
import dev.orrery.DimensionView;
import dev.orrery.DoubleLayer;
import dev.orrery.Grid;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.Region;
import java.util.Arrays;
import java.util.List;

/** Orrery's layers, behind the program's interface. */
record RealTerrain(DimensionView view) implements Terrain {
  static final DoubleLayer HEAT =
      Layer.ofDoubles("heat", Box.sized(66, 66)).withBlank(Plot.HEAT.blank);
  static final IntLayer ROCK =
      Layer.ofBytes("rock", box(Plot.ROCK.window)).withBlank((int) Plot.ROCK.blank);

  @Override
  public double get(Plot plot, Plot.Area cell) {
    return plot == Plot.HEAT
        ? view.layer(HEAT).get(cell.x(), cell.y())
        : view.layer(ROCK).get(cell.x(), cell.y(), cell.z());
  }

  @Override
  public void set(Plot plot, Plot.Area cell, double value) {
    if (plot == Plot.HEAT) {
      view.layer(HEAT).set(cell.x(), cell.y(), value);
    } else {
      view.layer(ROCK).set(cell.x(), cell.y(), cell.z(), (int) value);
    }
  }

  @Override
  public List<Double> read(Plot plot, Plot.Area area) {
    return Arrays.stream(grid(plot).read(box(area)).toDoubles()).boxed().toList();
  }

  @Override
  public void write(Plot plot, Plot.Area area, List<Double> values) {
    double[] doubles = new double[values.size()];
    byte[] bytes = new byte[values.size()];
    for (int i = 0; i < doubles.length; i++) {
      doubles[i] = values.get(i);
      bytes[i] = (byte) doubles[i];
    }
    grid(plot)
        .write(plot == Plot.HEAT ? Region.of(box(area), doubles) : Region.of(box(area), bytes));
  }

  @Override
  public void drop(Plot plot, Plot.Area area) {
    grid(plot).drop(box(area));
  }

  private Grid grid(Plot plot) {
    return plot == Plot.HEAT ? view.layer(HEAT) : view.layer(ROCK);
  }

  private static Box box(Plot.Area area) {
    return Box.at(area.x(), area.y(), area.z(), area.width(), area.height(), area.depth());
  }
}
