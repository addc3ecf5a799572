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
  /** A region of bytes. */
  static Region of(Box box, byte[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region of shorts. */
  static Region of(Box box, short[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region of ints. */
  static Region of(Box box, int[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region of floats. */
  static Region of(Box box, float[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** A region of doubles. */
  static Region of(Box box, double[] cells) {
    return new CellBlock(box, cells.clone());
  }

  /** Where it lies. */
  Box box();

  /** The same cells, with their lowest corner elsewhere. It copies nothing. */
  Region movedTo(int x, int y, int z);

  /** Its cells as bytes. */
  byte[] toBytes();

  /** Its cells as shorts. */
  short[] toShorts();

  /** Its cells as ints. */
  int[] toInts();

  /** Its cells as floats. */
  float[] toFloats();

  /** Its cells as doubles. */
  double[] toDoubles();
}
