package dev.orrery.internal.model;

import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import java.util.Set;

/**
 * How a type of dimension is cut into zones.
 *
 * @param wholeHooks the names of the tick hooks that run once for the whole dimension
 */
public record ZoneSpec(SpaceDef space, double size, double reach, Set<String> wholeHooks) {
  /** Throws unless zones of that size can run side by side. */
  public ZoneSpec {
    if (!(reach >= 0 && Double.isFinite(reach))) {
      throw new IllegalArgumentException("the reach of zones is 0 or more, not " + text(reach));
    }
    if (!(size > 2 * reach && Double.isFinite(size))) {
      throw new IllegalArgumentException(
          "zones with a reach of %s need a size of more than %s, not %s"
              .formatted(text(reach), text(2 * reach), text(size)));
    }
  }

  public boolean isGrid() {
    return space.parts().get(0) instanceof FieldDef.OfInt;
  }

  /** Throws unless each cell of a layer is in reach of at most one of two zones that lie apart. */
  void requireRoomForLayers() {
    if (!isGrid() && size < 2 * reach + 2) {
      throw new IllegalArgumentException(
          "beside layers, zones with a reach of %s need a size of at least %s, not %s"
              .formatted(text(reach), text(2 * reach + 2), text(size)));
    }
  }

  /** A length or a coordinate for a message, with no fraction if it is whole. */
  public static String text(double number) {
    return number == (long) number ? Long.toString((long) number) : PortableText.of(number);
  }
}
