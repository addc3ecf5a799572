package dev.orrery.internal.model;

import dev.orrery.DimensionBuilder;
import dev.orrery.Query;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a type of dimension is cut into zones.
 *
 * @param wholeHooks the names of the tick hooks that run once for the whole dimension
 */
public record ZoneSpec(
    SpaceDef space,
    double size,
    double reach,
    Set<String> wholeHooks,
    @Nullable Keepers keepers,
    DimensionBuilder.@Nullable GenerateHook onGenerate) {
  /** The number of a zone that runs fits a char. Where zones sleep, those take one number. */
  public static final int MAX_AWAKE = 1 << Character.SIZE;

  private static final int MAX_UNBOUNDED_SIZE = 1 << 20;

  /** One keeper's zones are at most this many to each side, which keeps them within the limit. */
  private static final int MAX_ZONES_TO_A_SIDE = 120;

  /** The entities that keep the zones within a distance awake. */
  public record Keepers(Query kinds, double distance) {}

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
    if (space.isUnbounded() && size > MAX_UNBOUNDED_SIZE) {
      throw new IllegalArgumentException(
          "the zones of an unbounded grid have a size of at most %s, not %s"
              .formatted(MAX_UNBOUNDED_SIZE, text(size)));
    }
    if (keepers != null
        && !(keepers.distance >= 0 && keepers.distance <= MAX_ZONES_TO_A_SIDE * size)) {
      throw new IllegalArgumentException(
          "with zones of size %s, the distance of keepers is from 0 to %s, not %s"
              .formatted(text(size), text(MAX_ZONES_TO_A_SIDE * size), text(keepers.distance)));
    }
    if (onGenerate != null && !space.isUnbounded()) {
      throw new IllegalArgumentException(
          "onGenerate needs the zones of an unbounded grid; fill a bounded space in onCreate");
    }
    if (onGenerate != null && keepers == null) {
      throw new IllegalArgumentException(
          "onGenerate needs keepers(...), or each entity that it spawns would have more zones"
              + " generated");
    }
  }

  /** Whether only some of the zones run. */
  public boolean maySleep() {
    return keepers != null || space.isUnbounded();
  }

  /** Whether a zone may change a field. Those of other spaces, such as edges, stay the whole's. */
  public boolean mayChange(FieldDef field) {
    return !field.column().managed() || space.parts().contains(field);
  }

  public List<FieldDef> fieldsThatMayChange(KindDef kind) {
    return kind.fieldDefs().stream().filter(this::mayChange).toList();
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
