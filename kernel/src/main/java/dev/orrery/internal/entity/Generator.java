package dev.orrery.internal.entity;

import dev.orrery.Box;
import dev.orrery.internal.field.SpaceDef;
import java.util.List;

/** Fills each zone of a live dimension before its first use. */
public interface Generator {
  SpaceDef space();

  /** Whether the zone of a cell has been generated. */
  boolean hasGenerated(int x, int y);

  /**
   * Generates the zones that a box touches, if a hook is running, and gives a box around it, of any
   * z, for which this need not be called again during that hook.
   */
  Box require(Box box);

  /** The parts of a box whose use would generate nothing. */
  List<Box> generatedPartsOf(Box box);
}
