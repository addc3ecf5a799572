package dev.orrery.lua.internal.value;

import java.util.IdentityHashMap;

/** Writes one {@link Literal}. */
final class LiteralWriter {
  private final StringBuilder out = new StringBuilder();
  private final IdentityHashMap<LuaTable, Integer> numbers = new IdentityHashMap<>(4);
  private final DepthFirstWalk<RuntimeException> walk = new DepthFirstWalk<>();

  String write(Object value, ValuePath path) {
    writeValue(value, path);
    walk.run();
    return out.toString();
  }

  private void writeValue(Object value, ValuePath path) {
    if (value instanceof Double number) {
      out.append(LuaNumbers.exact(number));
    } else if (value instanceof String bytes) {
      StringLiterals.append(out, bytes);
    } else if (value instanceof Boolean) {
      out.append(value);
    } else if (value instanceof LuaTable table) {
      writeTable(table, path);
    } else {
      throw path.error("is " + ValuePath.describe(value) + ", which cannot be stored");
    }
    Literal.checkLength(out.length(), path);
  }

  private void writeTable(LuaTable table, ValuePath path) {
    Integer earlier = numbers.putIfAbsent(table, numbers.size() + 1);
    if (earlier != null) {
      out.append('@').append(earlier);
      return;
    }
    if (table.metatable != null) {
      StringLiterals.append(out.append('<'), table.metatable);
      out.append('>');
    }
    out.append('{');
    LuaTable sorted = KeyOrder.sort(table, path);
    walk.enter(
        sorted.size(),
        entry -> writeEntry(sorted, entry, path),
        () -> Literal.checkLength(out.append('}').length(), path));
  }

  private void writeEntry(LuaTable table, int entry, ValuePath path) {
    if (entry > 0) {
      out.append(',');
    }
    Object key = table.keyAt(entry);
    if (key instanceof String name && StringLiterals.isName(name)) {
      out.append(name).append('=');
    } else if (entry >= table.array.size()) {
      out.append('[');
      writeValue(key, path);
      out.append("]=");
    }
    writeValue(table.valueAt(entry), path.at(key));
  }
}
