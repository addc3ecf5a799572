package dev.orrery;

/** The cells of a {@link DoubleLayer}. The methods without {@code z} are for 2D layers alone. */
public interface DoubleGrid extends Grid {
  /** Reads a cell of a 2D layer. */
  double get(int x, int y);

  /** Reads a cell. */
  double get(int x, int y, int z);

  /** Writes a cell of a 2D layer. */
  void set(int x, int y, double value);

  /** Writes a cell. */
  void set(int x, int y, int z, double value);

  /**
   * Diffuses the values in a box. Every cell, all at once, gives a share of its value in equal
   * parts to its 8 neighbours, or its 26 if the box is more than one cell deep. A cell keeps the
   * parts of neighbours outside the box, so the total stays the same but for rounding.
   *
   * <p>Blank cells take part, and NaN spreads. The box may have at most 2^27 cells, and they take
   * twice their memory during the call.
   *
   * @param share from 0 to 1, both included
   */
  void diffuse(Box box, double share);

  /**
   * Diffuses the values in a box, as {@link #diffuse} does, but with the box's opposite edges
   * joined. Where the box is only one or two cells across, a cell is a neighbour several times
   * over, and gets a part for each.
   */
  void diffuseWrapping(Box box, double share);

  /**
   * Takes a share of its value from each cell of a box. A result nearer to 0 than the type's {@code
   * MIN_NORMAL} becomes 0, so that a trace ends.
   *
   * <p>If the blank value is 0 or NaN, the box may be of any size, and only its allocated pages
   * cost time. Any other blank value decays too, and the box may then have at most 2^27 cells.
   *
   * @param share from 0 to 1, both included
   */
  void decay(Box box, double share);
}
