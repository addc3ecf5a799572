package dev.orrery.lua.internal.value;

import dev.orrery.Region;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.lua.LuaValue;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts one Java value to Lua's form. A table is made when it is first reached, and filled
 * later, so nothing recurses.
 *
 * <p>An object that occurs twice becomes two tables. Which objects a world shares changes across a
 * save, so nothing that a script or a hash sees may depend on it.
 */
public final class JavaToLua {
  private static final int MAX_DEPTH = 10_000;
  private static final int MAX_MIB = 256;

  // Roughly what each takes on the heap.
  private static final int TABLE_BYTES = 200;
  private static final int VALUE_BYTES = 24;
  private static final int BYTES_PER_LITERAL_CHAR = 8;

  /** A cell takes some 20 bytes in the copy, so the largest region would fill a heap. */
  private static final int MAX_CELLS = 1 << 23;

  private final Deque<Unfilled> unfilled = new ArrayDeque<>(4);
  private int depth;
  private long bytes;

  private record Unfilled(Object java, LuaTable table, ValuePath path, int depth) {}

  private JavaToLua() {}

  /**
   * The Lua form of a Java value. Equal values give equal graphs, so only a {@link LuaValue} brings
   * sharing or cycles. The value may be 10,000 deep, and its copy may take about 256 MiB.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException with the path to a part that Lua cannot hold
   */
  public static @Nullable Object convert(@Nullable Object java, String name) {
    if (java == null) {
      return null;
    }
    ValuePath path = ValuePath.named(name);
    Object scalar = Scalars.toLua(java, path);
    return scalar != null ? scalar : new JavaToLua().convertGraph(java, path);
  }

  private @Nullable Object convertGraph(Object java, ValuePath path) {
    Object lua = begin(java, path);
    for (Unfilled next = unfilled.poll(); next != null; next = unfilled.poll()) {
      depth = next.depth;
      fill(next.java, next.table, next.path);
    }
    return lua;
  }

  private @Nullable Object begin(@Nullable Object java, ValuePath path) {
    if (java == null) {
      return null;
    } else if (java instanceof LuaValue value) {
      countBytes((long) value.literal().length() * BYTES_PER_LITERAL_CHAR, path);
      return Literal.read(value);
    }
    Object scalar = Scalars.toLua(java, path);
    if (scalar != null) {
      countBytes(VALUE_BYTES + (scalar instanceof String text ? (long) text.length() : 0), path);
      return scalar;
    }
    if (depth == MAX_DEPTH) {
      throw path.error("is more than " + MAX_DEPTH + " deep, or contains itself");
    }
    countBytes(TABLE_BYTES, path);
    LuaTable table = new LuaTable();
    unfilled.push(new Unfilled(java, table, path, depth + 1));
    return table;
  }

  private void countBytes(long more, ValuePath path) {
    bytes += more;
    if (bytes > (long) MAX_MIB << 20) {
      throw path.error("takes the copy for Lua over " + MAX_MIB + " MiB");
    }
  }

  private void fill(Object java, LuaTable table, ValuePath path) {
    if (java instanceof List<?> list) {
      list.forEach(element -> append(table, element, path));
    } else if (java instanceof Map<?, ?> map) {
      fillMap(map, table, path);
    } else if (java instanceof Region region) {
      fillRegion(region, table, path);
    } else if (java instanceof Record) {
      RecordMapping shape = RecordMapping.of(java.getClass());
      table.put(RecordMapping.TYPE, shape.variant(path));
      for (int i = 0; i < shape.keys.size(); i++) {
        String key = shape.keys.get(i);
        put(table, key, shape.get(java, i, path.at(key)), path);
      }
    } else if (java.getClass().isArray()) {
      for (int i = 0, length = Array.getLength(java); i < length; i++) {
        append(table, Array.get(java, i), path);
      }
    } else {
      throw path.error(
          "is a %s, which Lua cannot hold; use a record, a List or a Map"
              .formatted(java.getClass().getName()));
    }
  }

  private void fillRegion(Region region, LuaTable table, ValuePath path) {
    Object cells = WorldInternals.cellsOf(region);
    int count = Array.getLength(cells);
    if (count > MAX_CELLS) {
      throw path.error("has " + count + " cells, and a region in Lua has at most " + MAX_CELLS);
    }
    put(table, "box", region.box(), path);
    put(table, "type", cells.getClass().componentType().getName(), path);
    // An array of bytes would become a string.
    put(table, "cells", cells instanceof byte[] ? region.toShorts() : cells, path);
  }

  private void fillMap(Map<?, ?> map, LuaTable table, ValuePath path) {
    LuaTable entries = new LuaTable();
    map.forEach((key, value) -> entries.put(keyOf(key, path.at(ValuePath.KEY)), value));
    // A hash map's order can vary from run to run, and would show in the order of pairs().
    KeyOrder.sort(entries, path).forEach((key, value) -> put(table, key, value, path));
  }

  private static Object keyOf(@Nullable Object java, ValuePath path) {
    Object lua = null;
    if (java != null) {
      lua = java instanceof LuaValue value ? Literal.read(value) : Scalars.toLua(java, path);
    }
    if (lua == null) {
      throw path.error(
          "is %s; use strings, numbers or booleans as keys"
              .formatted(java == null ? "null" : "a " + java.getClass().getName()));
    }
    return lua;
  }

  private void put(LuaTable table, Object key, @Nullable Object java, ValuePath path) {
    table.put(key, begin(java, path.at(key)));
  }

  private void append(LuaTable table, @Nullable Object element, ValuePath list) {
    ValuePath path = list.at(table.array.size() + 1);
    Object lua = begin(element, path);
    if (lua == null) {
      throw path.error("is nil, which would end a Lua list");
    }
    table.array.add(lua);
  }
}
