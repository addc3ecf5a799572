package dev.orrery.lua.internal.script;

import dev.orrery.internal.base.Names;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.List;
import java.util.Map;

/** Makes a space from the table that a script passes to {@code orrery.space}. */
final class SpaceDeclaration {
  private final String name;

  /** The keys that have yet to be read. */
  private final Map<String, Object> rest;

  private SpaceDeclaration(String name, Map<String, Object> keys) {
    this.name = name;
    rest = keys;
  }

  /** Empties the map, and throws for any mistake in it. */
  static Space of(String name, Map<String, Object> keys) {
    SpaceDeclaration spec = new SpaceDeclaration(name, keys);
    String type = String.valueOf(keys.remove("type"));
    Space space =
        switch (type) {
          case "grid" -> spec.grid();
          case "continuous" -> spec.continuous();
          case "network" -> spec.network();
          default ->
              throw spec.mistake(
                  "needs a type, which is one of "
                      + Names.list(List.of("grid", "continuous", "network")));
        };
    if (!keys.isEmpty()) {
      throw spec.mistake("has no use for " + Names.list(keys.keySet()));
    }
    return space;
  }

  private Space grid() {
    GridSpace grid =
        flag("unbounded")
            ? Space.unboundedGrid(name)
            : Space.grid(name, whole("width"), whole("height"));
    grid = flag("wrapping") ? grid.wrapping() : grid;
    return flag("one_per_cell") ? grid.onePerCell() : grid;
  }

  private Space continuous() {
    ContinuousSpace space =
        rest.containsKey("depth")
            ? Space.continuous(name, number("width"), number("height"), number("depth"))
            : Space.continuous(name, number("width"), number("height"));
    if (rest.containsKey("origin_x")) {
      space =
          rest.containsKey("origin_z")
              ? space.startingAt(number("origin_x"), number("origin_y"), number("origin_z"))
              : space.startingAt(number("origin_x"), number("origin_y"));
    }
    return flag("wrapping") ? space.wrapping() : flag("clamping") ? space.clamping() : space;
  }

  private Space network() {
    Network network = Space.network(name);
    return flag("directed") ? network.directed() : network;
  }

  private boolean flag(String key) {
    Object value = rest.remove(key);
    if (value != null && !(value instanceof Boolean)) {
      throw mistake("needs true or false for " + key);
    }
    return Boolean.TRUE.equals(value);
  }

  private double number(String key) {
    if (rest.remove(key) instanceof Double number) {
      return number;
    }
    throw mistake("needs a number for " + key);
  }

  private int whole(String key) {
    double number = number(key);
    if (number != (int) number) {
      throw mistake("needs a whole number for " + key);
    }
    return (int) number;
  }

  private IllegalArgumentException mistake(String what) {
    return new IllegalArgumentException("space " + Names.quote(name) + " " + what);
  }
}
