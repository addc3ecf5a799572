package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Set;

/** Writes one JSON text, with a stack of its own. Jackson's writers would change bytes. */
final class LuaJsonWriter {
  private static final int MAX_BYTES = 1 << 30;

  private final boolean styled;
  private final long maxBytes;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Open> open = new ArrayDeque<>();
  private final Set<LuaTable> openTables = Collections.newSetFromMap(new IdentityHashMap<>());

  private static final class Open {
    final LuaTable table;
    final LuaTable sorted;
    final ValuePath path;
    final boolean isObject;
    int written;
    int nextKey;

    Open(LuaTable table, ValuePath path) {
      this.table = table;
      this.path = path;
      sorted = KeyOrder.of(table, path);
      isObject = sorted.keys.stream().anyMatch(String.class::isInstance);
    }
  }

  LuaJsonWriter(boolean styled, long maxBytes) {
    this.styled = styled;
    this.maxBytes = Math.min(maxBytes, MAX_BYTES);
  }

  String write(Object value) {
    ValuePath root = ValuePath.named("value");
    begin(value, root);
    while (!open.isEmpty()) {
      requireRoom(0, open.element().path);
      advance(open.element());
    }
    requireRoom(0, root);
    return out.toString();
  }

  private void advance(Open top) {
    LuaTable table = top.sorted;
    if (top.written >= table.array.size() && top.nextKey == table.keys.size()) {
      openTables.remove(open.pop().table);
      newLine();
      out.append(top.isObject ? '}' : ']');
      return;
    }
    if (top.written++ > 0) {
      out.append(',');
    }
    newLine();
    if (top.written <= table.array.size()) {
      begin(table.array.get(top.written - 1), top.path.at(top.written));
      return;
    }
    Object key = table.keys.get(top.nextKey);
    if (key instanceof String name) {
      string(name, top.path);
      out.append(styled ? ": " : ":");
    } else if ((Double) key > top.written) {
      out.append("null");
      return;
    }
    begin(table.values.get(top.nextKey++), top.path.at(key));
  }

  private void begin(Object value, ValuePath path) {
    if (value instanceof String bytes) {
      string(bytes, path);
    } else if (value instanceof Boolean) {
      out.append(value);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      out.append(LuaNumbers.exact(number));
    } else if (!(value instanceof LuaTable table)) {
      throw path.error("is " + Paths.show(value) + ", which JSON cannot hold");
    } else if (table.array.isEmpty() && table.keys.isEmpty()) {
      out.append("null");
    } else if (openTables.add(table)) {
      Open next = new Open(table, path);
      checkKeys(next);
      out.append(next.isObject ? '{' : '[');
      open.push(next);
    } else {
      throw path.error("is a table that contains itself, which JSON cannot hold");
    }
  }

  private void checkKeys(Open next) {
    boolean hasIndexes = !next.sorted.array.isEmpty();
    for (Object key : next.sorted.keys) {
      if (key instanceof Double index && index >= 1 && LuaNumbers.isWhole(index)) {
        hasIndexes = true;
        // One large index is a long row of nulls.
        requireRoom(index, next.path.at(key));
      } else if (!(key instanceof String)) {
        throw next.path.error(
            "has the key %s, and JSON takes only strings and whole numbers from 1 up"
                .formatted(Paths.show(key)));
      }
    }
    if (hasIndexes && next.isObject) {
      throw next.path.error("has both strings and numbers as keys, which JSON cannot mix");
    }
  }

  private void string(String bytes, ValuePath path) {
    requireRoom(bytes.length(), path);
    out.append('"');
    for (int i = 0; i < bytes.length(); i++) {
      char c = bytes.charAt(i);
      if (c >= ' ' && c != '"' && c != '\\') {
        out.append(c);
        continue;
      }
      int simple = "\"\\\b\f\n\r\t".indexOf(c);
      if (simple >= 0) {
        out.append('\\').append("\"\\bfnrt".charAt(simple));
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits(c));
      }
      requireRoom(0, path);
    }
    out.append('"');
  }

  private void newLine() {
    if (styled) {
      out.append('\n').append("\t".repeat(open.size()));
    }
  }

  private void requireRoom(double bytes, ValuePath path) {
    if (bytes > (double) (maxBytes - out.length())) {
      throw path.error("takes the JSON text over " + maxBytes + " bytes");
    }
  }
}
