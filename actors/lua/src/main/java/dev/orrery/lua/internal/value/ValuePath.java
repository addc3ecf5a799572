package dev.orrery.lua.internal.value;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Where a part lies in a value. Only an error pays for the text. */
final class ValuePath {
  private static final int SHOWN_AT_EACH_END = 8;

  private final @Nullable ValuePath parent;
  private final Object key;

  /** A step to a key, and not to its value. Nothing lies beyond it. */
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
    return error("is " + Paths.show(found) + ", and must be " + wanted);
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
        path.append(Paths.step(next));
      } else if (i == SHOWN_AT_EACH_END) {
        path.append("<").append(hidden).append(" more>");
      }
    }
    return path.toString();
  }
}
