package dev.orrery;

/** The cells of an {@link IntLayer}. The methods without {@code z} are for 2D layers alone. */
public interface IntGrid extends Grid {
  /** Reads a cell of a 2D layer. */
  int get(int x, int y);

  /** Reads a cell. */
  int get(int x, int y, int z);

  /** Writes a cell of a 2D layer. It throws for a value that the layer's type cannot hold. */
  void set(int x, int y, int value);

  /** Writes a cell. It throws for a value that the layer's type cannot hold. */
  void set(int x, int y, int z, int value);

  /**
   * Moves each cell of a box toward 0 by an amount of 0 or more, and stops it at 0. If the blank
   * value is 0 the box may be of any size, and only its allocated pages cost time. Any other blank
   * value decays too, and the box may then have at most 2^27 cells.
   */
  void decay(Box box, int amount);

  /**
   * How many cells of a box hold a value. Only the box's allocated pages cost time. For the blank
   * value it throws if the box has more cells than a long can count, as {@link Box#PLANE} has.
   */
  long count(Box box, int value);
}
