package dev.orrery.lua.internal.script;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.ValuePath;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table that a script passes to {@code orrery.declare}, checked and converted.
 *
 * @param presets for each kind, the initial values that differ from the field's own. Kinds share a
 *     field by name, and the field has only one initial value.
 */
record Declaration(
    List<Kind> kinds,
    Map<String, Map<String, LuaValue>> presets,
    List<String> addressable,
    List<Field> shared,
    List<String> objectives,
    List<String> dimensions,
    Map<String, CompiledFunction> jobs,
    Map<String, CompiledFunction> commands) {
  static final Declaration NONE = of(new LuaTable());

  /** Reads the table, and throws for any mistake in it. */
  static Declaration of(LuaTable spec) {
    List<String> parts =
        List.of("kinds", "addressable", "shared", "objectives", "dimensions", "jobs", "commands");
    for (String part : byName(spec, "the declaration").keySet()) {
      if (!parts.contains(part)) {
        throw Names.unknown("part of a declaration named", part, parts);
      }
    }
    Map<String, Map<String, Object>> kinds = new TreeMap<>();
    byName(spec.get("kinds"), "kinds")
        .forEach((name, fields) -> kinds.put(name, byName(fields, "kind " + Names.quote(name))));
    Map<String, Object> shared = byName(spec.get("shared"), "shared");
    DeclaredFields fields = new DeclaredFields(kinds, shared);
    List<String> addressable = names(spec.get("addressable"), "addressable");
    addressable.forEach(kind -> Names.find("kind", kind, kinds));
    return new Declaration(
        fields.kinds(),
        fields.presets(),
        addressable,
        fields.shared(),
        names(spec.get("objectives"), "objectives"),
        names(spec.get("dimensions"), "dimensions"),
        functions(spec.get("jobs"), "jobs"),
        functions(spec.get("commands"), "commands"));
  }

  private static Map<String, CompiledFunction> functions(@Nullable Object table, String what) {
    Map<String, CompiledFunction> functions = new TreeMap<>();
    byName(table, what)
        .forEach(
            (name, value) -> {
              if (!(value instanceof CompiledFunction code)) {
                throw new IllegalArgumentException(what + "." + name + " must be a function");
              }
              functions.put(name, code);
            });
    return functions;
  }

  /**
   * A table's entries, sorted so that the order of kinds and fields depends on their names alone.
   */
  private static Map<String, Object> byName(@Nullable Object value, String what) {
    Map<String, Object> entries = new TreeMap<>();
    tableOf(value, what)
        .forEach(
            (key, held) -> {
              if (!(key instanceof String name)) {
                throw new IllegalArgumentException(what + " must be a table of name = value");
              }
              entries.put(Names.check("part of " + what, LuaStrings.toJava(name)), held);
            });
    return entries;
  }

  private static List<String> names(@Nullable Object value, String what) {
    LuaTable list = tableOf(value, what);
    if (!list.keys.isEmpty() || !list.array.stream().allMatch(String.class::isInstance)) {
      throw new IllegalArgumentException(what + " must be a list of names");
    }
    if (Set.copyOf(list.array).size() < list.array.size()) {
      throw new IllegalArgumentException(what + " has a name twice");
    }
    return list.array.stream()
        .map(name -> Names.check("part of " + what, LuaStrings.toJava((String) name)))
        .toList();
  }

  private static LuaTable tableOf(@Nullable Object value, String what) {
    if (value != null && !(value instanceof LuaTable)) {
      throw new IllegalArgumentException(
          what + " must be a table, not a " + ValuePath.typeOf(value));
    }
    return value == null ? new LuaTable() : (LuaTable) value;
  }
}
