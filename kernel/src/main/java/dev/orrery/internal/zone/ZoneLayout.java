package dev.orrery.internal.zone;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.model.ZoneSpec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The zones of one dimension, numbered along x first. */
final class ZoneLayout {
  static final int COLOURS = 4;
  static final byte ALL_COLOURS = (1 << COLOURS) - 1;
  static final int NONE = ZoneAxis.NONE;

  /** A zone's number fits a char. */
  private static final int MAX_ZONES = 1 << Character.SIZE;

  final ZoneSpec spec;
  private final ZoneAxis alongX;
  private final ZoneAxis alongY;
  private final byte[] colours;

  /** For each zone, the least and the first too great x, and then y, that no other can reach. */
  private final double[] interiors;

  /** Cuts the space at the size that it has now. */
  ZoneLayout(ZoneSpec spec, Contents contents) {
    this.spec = spec;
    double width = extentOf(contents, 0);
    double height = extentOf(contents, 1);
    if (ZoneAxis.countFor(spec, width) * ZoneAxis.countFor(spec, height) > MAX_ZONES) {
      throw new IllegalStateException(
          "a dimension has at most %s zones, and space %s is %s by %s; raise their size from %s"
              .formatted(
                  MAX_ZONES,
                  Names.quote(spec.space().name()),
                  ZoneSpec.text(width),
                  ZoneSpec.text(height),
                  ZoneSpec.text(spec.size())));
    }
    boolean hasLayers = !contents.layers.layers().isEmpty();
    alongX = new ZoneAxis(spec, width, hasLayers);
    alongY = new ZoneAxis(spec, height, hasLayers);
    colours = new byte[alongX.count * alongY.count];
    interiors = new double[4 * colours.length];
    for (int zone = 0; zone < colours.length; zone++) {
      interiors[4 * zone] = alongX.interiorStart(stripX(zone));
      interiors[4 * zone + 1] = alongX.interiorEnd(stripX(zone));
      interiors[4 * zone + 2] = alongY.interiorStart(stripY(zone));
      interiors[4 * zone + 3] = alongY.interiorEnd(stripY(zone));
      colours[zone] = (byte) (stripX(zone) % 2 + 2 * (stripY(zone) % 2));
    }
  }

  private double extentOf(Contents contents, int axis) {
    FieldDef size = spec.space().variables().get(axis);
    return ((Number) Objects.requireNonNull(contents.variables.cell(size, 0))).doubleValue();
  }

  int count() {
    return colours.length;
  }

  int colourOf(int zone) {
    return colours[zone];
  }

  private int zoneOf(int stripX, int stripY) {
    return stripY * alongX.count + stripX;
  }

  private int stripX(int zone) {
    return zone % alongX.count;
  }

  private int stripY(int zone) {
    return zone / alongX.count;
  }

  /** The zone that runs last. It owns the entities that have no position. */
  int lastZone() {
    return zoneOf(lastOdd(alongX.count), lastOdd(alongY.count));
  }

  private static int lastOdd(int count) {
    return Math.max(0, count - 1 - count % 2);
  }

  int zoneAt(double x, double y) {
    return zoneOf(alongX.stripOf(x), alongY.stripOf(y));
  }

  /** A bit for the colour of a zone if a point is known to be in its interior, and else all. */
  @SuppressWarnings("ShortCircuitBoolean") // A branch could not be predicted.
  byte coloursNear(int zone, @Nullable Locator at) {
    if (at == null) {
      return ALL_COLOURS;
    }
    boolean isInside =
        at.x >= interiors[4 * zone]
            & at.x < interiors[4 * zone + 1]
            & at.y >= interiors[4 * zone + 2]
            & at.y < interiors[4 * zone + 3];
    return (byte) (isInside ? 1 << colours[zone] : ALL_COLOURS);
  }

  /** The only zone of a colour whose window can hold a point, or none. */
  int nearestZone(double x, double y, int colour) {
    int stripX = alongX.nearestStrip(x, colour % 2);
    int stripY = alongY.nearestStrip(y, colour / 2);
    return stripX == NONE || stripY == NONE ? NONE : zoneOf(stripX, stripY);
  }

  /** A zone with its margin, widened by {@code more} as far as there is room. */
  Reach reachOf(int zone, double more) {
    return new Reach(
        alongX.spanOf(stripX(zone), more),
        alongY.spanOf(stripY(zone), more),
        spec.reach(),
        more > 0 && (alongX.isCramped(more) || alongY.isCramped(more)));
  }
}
