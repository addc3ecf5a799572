package dev.orrery.lua.internal.value;

import dev.orrery.Region;
import dev.orrery.lua.LuaValue;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns one Java value into Lua's. A table is made when it is met, and filled later.
 *
 * <p>An object that occurs twice becomes two tables. Which objects a world shares changes across a
 * save, so nothing that a script or a hash sees may depend on it.
 */
final class ToLua {
  private static final int MAX_DEPTH = 10_000;
  private static final int MAX_MIB = 256;

  // Roughly what each takes on the heap.
  private static final int TABLE_BYTES = 200;
  private static final int VALUE_BYTES = 24;
  private static final int BYTES_PER_LITERAL_CHAR = 8;

  private final Deque<Unfilled> unfilled = new ArrayDeque<>(4);
  private int depth;
  private long bytes;

  private record Unfilled(Object java, Table table, Place place, int depth) {}

  @Nullable Object convert(Object java, Place place) {
    Object lua = begin(java, place);
    for (Unfilled next = unfilled.poll(); next != null; next = unfilled.poll()) {
      depth = next.depth;
      fill(next.java, next.table, next.place);
    }
    return lua;
  }

  private @Nullable Object begin(@Nullable Object java, Place place) {
    if (java == null) {
      return null;
    } else if (java instanceof LuaValue value) {
      spend((long) value.literal().length() * BYTES_PER_LITERAL_CHAR, place);
      return Literal.read(value.literal());
    }
    Object scalar = Scalars.toLua(java, place);
    if (scalar != null) {
      spend(VALUE_BYTES + (scalar instanceof String text ? (long) text.length() : 0), place);
      return scalar;
    }
    if (depth == MAX_DEPTH) {
      throw place.error("is more than " + MAX_DEPTH + " deep, or contains itself");
    }
    spend(TABLE_BYTES, place);
    Table table = new Table();
    unfilled.push(new Unfilled(java, table, place, depth + 1));
    return table;
  }

  private void spend(long more, Place place) {
    bytes += more;
    if (bytes > (long) MAX_MIB << 20) {
      throw place.error("takes the copy for Lua over " + MAX_MIB + " MiB");
    }
  }

  private void fill(Object java, Table table, Place place) {
    if (java instanceof List<?> list) {
      list.forEach(element -> append(table, element, place));
    } else if (java instanceof Map<?, ?> map) {
      fillMap(map, table, place);
    } else if (java instanceof Region region) {
      List<Object> parts = Regions.partsOf(region, place);
      for (int i = 0; i < parts.size(); i++) {
        put(table, Regions.KEYS.get(i), parts.get(i), place);
      }
    } else if (java instanceof Record) {
      RecordShape shape = RecordShape.of(java.getClass());
      table.put(RecordShape.TYPE, shape.variant(place));
      for (int i = 0; i < shape.keys.size(); i++) {
        String key = shape.keys.get(i);
        put(table, key, shape.get(java, i, place.at(key)), place);
      }
    } else if (java.getClass().isArray()) {
      for (int i = 0, length = Array.getLength(java); i < length; i++) {
        append(table, Array.get(java, i), place);
      }
    } else {
      throw place.error(
          "is a %s, which Lua cannot hold; use a record, a List or a Map"
              .formatted(java.getClass().getName()));
    }
  }

  private void fillMap(Map<?, ?> map, Table table, Place place) {
    Table entries = new Table();
    map.forEach((key, value) -> entries.put(keyOf(key, place.at(Place.KEY)), value));
    // A hash map's order can vary from run to run, and would show in the order of pairs().
    Order.of(entries, place).forEach((key, value) -> put(table, key, value, place));
  }

  private static Object keyOf(@Nullable Object java, Place place) {
    Object lua = null;
    if (java != null) {
      lua =
          java instanceof LuaValue value
              ? Literal.read(value.literal())
              : Scalars.toLua(java, place);
    }
    if (lua == null) {
      throw place.error(
          "is %s; use strings, numbers or booleans as keys"
              .formatted(java == null ? "null" : "a " + java.getClass().getName()));
    }
    return lua;
  }

  private void put(Table table, Object key, @Nullable Object java, Place place) {
    table.put(key, begin(java, place.at(key)));
  }

  private void append(Table table, @Nullable Object element, Place list) {
    Place place = list.at(table.array.size() + 1);
    Object lua = begin(element, place);
    if (lua == null) {
      throw place.error("is nil, which would end a Lua list");
    }
    table.array.add(lua);
  }
}
