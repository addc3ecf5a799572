package dev.orrery.internal.view;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.ViewSpec;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link ViewSpec}.
 *
 * @param kinds null for all that are in the space
 * @param atAnyHeight whether its box is flat, and it has been given no heights
 */
public record ViewDef(
    Capture.Target target,
    @Nullable SpaceDef space,
    @Nullable List<Kind> kinds,
    List<Field> fields,
    List<Layer> layers,
    boolean atAnyHeight)
    implements ViewSpec {
  public static ViewDef around(EntityId entity, Space space, double radius) {
    if (!(radius >= 0 && radius <= 2.0 * SpaceDef.FAR)) {
      throw new IllegalArgumentException("a view's radius is from 0 to 2^30, not " + radius);
    }
    Objects.requireNonNull(entity, "entity");
    return create(
        new Capture.Target(entity, radius, "", Box.SPACE), Objects.requireNonNull(space, "space"));
  }

  public static ViewDef of(String dimension, @Nullable Space space, Box box) {
    Objects.requireNonNull(dimension, "dimension");
    return create(
        new Capture.Target(null, 0, dimension, Objects.requireNonNull(box, "box")), space);
  }

  private static ViewDef create(Capture.Target target, @Nullable Space space) {
    SpaceDef def = (SpaceDef) space;
    if (def != null && def.hasEdges()) {
      throw new IllegalArgumentException(
          "a view needs positions, and %s is a network".formatted(Names.quote(def.name())));
    }
    return new ViewDef(target, def, null, List.of(), List.of(), target.box().isFlat());
  }

  @Override
  public ViewDef kinds(Kind... chosen) {
    return new ViewDef(target, space, List.of(chosen), fields, layers, atAnyHeight);
  }

  @Override
  public ViewDef fields(Field... chosen) {
    return new ViewDef(target, space, kinds, List.of(chosen), layers, atAnyHeight);
  }

  @Override
  public ViewDef layers(Layer... chosen) {
    return new ViewDef(target, space, kinds, fields, List.of(chosen), atAnyHeight);
  }

  @Override
  public ViewDef heights(int minZ, int maxZ) {
    Box all = target.box();
    Box box = new Box(all.minX(), all.minY(), minZ, all.maxX(), all.maxY(), maxZ);
    Capture.Target within =
        new Capture.Target(target.entity(), target.radius(), target.dimension(), box);
    return new ViewDef(within, space, kinds, fields, layers, false);
  }
}
