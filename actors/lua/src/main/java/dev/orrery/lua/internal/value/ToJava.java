package dev.orrery.lua.internal.value;

import dev.orrery.ValueList;
import dev.orrery.lua.LuaValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one Lua value into Java's, with a stack of its own. */
final class ToJava {
  /** Marks a table whose parts are still being converted. */
  private static final Object OPEN = new Object();

  private final Map<Use, Object> made = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>(4);
  private long literalChars;

  /** One table can be wanted as several types. */
  private record Use(Table table, Target target) {}

  private static final class Open {
    final Use use;
    final Place place;
    final Recipe recipe;
    final @Nullable Object[] parts;
    int next;

    Open(Use use, Place place) {
      this.use = use;
      this.place = place;
      recipe = Recipe.of(use.table, use.target, place);
      parts = new Object[recipe.values().size()];
    }
  }

  // OPEN is known by its identity.
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object convert(@Nullable Object lua, Target target, Place place) {
    Object java = begin(lua, target, place);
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
                top.place.at(recipe.keys().apply(i)));
      } else {
        java = recipe.maker().make(top.parts);
        made.put(top.use, java);
        open.pop();
      }
    }
    return java;
  }

  /** The Java value, or {@link #OPEN} if its parts come first. */
  private @Nullable Object begin(@Nullable Object lua, Target target, Place place) {
    Class<?> type = target.raw();
    if (type == Void.class || type == void.class) {
      return null;
    } else if (type == LuaValue.class) {
      return lua instanceof Table table
          ? made.computeIfAbsent(new Use(table, target), unused -> literalOf(table, place))
          : literalOf(lua, place);
    } else if (lua == null && !type.isPrimitive()) {
      return type == ValueList.class ? ValueList.of() : null;
    } else if (type == Object.class && !(lua instanceof Table)) {
      if (lua instanceof Code) {
        throw place.error("is a function, which Java cannot hold");
      }
      return lua instanceof String bytes ? Text.toJava(bytes) : lua;
    }
    Object scalar = Scalars.toJava(lua, type, place);
    if (scalar != null) {
      return scalar;
    }
    Recipe.requireFor(type, place);
    return beginTable(new Use(Scalars.as(Table.class, lua, "a table", place), target), place);
  }

  @SuppressWarnings("ReferenceEquality")
  private Object beginTable(Use use, Place place) {
    Object earlier = made.putIfAbsent(use, OPEN);
    if (earlier == OPEN) {
      throw place.error("is a table that contains itself, which only a LuaValue can hold");
    } else if (earlier != null) {
      return earlier;
    }
    open.push(new Open(use, place));
    return OPEN;
  }

  private LuaValue literalOf(@Nullable Object lua, Place place) {
    String literal = Literal.write(lua, place);
    // Literals share nothing with each other, so their sum needs the limit too.
    literalChars += literal.length();
    if (literalChars > Literal.MAX_CHARS) {
      throw place.error("takes the stored form over " + Literal.MAX_CHARS + " characters");
    }
    return Literal.trusting(literal);
  }
}
