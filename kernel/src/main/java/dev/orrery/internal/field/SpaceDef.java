package dev.orrery.internal.field;

import dev.orrery.Field;
import java.util.List;

/** A space, as far as it is fields. Two that are declared alike are equal. */
public interface SpaceDef extends Field {
  /** What each kind in the space gets. */
  List<? extends FieldDef> parts();

  /** What each type of dimension gets. */
  List<? extends FieldDef> variables();

  /** Whether other entities must hear of one that leaves the space for good. */
  default boolean hasEdges() {
    return false;
  }
}
