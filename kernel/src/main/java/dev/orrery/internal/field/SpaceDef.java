package dev.orrery.internal.field;

import dev.orrery.Field;
import java.util.List;

/** The fields in which a space keeps its state. Two spaces that are declared alike are equal. */
public interface SpaceDef extends Field {
  /** How far an unbounded space reaches. The offset between any two cells fits an int. */
  int FAR = 1 << 29;

  /** The fields that each kind in the space gets. */
  List<? extends FieldDef> parts();

  /** The variables that each type of dimension gets: a size for each axis, and then any origin. */
  List<? extends FieldDef> variables();

  /** The variables with the least coordinate of each axis, or none if that is fixed. */
  default List<? extends FieldDef> origin() {
    return List.of();
  }

  /** More than rounding can shift a coordinate of a continuous axis. */
  static double slackOf(double min, double size) {
    return 1e-12 * (size + Math.abs(min));
  }

  /**
   * Whether it runs from {@code -FAR} up to but without {@code FAR}, and has no size of its own.
   */
  default boolean isUnbounded() {
    return false;
  }

  /** Whether it is a grid with room for one entity in each cell. */
  default boolean hasOnePerCell() {
    return false;
  }

  /** Whether its opposite edges are joined. */
  default boolean wraps() {
    return false;
  }

  /** Whether other entities must hear of one that leaves the space for good. */
  default boolean hasEdges() {
    return false;
  }
}
