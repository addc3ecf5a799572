package dev.orrery;

import dev.orrery.RandomLayer.Cell;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** What a box of a layer should hold: a plain array, changed in the plainest way. */
record CellArray(Box box, double[] cells) {
  CellArray copy() {
    return new CellArray(box, cells.clone());
  }

  void update(Box part, DoubleUnaryOperator change) {
    for (Cell cell : Cell.allIn(part)) {
      cells[indexOf(cell)] = change.applyAsDouble(cells[indexOf(cell)]);
    }
  }

  long count(Box part, int value) {
    return Cell.allIn(part).stream().filter(cell -> cells[indexOf(cell)] == value).count();
  }

  /** Each cell hands out its parts, one neighbour at a time. */
  void diffuse(Box part, double share, boolean wraps) {
    double[] before = cells.clone();
    int reachZ = part.depth() > 1 ? 1 : 0;
    List<Cell> steps = Cell.allIn(new Box(-1, -1, -reachZ, 1, 1, reachZ));
    steps.remove(new Cell(0, 0, 0));
    for (Cell from : Cell.allIn(part)) {
      double given = before[indexOf(from)] * share / steps.size();
      for (Cell step : steps) {
        long x = (long) from.x() + step.x();
        long y = (long) from.y() + step.y();
        long z = (long) from.z() + step.z();
        Cell to =
            new Cell(
                wrap(x, part.minX(), part.width()),
                wrap(y, part.minY(), part.height()),
                wrap(z, part.minZ(), part.depth()));
        if (wraps || (to.x() == x && to.y() == y && to.z() == z)) {
          cells[indexOf(from)] -= given;
          cells[indexOf(to)] += given;
        }
      }
    }
  }

  int indexOf(Cell at) {
    long row = (at.z() - box.minZ()) * box.height() + (at.y() - box.minY());
    return (int) (row * box.width() + (at.x() - box.minX()));
  }

  private static int wrap(long position, int first, long size) {
    return (int) (first + Math.floorMod(position - first, size));
  }
}
