package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;

/** Writes one {@link Literal}, with a stack of its own. */
final class LiteralWriter {
  private final StringBuilder out = new StringBuilder();
  private final IdentityHashMap<Table, Integer> numbers = new IdentityHashMap<>(4);
  private final Deque<Open> open = new ArrayDeque<>(4);

  private static final class Open {
    final Table table;
    final Place place;
    int next;

    Open(Table table, Place place) {
      this.table = table;
      this.place = place;
    }
  }

  String write(Object value, Place place) {
    begin(value, place);
    while (!open.isEmpty()) {
      advance(open.element());
    }
    return out.toString();
  }

  private void advance(Open top) {
    Table table = top.table;
    int index = top.next++;
    int keyed = index - table.array.size();
    if (keyed == table.keys.size()) {
      out.append('}');
      open.pop();
      checkLength(top.place);
      return;
    }
    if (index > 0) {
      out.append(',');
    }
    if (keyed < 0) {
      begin(table.array.get(index), top.place.at(index + 1));
      return;
    }
    Object key = table.keys.get(keyed);
    if (key instanceof String name && Quotes.isName(name)) {
      out.append(name).append('=');
    } else {
      out.append('[');
      begin(key, top.place);
      out.append("]=");
    }
    begin(table.values.get(keyed), top.place.at(key));
  }

  private void begin(Object value, Place place) {
    if (value instanceof Double number) {
      out.append(Numbers.exact(number));
    } else if (value instanceof String bytes) {
      Quotes.append(out, bytes);
    } else if (value instanceof Boolean) {
      out.append(value);
    } else if (value instanceof Table table) {
      beginTable(table, place);
    } else {
      throw place.error("is " + Paths.show(value) + ", which cannot be stored");
    }
    checkLength(place);
  }

  private void checkLength(Place place) {
    if (out.length() > Literal.MAX_CHARS) {
      throw place.error("takes the stored form over " + Literal.MAX_CHARS + " characters");
    }
  }

  private void beginTable(Table table, Place place) {
    Integer earlier = numbers.putIfAbsent(table, numbers.size() + 1);
    if (earlier != null) {
      out.append('@').append(earlier);
      return;
    }
    if (table.metatable != null) {
      Quotes.append(out.append('<'), table.metatable);
      out.append('>');
    }
    out.append('{');
    open.push(new Open(Order.of(table, place), place));
  }
}
