package dev.orrery;

/** The cells of an {@link IntLayer}. The methods without {@code z} are for 2D layers alone. */
public interface IntGrid extends Grid {
  /** Reads a cell. */
  int get(int x, int y);

  /** Reads a cell. */
  int get(int x, int y, int z);

  /** Writes a cell. It throws for a value that the layer's type cannot hold. */
  void set(int x, int y, int value);

  /** Writes a cell. It throws for a value that the layer's type cannot hold. */
  void set(int x, int y, int z, int value);
}
