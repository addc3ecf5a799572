package dev.orrery.lua.internal.value;

import dev.orrery.lua.LuaValue;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The text of a value, as saves hold it and hashes see it. It must never change. Equal graphs have
 * one text, and no other text is read. Its grammar is in {@code docs/save-format.md}. Depth has no
 * limit.
 */
public final class Literal {
  /** The longest literal. It repeats shared strings, so a small graph can have a huge literal. */
  private static final int MAX_CHARS = 1 << 27;

  /** The literal that {@link LuaValue}'s constructor need not check. A record has no other one. */
  private static final ThreadLocal<String> TRUSTED = ThreadLocal.withInitial(() -> "nil");

  private Literal() {}

  /**
   * The literal of a value.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException for a function, a table as a key, or over 2^27 characters
   */
  public static String write(@Nullable Object value, String name) {
    return write(value, ValuePath.named(name));
  }

  /** A value as the world holds it. It throws as {@link #write(Object, String)} does. */
  public static LuaValue valueOf(@Nullable Object value, String name) {
    return wrapUnchecked(write(value, name));
  }

  /** Wraps a literal that has just been written, without the cost of parsing it. */
  static LuaValue wrapUnchecked(String written) {
    TRUSTED.set(written);
    try {
      return new LuaValue(written);
    } finally {
      TRUSTED.set("nil");
    }
  }

  /** Throws {@link IllegalArgumentException} unless the text is a canonical literal. */
  public static void check(String literal) {
    if (!literal.equals(TRUSTED.get())) {
      read(literal);
    }
  }

  static String write(@Nullable Object value, ValuePath path) {
    return value == null ? "nil" : new Writer().write(value, path);
  }

  /**
   * Parses a literal. Each table's entries are in the order of the text.
   *
   * @throws IllegalArgumentException for any text that is not a canonical literal
   */
  public static @Nullable Object read(String literal) {
    if (literal.length() > MAX_CHARS) {
      throw new IllegalArgumentException("a literal has at most " + MAX_CHARS + " characters");
    }
    return literal.equals("nil") ? null : new LiteralReader(literal).read();
  }

  /** Parses the literal of a {@link LuaValue}. */
  public static @Nullable Object read(LuaValue value) {
    return read(value.literal());
  }

  /** Throws if that many characters, written up to that path, are too many for a literal. */
  static void checkLength(long chars, ValuePath path) {
    if (chars > MAX_CHARS) {
      throw path.error("takes the stored form over " + MAX_CHARS + " characters");
    }
  }

  /** Writes one literal. */
  private static final class Writer {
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
      checkLength(out.length(), path);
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
          () -> checkLength(out.append('}').length(), path));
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
}
