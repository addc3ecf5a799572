package dev.orrery.lua.internal.value;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses one {@link Literal}, without recursion. */
final class LiteralReader {
  private static final int SHOWN_CHARS = 20;

  private final String text;
  private final List<LuaTable> tables = new ArrayList<>();
  private final Deque<LuaTable> open = new ArrayDeque<>(4);
  private int at;

  LiteralReader(String text) {
    this.text = text;
  }

  Object read() {
    Object value = begin();
    while (!open.isEmpty()) {
      LuaTable table = open.element();
      if (take('}')) {
        open.pop();
      } else if (table.size() == 0 || take(',')) {
        entry(table);
      } else {
        throw syntaxError(at, "',' or '}'");
      }
    }
    if (at < text.length()) {
      throw syntaxError(at, "the end");
    }
    return value;
  }

  private void entry(LuaTable table) {
    int start = at;
    Object key = key();
    Object previous = table.keys.isEmpty() ? null : table.keys.get(table.keys.size() - 1);
    if (key == null && previous == null) {
      table.array.add(begin());
    } else if (key != null && KeyOrder.mayFollow(previous, key, table.array.size())) {
      table.keys.add(key);
      table.values.add(begin());
    } else {
      throw syntaxError(start, "a key that comes later in the order of keys");
    }
  }

  /** Reads a key and its equals sign, if the entry has them. */
  private @Nullable Object key() {
    int start = at;
    if (take('[')) {
      Object key = scalar();
      if (!KeyOrder.isKey(key) || (key instanceof String name && StringLiterals.isName(name))) {
        throw syntaxError(start, "a key that needs brackets");
      }
      expect(']');
      expect('=');
      return key;
    }
    while (at < text.length() && StringLiterals.isNamePart(text.charAt(at))) {
      at++;
    }
    if (!take('=')) {
      at = start;
      return null;
    }
    String name = text.substring(start, at - 1);
    if (!StringLiterals.isName(name)) {
      throw syntaxError(start, "a name");
    }
    return name;
  }

  /** Reads a value. Of a new table it reads only the opening, and pushes the table on the stack. */
  private Object begin() {
    int start = at;
    if (take('@')) {
      if (scalar() instanceof Double n && n >= 1 && n <= tables.size() && LuaNumbers.isWhole(n)) {
        return tables.get(n.intValue() - 1);
      }
      throw syntaxError(start, "the number of an earlier table");
    }
    String metatable = null;
    if (take('<')) {
      metatable = string();
      expect('>');
      expect('{');
    } else if (!take('{')) {
      return scalar();
    }
    LuaTable table = new LuaTable();
    table.metatable = metatable;
    tables.add(table);
    open.push(table);
    return table;
  }

  private Object scalar() {
    if (text.startsWith("\"", at)) {
      return string();
    }
    int start = at;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    String word = text.substring(start, at);
    return switch (word) {
      case "true" -> true;
      case "false" -> false;
      case "nan" -> Double.NaN;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> number(word, start);
    };
  }

  private static boolean isWordPart(char c) {
    return StringLiterals.isNamePart(c) || c == '.' || c == '-' || c == '+';
  }

  private double number(String word, int start) {
    double number;
    try {
      number = Double.parseDouble(word);
    } catch (NumberFormatException e) {
      throw syntaxError(start, "a value");
    }
    String exact = LuaNumbers.exact(number);
    if (!exact.equals(word)) {
      throw syntaxError(start, exact);
    }
    return number;
  }

  private String string() {
    int start = at;
    expect('"');
    StringBuilder bytes = new StringBuilder();
    while (!take('"')) {
      if (at == text.length()) {
        throw syntaxError(at, "the end of a string");
      }
      int point = text.codePointAt(at);
      at += Character.charCount(point);
      if (point < 0x80) {
        bytes.append(point == '\\' ? escape() : (char) point);
      } else {
        bytes.append(LuaStrings.of(Character.toString(point).getBytes(StandardCharsets.UTF_8)));
      }
    }
    String string = bytes.toString();
    String quoted = StringLiterals.of(string);
    if (quoted.length() != at - start || !text.startsWith(quoted, start)) {
      throw syntaxError(start, "a string with just the escapes that it needs");
    }
    return string;
  }

  private char escape() {
    int start = at - 1;
    int simple = at < text.length() ? "\"\\nrt".indexOf(text.charAt(at)) : -1;
    if (simple >= 0) {
      at++;
      return "\"\\\n\r\t".charAt(simple);
    }
    int value = 0;
    for (int end = at + 3; at < end; at++) {
      int digit = at < text.length() ? text.charAt(at) - '0' : -1;
      value = value * 10 + digit;
      if (digit < 0 || digit > 9 || value > 0xff) {
        throw syntaxError(start, "an escape");
      }
    }
    return (char) value;
  }

  private boolean take(char c) {
    boolean found = at < text.length() && text.charAt(at) == c;
    if (found) {
      at++;
    }
    return found;
  }

  private void expect(char c) {
    if (!take(c)) {
      throw syntaxError(at, "'" + c + "'");
    }
  }

  private IllegalArgumentException syntaxError(int where, String expected) {
    String found = text.substring(where, Math.min(text.length(), where + SHOWN_CHARS));
    return new IllegalArgumentException(
        "the Lua literal is damaged at character %s: expected %s, and found %s"
            .formatted(
                where + 1,
                expected,
                found.isEmpty() ? "the end" : StringLiterals.of(LuaStrings.toLua(found))));
  }
}
