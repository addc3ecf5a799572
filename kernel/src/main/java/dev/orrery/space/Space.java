package dev.orrery.space;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.internal.space.ContinuousDef;
import dev.orrery.internal.space.GridDef;
import dev.orrery.internal.space.NetworkDef;

/**
 * A space that entities can be in. Declare it once as a {@code static final} constant, and list it
 * among the fields of each {@link Kind} that belongs in it. Every dimension has its own copy.
 *
 * <p>A space keeps its state in fields whose names start with its own, such as {@code sky.x}. They
 * are saved and hashed as all fields are. Anyone may read them, and only the space writes them.
 *
 * <p>Its methods work in hooks and commands, and those that only read work in views and snapshots
 * too. They throw {@link IllegalArgumentException} for bad input, and {@link IllegalStateException}
 * if the world does not allow what is asked. A call that throws changes nothing.
 */
public interface Space extends Field {
  /**
   * A bounded 2D space from 0 to its sizes, edges included. Each is 1e-9 to 1e15. To have negative
   * coordinates, see {@link ContinuousSpace#startingAt(double, double)}.
   */
  static ContinuousSpace continuous(String name, double width, double height) {
    return ContinuousDef.of(name, width, height);
  }

  /** A bounded 3D space from 0 to its sizes, edges included. Each is 1e-9 to 1e15. */
  static ContinuousSpace continuous(String name, double width, double height, double depth) {
    return ContinuousDef.of(name, width, height, depth);
  }

  /** A bounded grid of at most 2^28 cells, each of which holds any number of entities. */
  static GridSpace grid(String name, int width, int height) {
    return GridDef.of(name, width, height);
  }

  /**
   * A grid with no edge in reach: x and y run from -2^29 to 2^29 - 1. It cannot wrap, be resized,
   * or have a cell drawn from all of it. An unplaced entity has {@link Integer#MIN_VALUE} for its
   * coordinates.
   */
  static GridSpace unboundedGrid(String name) {
    return GridDef.unbounded(name);
  }

  /** A network whose edges have no direction. */
  static Network network(String name) {
    return NetworkDef.of(name, false);
  }
}
