package dev.orrery.space;

/** One cell of a {@link GridSpace}. It is a value. */
public record Cell(int x, int y) {
  @Override
  public String toString() {
    return "(" + x + ", " + y + ")";
  }
}
