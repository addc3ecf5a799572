package dev.orrery.internal.field;

import dev.orrery.Field;
import java.util.List;

/** The fields in which a space keeps its state. Two spaces that are declared alike are equal. */
public interface SpaceDef extends Field {
  /** The fields that each kind in the space gets. */
  List<? extends FieldDef> parts();

  /** The variables that each type of dimension gets. */
  List<? extends FieldDef> variables();

  /** Whether its opposite edges are joined. */
  default boolean wraps() {
    return false;
  }

  /** Whether other entities must hear of one that leaves the space for good. */
  default boolean hasEdges() {
    return false;
  }
}
