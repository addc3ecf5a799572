package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The path to a part of a value, such as {@code value.items[3]}, and the words that errors use for
 * values. The text is built only for an error.
 */
public final class ValuePath {
  private static final int MAX_SHOWN_BYTES = 40;
  private static final int SHOWN_AT_EACH_END = 8;

  private final @Nullable ValuePath parent;
  private final Object key;

  /** The step from a map to one of its keys, and not to that key's value. It ends a path. */
  static final Object KEY = new Object();

  private ValuePath(@Nullable ValuePath parent, Object key) {
    this.parent = parent;
    this.key = key;
  }

  static ValuePath named(String name) {
    return new ValuePath(null, name);
  }

  ValuePath at(Object key) {
    return new ValuePath(this, key);
  }

  /** An error whose message is the path, and then what is wrong there. */
  IllegalArgumentException error(String what) {
    return new IllegalArgumentException(this + " " + what);
  }

  IllegalArgumentException error(String what, Throwable cause) {
    return new IllegalArgumentException(this + " " + what, cause);
  }

  IllegalArgumentException mismatch(@Nullable Object found, String wanted) {
    return error("is " + describe(found) + ", and must be " + wanted);
  }

  /** The path, without its middle if it is long. */
  @Override
  public String toString() {
    if (KEY.equals(key)) {
      return "a key of " + parent;
    }
    Deque<Object> keys = new ArrayDeque<>();
    for (ValuePath path = this; path != null; path = path.parent) {
      keys.push(path.key);
    }
    StringBuilder path = new StringBuilder().append(keys.pop());
    int hidden = keys.size() - 2 * SHOWN_AT_EACH_END;
    for (int i = 0; !keys.isEmpty(); i++) {
      Object next = keys.pop();
      if (i < SHOWN_AT_EACH_END || keys.size() < SHOWN_AT_EACH_END) {
        path.append(step(next));
      } else if (i == SHOWN_AT_EACH_END) {
        path.append("<").append(hidden).append(" more>");
      }
    }
    return path.toString();
  }

  /** How Lua code reaches a key: {@code .name}, {@code [3]}. It is short, and on one line. */
  public static String step(Object key) {
    if (key instanceof String name
        && name.length() <= MAX_SHOWN_BYTES
        && StringLiterals.isName(name)) {
      return "." + name;
    }
    return "[" + describe(key) + "]";
  }

  /** What Lua's {@code type} returns for a value. */
  public static String typeOf(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof Boolean) {
      return "boolean";
    } else if (value instanceof Number) {
      return "number";
    } else if (value instanceof String) {
      return "string";
    } else if (value instanceof LuaTable) {
      return "table";
    }
    return value instanceof CompiledFunction ? "function" : "userdata";
  }

  /** A value in a few words on one line. */
  static String describe(@Nullable Object value) {
    if (value == null) {
      return "nil";
    } else if (value instanceof Boolean) {
      return value.toString();
    } else if (value instanceof Number number) {
      return LuaNumbers.exact(number.doubleValue());
    } else if (value instanceof String bytes) {
      String start = bytes.substring(0, Math.min(bytes.length(), MAX_SHOWN_BYTES));
      // A message must not fail, even if it is given Java's text in place of bytes.
      String quoted =
          StringLiterals.of(
              start.chars().anyMatch(c -> c > 0xff) ? LuaStrings.toLua(start) : start);
      return start.length() < bytes.length() ? quoted + "..." : quoted;
    }
    return "a " + typeOf(value);
  }
}
