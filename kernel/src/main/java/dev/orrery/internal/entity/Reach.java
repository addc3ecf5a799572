package dev.orrery.internal.entity;

import dev.orrery.Box;
import dev.orrery.internal.model.ZoneSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * The rectangle in which one zone's hook may look and write: the zone, and a margin around it.
 *
 * @param limit the reach as it was declared
 * @param isCramped whether the margin is less than an entity of the zone needs
 */
public record Reach(Span alongX, Span alongY, double limit, boolean isCramped) {
  /** What to do with the work that no zone can do. */
  public static final String ADVICE = "do that in a oncePerTick hook";

  /**
   * One axis of the rectangle, from {@code low} up to but without {@code high}. An end that no
   * other zone lies beyond is infinite.
   *
   * @param first the zone's own least coordinate, and {@code last} its greatest
   * @param origin the least coordinate of the axis
   * @param period the size of the axis if it wraps, and else infinite
   * @param crosses whether it runs over the end of a wrapping axis, so that high is the lower
   */
  public record Span(
      double first,
      double last,
      double low,
      double high,
      double origin,
      double period,
      boolean crosses) {
    /** Whether it holds all within a radius of a coordinate. */
    public boolean holds(double at, double radius) {
      if (!crosses) {
        return at - radius >= low && at + radius < high;
      }
      return at >= low
          ? at - radius >= low && at + radius < high + period
          : at - radius >= low - period && at + radius < high;
    }

    /** How far a coordinate is outside the zone itself. */
    public double distanceTo(double at) {
      double direct = Math.max(0, Math.max(first - at, at - last));
      return Math.min(direct, Math.abs(period - (last - first) - direct));
    }

    private double neededFor(double from, double to) {
      double ofEnds = Math.max(distanceTo(from), distanceTo(to));
      return Math.max(ofEnds, Math.ceil((to - from - (last - first)) / 2));
    }

    /** The first and last cell of each run of the cells of a layer that it touches. */
    private int[] cells() {
      int from = (int) Math.floor(low);
      int to = (int) (Math.ceil(high) - 1);
      return crosses
          ? new int[] {from, (int) (Math.ceil(origin + period) - 1), (int) Math.floor(origin), to}
          : new int[] {from, to};
    }
  }

  public boolean holds(double x, double y) {
    return alongX.holds(x, 0) && alongY.holds(y, 0);
  }

  /** Throws unless the hook may use all within a radius of a point, for a purpose. */
  public void require(double x, double y, double radius, String purpose) {
    if (radius > limit || !alongX.holds(x, radius) || !alongY.holds(y, radius)) {
      throw tooFar(x, y, radius, purpose);
    }
  }

  private IllegalStateException tooFar(double x, double y, double radius, String purpose) {
    String point = "(%s, %s)".formatted(ZoneSpec.text(x), ZoneSpec.text(y));
    String place = radius == 0 ? point : "within " + ZoneSpec.text(radius) + " of " + point;
    return new IllegalStateException(explain(purpose + " " + place, distanceTo(x, y) + radius));
  }

  /** How far a point is outside the zone itself, along the axis on which it is further. */
  public double distanceTo(double x, double y) {
    return Math.max(alongX.distanceTo(x), alongY.distanceTo(y));
  }

  /** The least reach with which the hook might use a box of cells. */
  public double neededFor(Box box) {
    return Math.max(
        alongX.neededFor(box.minX(), box.maxX()), alongY.neededFor(box.minY(), box.maxY()));
  }

  /** The message for something that would need a greater reach. */
  public String explain(String what, double needed) {
    return "%s is too far for %s: it needs a reach of at least %s, and the zones have %s; %s, or %s"
        .formatted(
            what,
            this,
            ZoneSpec.text(needed),
            ZoneSpec.text(limit),
            isCramped
                ? "another zone has moved an entity of this one, so make the zones larger"
                : "raise the reach in zones(...)",
            ADVICE);
  }

  /** The error for something that no zone can do. */
  public static IllegalStateException refusal(String toDo) {
    return new IllegalStateException(explainRefusal(toDo));
  }

  /** The message for something that no zone can do. */
  public static String explainRefusal(String toDo) {
    return "a hook that runs for one zone cannot %s; %s".formatted(toDo, ADVICE);
  }

  /** The zone's own cells, if it is of a grid. */
  public Box ownCells() {
    return new Box(
        (int) alongX.first, (int) alongY.first, 0, (int) alongX.last, (int) alongY.last, 0);
  }

  /** The cells of a layer that the hook may use: one box, or more where the space wraps. */
  public List<Box> cells() {
    int[] xs = alongX.cells();
    int[] ys = alongY.cells();
    List<Box> boxes = new ArrayList<>();
    for (int j = 0; j < ys.length; j += 2) {
      for (int i = 0; i < xs.length; i += 2) {
        boxes.add(
            new Box(xs[i], ys[j], Integer.MIN_VALUE, xs[i + 1], ys[j + 1], Integer.MAX_VALUE));
      }
    }
    return boxes;
  }

  @Override
  public String toString() {
    return "the zone from (%s, %s) to (%s, %s)"
        .formatted(
            ZoneSpec.text(alongX.first),
            ZoneSpec.text(alongY.first),
            ZoneSpec.text(alongX.last),
            ZoneSpec.text(alongY.last));
  }
}
