package dev.orrery;

import dev.orrery.internal.view.ViewDef;
import dev.orrery.space.Space;

/**
 * What a {@link View} shows. It is immutable, and each method gives a new one. Only Orrery
 * implements this.
 */
public interface ViewSpec {
  /**
   * All that is within {@code radius} of an entity along each axis, in whichever dimension it is.
   * The entity must be of an {@linkplain Model.Builder#addressable addressable} kind. If it has no
   * position, it is where its mount is.
   */
  static ViewSpec around(EntityId entity, Space space, double radius) {
    return ViewDef.around(entity, space, radius);
  }

  /** A box of one dimension. A flat box shows the entities of a 3D space at any z. */
  static ViewSpec of(String dimension, Space space, Box box) {
    return ViewDef.of(dimension, space, box);
  }

  /** A box of one dimension, with its {@link #layers} and no entities. */
  static ViewSpec of(String dimension, Box box) {
    return ViewDef.of(dimension, null, box);
  }

  /** Shows only these kinds, in place of all that are in the space. */
  ViewSpec kinds(Kind... kinds);

  /** Shows these fields of each entity that has them, beside its position. */
  ViewSpec fields(Field... fields);

  /** Shows the cells of these layers, where the dimension has them. */
  ViewSpec layers(Layer... layers);

  /**
   * Shows only this range of z, ends included. Without it, a view around an entity of a 2D space
   * shows all of each layer's depth.
   */
  ViewSpec heights(int minZ, int maxZ);
}
