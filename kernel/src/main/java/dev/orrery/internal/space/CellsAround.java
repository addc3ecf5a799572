package dev.orrery.internal.space;

import dev.orrery.space.Cell;
import dev.orrery.space.Neighbourhood;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The cells near a cell, other than itself. */
record CellsAround(GridExtent grid, int x, int y, Neighbourhood near) implements Iterable<Cell> {
  @Override
  public Cursor iterator() {
    return new Cursor(grid, x, y, near);
  }

  /** Iterates over the cells by their offset along y, and then along x. */
  static final class Cursor implements Iterator<Cell> {
    private final GridExtent grid;
    private final int x;
    private final int y;
    private final Neighbourhood near;
    private final int lastDy;
    private int dy;
    private int dx = 1;
    private int lastDx;

    Cursor(GridExtent grid, int x, int y, Neighbourhood near) {
      this.grid = grid;
      this.x = x;
      this.y = y;
      this.near = near;
      dy = -grid.reachDown(y, grid.height(), near.radius()) - 1;
      lastDy = grid.reachUp(y, grid.height(), near.radius());
    }

    @Override
    public boolean hasNext() {
      while (dx > lastDx || (dx == 0 && dy == 0)) {
        if (dx <= lastDx) {
          dx++;
        } else if (dy == lastDy) {
          return false;
        } else {
          int radius = GridExtent.radiusOfLine(near, ++dy);
          dx = -grid.reachDown(x, grid.width(), radius);
          lastDx = grid.reachUp(x, grid.width(), radius);
        }
      }
      return true;
    }

    /** The number of the next cell, which must exist. */
    long nextNumber() {
      return grid.numberOf(
          grid.wrapped(x + dx++, grid.width()), grid.wrapped(y + dy, grid.height()));
    }

    @Override
    public Cell next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return new Cell(grid.wrapped(x + dx++, grid.width()), grid.wrapped(y + dy, grid.height()));
    }
  }
}
