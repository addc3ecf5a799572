package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;

/** Writes one {@link Literal}, with a stack of its own. */
final class LiteralWriter {
  private final StringBuilder out = new StringBuilder();
  private final IdentityHashMap<LuaTable, Integer> numbers = new IdentityHashMap<>(4);
  private final Deque<Open> open = new ArrayDeque<>(4);

  private static final class Open {
    final LuaTable table;
    final ValuePath path;
    int next;

    Open(LuaTable table, ValuePath path) {
      this.table = table;
      this.path = path;
    }
  }

  String write(Object value, ValuePath path) {
    begin(value, path);
    while (!open.isEmpty()) {
      advance(open.element());
    }
    return out.toString();
  }

  private void advance(Open top) {
    LuaTable table = top.table;
    int index = top.next++;
    int keyed = index - table.array.size();
    if (keyed == table.keys.size()) {
      out.append('}');
      open.pop();
      checkLength(top.path);
      return;
    }
    if (index > 0) {
      out.append(',');
    }
    if (keyed < 0) {
      begin(table.array.get(index), top.path.at(index + 1));
      return;
    }
    Object key = table.keys.get(keyed);
    if (key instanceof String name && StringLiterals.isName(name)) {
      out.append(name).append('=');
    } else {
      out.append('[');
      begin(key, top.path);
      out.append("]=");
    }
    begin(table.values.get(keyed), top.path.at(key));
  }

  private void begin(Object value, ValuePath path) {
    if (value instanceof Double number) {
      out.append(LuaNumbers.exact(number));
    } else if (value instanceof String bytes) {
      StringLiterals.append(out, bytes);
    } else if (value instanceof Boolean) {
      out.append(value);
    } else if (value instanceof LuaTable table) {
      beginTable(table, path);
    } else {
      throw path.error("is " + Paths.show(value) + ", which cannot be stored");
    }
    checkLength(path);
  }

  private void checkLength(ValuePath path) {
    if (out.length() > Literal.MAX_CHARS) {
      throw path.error("takes the stored form over " + Literal.MAX_CHARS + " characters");
    }
  }

  private void beginTable(LuaTable table, ValuePath path) {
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
    open.push(new Open(KeyOrder.of(table, path), path));
  }
}
