package dev.orrery;

/** The cells of a {@link DoubleLayer}. The methods without {@code z} are for 2D layers alone. */
public interface DoubleGrid extends Grid {
  /** Reads a cell. */
  double get(int x, int y);

  /** Reads a cell. */
  double get(int x, int y, int z);

  /** Writes a cell. */
  void set(int x, int y, double value);

  /** Writes a cell. */
  void set(int x, int y, int z, double value);
}
