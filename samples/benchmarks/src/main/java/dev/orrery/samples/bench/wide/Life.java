package dev.orrery.samples.bench.wide;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A tick of Conway's Life on a square of bytes, through a parallel loop on one thread. */
final class Life implements Workload {
  private static final IntLayer CELLS = Layer.ofBytes("cells", Box.sized(4096, 4096));

  /** The cells that live and die. A dead rim lies around them. */
  private final Box field;

  private final LocalSimulation world;
  private byte[][] cells;
  private byte[][] next;

  Life(int side) {
    field = Box.at(1, 1, side, side);
    cells = new byte[side + 2][side + 2];
    next = new byte[side + 2][side + 2];
    SplittableRandom random = new SplittableRandom(1);
    for (int cell = 0; cell < side * side; cell++) {
      cells[1 + cell / side][1 + cell % side] = (byte) random.nextInt(2);
    }
    world =
        LocalSimulation.start(
            Model.builder()
                .dimension(
                    "life",
                    d ->
                        d.layers(CELLS)
                            .onCreate(this::copyCells)
                            .onTick(dim -> dim.inParallel(field, Life::step)))
                .build());
  }

  private void copyCells(Dimension dim) {
    IntGrid grid = dim.layer(CELLS);
    for (int y = 0; y < cells.length; y++) {
      for (int x = 0; x < cells.length; x++) {
        grid.set(x, y, cells[y][x]);
      }
    }
  }

  private static void step(Dimension part, Box tile) {
    IntGrid grid = part.layer(CELLS);
    for (int y = tile.minY(); y <= tile.maxY(); y++) {
      for (int x = tile.minX(); x <= tile.maxX(); x++) {
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++) {
          for (int dx = -1; dx <= 1; dx++) {
            alive += grid.get(x + dx, y + dy);
          }
        }
        grid.set(x, y, rule(grid.get(x, y), alive));
      }
    }
  }

  /** {@code alive} counts the cell itself too. */
  private static int rule(int cell, int alive) {
    return alive == 3 ? 1 : alive == 4 ? cell : 0;
  }

  @Override
  public void ours() {
    world.step();
  }

  @Override
  public void plain() {
    for (int y = 1; y < cells.length - 1; y++) {
      for (int x = 1; x < cells.length - 1; x++) {
        int alive = 0;
        for (int dy = -1; dy <= 1; dy++) {
          for (int dx = -1; dx <= 1; dx++) {
            alive += cells[y + dy][x + dx];
          }
        }
        next[y][x] = (byte) rule(cells[y][x], alive);
      }
    }
    byte[][] spare = cells;
    cells = next;
    next = spare;
  }

  @Override
  public double ourResult() {
    return world.read(view -> (double) view.dimension("life").layer(CELLS).count(field, 1));
  }

  @Override
  public double plainResult() {
    return Arrays.stream(cells)
        .mapToInt(line -> IntStream.range(0, line.length).map(x -> line[x]).sum())
        .sum();
  }

  @Override
  public void close() {
    world.close();
  }
}
