package dev.orrery.lua.internal.value;

import dev.orrery.ValueList;
import dev.orrery.lua.LuaValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one Lua value into Java's, with a stack of its own. */
final class LuaToJava {
  /** Marks a table whose parts are still being converted. */
  private static final Object OPEN = new Object();

  private final Map<Use, Object> made = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>(4);
  private long literalChars;

  /** One table can be wanted as several types. */
  private record Use(LuaTable table, TargetType target) {}

  private static final class Open {
    final Use use;
    final ValuePath path;
    final Recipe recipe;
    final @Nullable Object[] parts;
    int next;

    Open(Use use, ValuePath path) {
      this.use = use;
      this.path = path;
      recipe = Recipe.of(use.table, use.target, path);
      parts = new Object[recipe.values().size()];
    }
  }

  // OPEN is known by its identity.
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object convert(@Nullable Object lua, TargetType target, ValuePath path) {
    Object java = begin(lua, target, path);
    while (!open.isEmpty()) {
      Open top = open.element();
      if (java != OPEN) {
        top.parts[top.next++] = java;
      }
      Recipe recipe = top.recipe;
      int i = top.next;
      if (i < top.parts.length) {
        java =
            begin(
                recipe.values().get(i),
                recipe.targets().apply(i),
                top.path.at(recipe.keys().apply(i)));
      } else {
        java = recipe.maker().make(top.parts);
        made.put(top.use, java);
        open.pop();
      }
    }
    return java;
  }

  /** The Java value, or {@link #OPEN} if its parts come first. */
  private @Nullable Object begin(@Nullable Object lua, TargetType target, ValuePath path) {
    Class<?> type = target.raw();
    if (type == Void.class || type == void.class) {
      return null;
    } else if (type == LuaValue.class) {
      return lua instanceof LuaTable table
          ? made.computeIfAbsent(new Use(table, target), unused -> literalOf(table, path))
          : literalOf(lua, path);
    } else if (lua == null && !type.isPrimitive()) {
      return type == ValueList.class ? ValueList.of() : null;
    } else if (type == Object.class && !(lua instanceof LuaTable)) {
      if (lua instanceof CompiledFunction) {
        throw path.error("is a function, which Java cannot hold");
      }
      return lua instanceof String bytes ? LuaStrings.toJava(bytes) : lua;
    }
    Object scalar = Scalars.toJava(lua, type, path);
    if (scalar != null) {
      return scalar;
    }
    Recipe.requireFor(type, path);
    return beginTable(new Use(Scalars.as(LuaTable.class, lua, "a table", path), target), path);
  }

  @SuppressWarnings("ReferenceEquality")
  private Object beginTable(Use use, ValuePath path) {
    Object earlier = made.putIfAbsent(use, OPEN);
    if (earlier == OPEN) {
      throw path.error("is a table that contains itself, which only a LuaValue can hold");
    } else if (earlier != null) {
      return earlier;
    }
    open.push(new Open(use, path));
    return OPEN;
  }

  private LuaValue literalOf(@Nullable Object lua, ValuePath path) {
    String literal = Literal.write(lua, path);
    // Literals share nothing with each other, so their sum needs the limit too.
    literalChars += literal.length();
    if (literalChars > Literal.MAX_CHARS) {
      throw path.error("takes the stored form over " + Literal.MAX_CHARS + " characters");
    }
    return Literal.wrapUnchecked(literal);
  }
}
