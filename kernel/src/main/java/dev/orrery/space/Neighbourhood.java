package dev.orrery.space;

import java.util.Objects;

/**
 * The cells within a radius of a cell of a {@link GridSpace}, the radius included. The edges of a
 * bounded grid cut it off. In a wrapping grid it holds no cell twice, however large its radius.
 */
public record Neighbourhood(Shape shape, int radius) {
  /** How the distance between two cells is measured. */
  public enum Shape {
    /** The distance is the larger of the offsets along x and y, which makes a square. */
    MOORE,
    /** The distance is the sum of the offsets along x and y, which makes a diamond. */
    VON_NEUMANN
  }

  /** Throws for a negative radius. */
  public Neighbourhood {
    Objects.requireNonNull(shape, "shape");
    if (radius < 0) {
      throw new IllegalArgumentException("a radius is at least 0, not " + radius);
    }
  }

  /** A square, which at radius 1 has 8 cells around its centre. */
  public static Neighbourhood moore(int radius) {
    return new Neighbourhood(Shape.MOORE, radius);
  }

  /** A diamond, which at radius 1 has 4 cells around its centre. */
  public static Neighbourhood vonNeumann(int radius) {
    return new Neighbourhood(Shape.VON_NEUMANN, radius);
  }
}
