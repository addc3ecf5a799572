package dev.orrery;

import dev.orrery.internal.layer.CellBlock;

/**
 * An immutable block of at most 2^27 cells. It is a value, so any thread may make or read one, and
 * a message, a command or a field may hold it. Only Orrery implements this.
 *
 * <p>Arrays are copied on the way in and out. In them x runs fastest, then y, then z. Reading cells
 * as a type that cannot hold all values of their own throws {@link IllegalArgumentException}.
 */
public interface Region {
  /** A region that fills a box with a copy of these bytes. */
  static Region of(Box box, byte[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region that fills a box with a copy of these shorts. */
  static Region of(Box box, short[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region that fills a box with a copy of these ints. */
  static Region of(Box box, int[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region that fills a box with a copy of these floats. */
  static Region of(Box box, float[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region that fills a box with a copy of these doubles. */
  static Region of(Box box, double[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** The box that the cells fill. */
  Box box();

  /** A region with these cells and its lowest corner at (x, y, z). It copies nothing. */
  Region movedTo(int x, int y, int z);

  /** A copy of the cells, in which x runs fastest, as bytes. */
  byte[] toBytes();

  /** A copy of the cells, in which x runs fastest, as shorts. */
  short[] toShorts();

  /** A copy of the cells, in which x runs fastest, as ints. */
  int[] toInts();

  /** A copy of the cells, in which x runs fastest, as floats. */
  float[] toFloats();

  /** A copy of the cells, in which x runs fastest, as doubles. */
  double[] toDoubles();
}
