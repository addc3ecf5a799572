package dev.orrery.oracle;

import java.util.List;

/** The layers of the random models, as both sides know them. */
enum Plot {
  /** Doubles, 66 by 66. Its window lies where four pages meet. */
  HEAT(Double.NaN, new Area(61, 62, 0, 5, 4, 1)),
  /** Bytes, in three dimensions. Its window is all of it. */
  ROCK(-1, new Area(-2, -1, -1, 3, 2, 2));

  static final List<Plot> ALL = List.of(values());

  final double blank;

  /** The cells that programs use. */
  final Area window;

  /** A block of cells, by its lowest corner and its size. */
  record Area(int x, int y, int z, int width, int height, int depth) {
    int size() {
      return width * height * depth;
    }

    /** The cell at an index, with x running fastest. */
    Area cell(int i) {
      return new Area(x + i % width, y + i / width % height, z + i / width / height, 1, 1, 1);
    }
  }

  Plot(double blank, Area window) {
    this.blank = blank;
    this.window = window;
  }
}
