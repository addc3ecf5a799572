package dev.orrery.internal.space;

import dev.orrery.internal.field.SpaceDef;

/**
 * One axis of a continuous space, from {@code min} to {@code max}.
 *
 * @param half the offset beyond which the way across the <i>seam</i>, where the ends are joined, is
 *     shorter. It is infinite if the axis does not wrap.
 * @param slack more than rounding can shift a coordinate
 */
record Axis(double min, double max, double size, double half, double slack, Edges edges) {
  /** What becomes of a coordinate beyond an end. */
  enum Edges {
    REFUSING,
    CLAMPING,
    WRAPPING
  }

  static final double MIN_SIZE = 1e-9;
  static final double MAX_SIZE = 1e15;

  /** How far from 0 an axis may start, in sizes. Further out, doubles are too coarse for it. */
  static final double MAX_SIZES_FROM_ZERO = 1e6;

  /** The z of a 2D space, in which every point has 0. */
  static final Axis FLAT = of(0, MIN_SIZE, Edges.REFUSING);

  static Axis of(double min, double size, Edges edges) {
    double half = edges == Edges.WRAPPING ? size / 2 : Double.POSITIVE_INFINITY;
    return new Axis(min + 0.0, min + size, size, half, SpaceDef.slackOf(min, size), edges);
  }

  boolean wraps() {
    return edges == Edges.WRAPPING;
  }

  boolean holds(double at) {
    return at >= min && (at < max || (at == max && !wraps()));
  }

  /** The coordinate as it is stored, or NaN if the axis has no such point. */
  double fit(double at) {
    if (holds(at)) {
      return at + 0.0;
    }
    if (!wraps()) {
      return edges == Edges.CLAMPING && Double.isFinite(at) ? (at < min ? min : max) : Double.NaN;
    }
    double rest = (at - min) % size;
    double wrapped = min + (rest < 0 ? rest + size : rest);
    return wrapped == max ? min : wrapped;
  }

  /** The shortest way from one stored coordinate to another. */
  double offset(double from, double to) {
    double direct = to - from;
    return Math.abs(direct) <= half ? direct : direct - Math.copySign(size, direct);
  }
}
