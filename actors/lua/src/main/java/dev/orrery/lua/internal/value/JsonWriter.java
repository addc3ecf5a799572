package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Set;

/** Writes one JSON text, with a stack of its own. Jackson's writers would change bytes. */
final class JsonWriter {
  private static final int MAX_BYTES = 1 << 30;

  private final boolean styled;
  private final long maxBytes;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Open> open = new ArrayDeque<>();
  private final Set<Table> openTables = Collections.newSetFromMap(new IdentityHashMap<>());

  private static final class Open {
    final Table table;
    final Table sorted;
    final Place place;
    final boolean isObject;
    int written;
    int nextKey;

    Open(Table table, Place place) {
      this.table = table;
      this.place = place;
      sorted = Order.of(table, place);
      isObject = sorted.keys.stream().anyMatch(String.class::isInstance);
    }
  }

  JsonWriter(boolean styled, long maxBytes) {
    this.styled = styled;
    this.maxBytes = Math.min(maxBytes, MAX_BYTES);
  }

  String write(Object value) {
    Place root = Place.named("value");
    begin(value, root);
    while (!open.isEmpty()) {
      requireRoom(0, open.element().place);
      advance(open.element());
    }
    requireRoom(0, root);
    return out.toString();
  }

  private void advance(Open top) {
    Table table = top.sorted;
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
      begin(table.array.get(top.written - 1), top.place.at(top.written));
      return;
    }
    Object key = table.keys.get(top.nextKey);
    if (key instanceof String name) {
      string(name, top.place);
      out.append(styled ? ": " : ":");
    } else if ((Double) key > top.written) {
      out.append("null");
      return;
    }
    begin(table.values.get(top.nextKey++), top.place.at(key));
  }

  private void begin(Object value, Place place) {
    if (value instanceof String bytes) {
      string(bytes, place);
    } else if (value instanceof Boolean) {
      out.append(value);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      out.append(Numbers.exact(number));
    } else if (!(value instanceof Table table)) {
      throw place.error("is " + Paths.show(value) + ", which JSON cannot hold");
    } else if (table.array.isEmpty() && table.keys.isEmpty()) {
      out.append("null");
    } else if (openTables.add(table)) {
      Open next = new Open(table, place);
      checkKeys(next);
      out.append(next.isObject ? '{' : '[');
      open.push(next);
    } else {
      throw place.error("is a table that contains itself, which JSON cannot hold");
    }
  }

  private void checkKeys(Open next) {
    boolean hasIndexes = !next.sorted.array.isEmpty();
    for (Object key : next.sorted.keys) {
      if (key instanceof Double index && index >= 1 && Numbers.isWhole(index)) {
        hasIndexes = true;
        // One large index is a long row of nulls.
        requireRoom(index, next.place.at(key));
      } else if (!(key instanceof String)) {
        throw next.place.error(
            "has the key %s, and JSON takes only strings and whole numbers from 1 up"
                .formatted(Paths.show(key)));
      }
    }
    if (hasIndexes && next.isObject) {
      throw next.place.error("has both strings and numbers as keys, which JSON cannot mix");
    }
  }

  private void string(String bytes, Place place) {
    requireRoom(bytes.length(), place);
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
      requireRoom(0, place);
    }
    out.append('"');
  }

  private void newLine() {
    if (styled) {
      out.append('\n').append("\t".repeat(open.size()));
    }
  }

  private void requireRoom(double bytes, Place place) {
    if (bytes > (double) (maxBytes - out.length())) {
      throw place.error("takes the JSON text over " + maxBytes + " bytes");
    }
  }
}
