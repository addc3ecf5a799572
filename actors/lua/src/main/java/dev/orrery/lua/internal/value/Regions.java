package dev.orrery.lua.internal.value;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.internal.layer.CellBlock;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A region as a table with a box, a type and cells. */
final class Regions {
  static final List<String> KEYS = List.of("box", "type", "cells");

  /** A cell takes some 20 bytes on its way, so the largest region would fill a heap. */
  private static final int MAX_CELLS = 1 << 23;

  private static final Map<String, Class<?>> ARRAYS =
      new TreeMap<>(
          Map.of(
              "byte", byte[].class,
              "short", short[].class,
              "int", int[].class,
              "float", float[].class,
              "double", double[].class));

  private Regions() {}

  /** The values of {@link #KEYS}, as Java's. */
  static List<Object> partsOf(Region region, ValuePath path) {
    Object cells = ((CellBlock) region).cells;
    int count = Array.getLength(cells);
    if (count > MAX_CELLS) {
      throw path.error("has " + count + " cells, and a region in Lua has at most " + MAX_CELLS);
    }
    // As an array, bytes would become a string.
    Object numbers = cells instanceof byte[] ? region.toShorts() : cells;
    return List.of(region.box(), cells.getClass().componentType().getName(), numbers);
  }

  /** The types of the values of {@link #KEYS}. */
  static List<TargetType> targetsOf(LuaTable table, ValuePath path) {
    Class<?> cells = Scalars.choose(table.get("type"), ARRAYS, path.at("type"));
    return List.of(TargetType.of(Box.class), TargetType.ANY, TargetType.of(cells));
  }

  static Region make(@Nullable Object[] parts, ValuePath path) {
    Box box = Scalars.as(Box.class, parts[0], "a table", path.at("box"));
    Object cells = Scalars.as(Object.class, parts[2], "a list", path.at("cells"));
    // Another part of the result may share the array, and a region needs its own.
    int count = Array.getLength(cells);
    Object copy = Array.newInstance(cells.getClass().componentType(), count);
    System.arraycopy(cells, 0, copy, 0, count);
    try {
      return new CellBlock(box, copy);
    } catch (IllegalArgumentException e) {
      throw path.error("cannot be made into a Region: " + e.getMessage(), e);
    }
  }
}
