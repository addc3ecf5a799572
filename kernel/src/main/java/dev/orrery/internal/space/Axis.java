package dev.orrery.internal.space;

/**
 * One axis of a continuous space.
 *
 * @param half the offset beyond which the way across the <i>seam</i>, where the ends are joined, is
 *     shorter. It is infinite if the axis does not wrap.
 */
record Axis(double size, double half, Edges edges) {
  /** What becomes of a coordinate beyond an end. */
  enum Edges {
    REFUSING,
    CLAMPING,
    WRAPPING
  }

  static final double MIN_SIZE = 1e-9;
  static final double MAX_SIZE = 1e15;

  /** The z of a 2D space, in which every point has 0. */
  static final Axis FLAT = of(MIN_SIZE, Edges.REFUSING);

  static Axis of(double size, Edges edges) {
    return new Axis(size, edges == Edges.WRAPPING ? size / 2 : Double.POSITIVE_INFINITY, edges);
  }

  boolean wraps() {
    return edges == Edges.WRAPPING;
  }

  boolean holds(double at) {
    return at >= 0 && (at < size || (at == size && !wraps()));
  }

  /** The coordinate as it is stored, or NaN if the axis has no such point. */
  double fit(double at) {
    if (holds(at)) {
      return at + 0.0;
    }
    if (!wraps()) {
      return edges == Edges.CLAMPING && Double.isFinite(at) ? (at < 0 ? 0 : size) : Double.NaN;
    }
    double rest = at % size;
    double wrapped = rest < 0 ? rest + size : rest + 0.0;
    return wrapped == size ? 0 : wrapped;
  }

  /** The shortest way from one stored coordinate to another. */
  double offset(double from, double to) {
    double direct = to - from;
    return Math.abs(direct) <= half ? direct : direct - Math.copySign(size, direct);
  }
}
