package dev.orrery.lua.internal.script;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.RefField;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.CompiledFunction;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaStrings;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.ValuePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
 * @param ends the kinds whose ends it may have hooks for
 * @param generate fills a new zone, for a mod that has such a function
 */
record Declaration(
    List<Kind> kinds,
    IdentityHashMap<Kind, Map<String, LuaValue>> presets,
    List<Kind> addressable,
    List<String> ends,
    List<Field> shared,
    List<String> objectives,
    List<String> dimensions,
    Map<String, CompiledFunction> jobs,
    Map<String, CompiledFunction> commands,
    @Nullable CompiledFunction generate) {
  /** The methods of an entity in Lua, each of which would hide a field of its name. */
  private static final Set<String> METHODS =
      Set.of(
          "id",
          "kind",
          "is_alive",
          "remove",
          "change_kind",
          "teleport",
          "attach",
          "detach",
          "mount",
          "riders",
          "set_timer");

  static final Declaration NONE = of(new LuaTable());

  private enum FieldType {
    NUMBER,
    BOOLEAN,
    REFERENCE,
    SPACE,
    VALUE
  }

  /** Reads the table, and throws for any mistake in it. */
  static Declaration of(LuaTable spec) {
    List<String> parts =
        List.of(
            "kinds",
            "addressable",
            "ends",
            "shared",
            "objectives",
            "dimensions",
            "jobs",
            "commands",
            "generate");
    for (String part : byName(spec, "the declaration").keySet()) {
      if (!parts.contains(part)) {
        throw Names.unknown("part of a declaration named", part, parts);
      }
    }
    Map<String, Object> initials = new HashMap<>();
    List<Field> shared = fields(byName(spec.get("shared"), "shared"), initials);
    for (Field field : shared) {
      if (field instanceof RefField) {
        throw new IllegalArgumentException(
            "shared value " + Names.quote(field.name()) + " cannot hold references; hold an id");
      }
    }
    List<Kind> kinds = new ArrayList<>();
    IdentityHashMap<Kind, Map<String, LuaValue>> presets = new IdentityHashMap<>();
    for (Map.Entry<String, Object> entry : byName(spec.get("kinds"), "kinds").entrySet()) {
      Map<String, Object> own = byName(entry.getValue(), "kind " + Names.quote(entry.getKey()));
      Kind kind = Kind.of(entry.getKey(), fields(own, initials).toArray(Field[]::new));
      kinds.add(kind);
      presets.put(kind, presets(own, initials));
    }
    List<String> addressable = names(spec.get("addressable"), "addressable");
    addressable.forEach(name -> Names.find("kind", name, kinds, Kind::name));
    return new Declaration(
        kinds,
        presets,
        kinds.stream().filter(kind -> addressable.contains(kind.name())).toList(),
        names(spec.get("ends"), "ends"),
        shared,
        names(spec.get("objectives"), "objectives"),
        names(spec.get("dimensions"), "dimensions"),
        functions(spec.get("jobs"), "jobs"),
        functions(spec.get("commands"), "commands"),
        spec.get("generate") == null ? null : function(spec.get("generate"), "generate"));
  }

  /** Whether another declares the same parts of a model, which leaves its functions aside. */
  boolean hasSameModelAs(Declaration other) {
    return modelParts().equals(other.modelParts());
  }

  private List<List<?>> modelParts() {
    return List.of(
        kinds,
        kinds.stream().map(presets::get).toList(),
        addressable,
        ends,
        shared,
        objectives,
        dimensions);
  }

  /** Makes fields. One name means one field, whose first initial value {@code initials} keeps. */
  private static List<Field> fields(Map<String, Object> declared, Map<String, Object> initials) {
    return declared.entrySet().stream()
        .map(entry -> field(entry.getKey(), entry.getValue(), initials))
        .toList();
  }

  private static Field field(String name, Object initial, Map<String, Object> initials) {
    if (METHODS.contains(name)) {
      throw new IllegalArgumentException(
          "a field cannot be named " + Names.quote(name) + ", as a method of entities is");
    }
    Object first = initials.computeIfAbsent(name, unused -> initial);
    if (typeOf(first) != typeOf(initial)) {
      throw new IllegalArgumentException(
          "field " + Names.quote(name) + " is declared twice, with different types");
    }
    return switch (typeOf(first)) {
      case SPACE -> SpaceDeclaration.of(name, byName(initial, "space " + Names.quote(name)));
      case NUMBER -> Field.ofDouble(name, (Double) first);
      case BOOLEAN -> Field.ofBoolean(name, (Boolean) first);
      case REFERENCE -> Field.ofRef(name);
      case VALUE -> Field.ofValue(name, LuaValue.class, valueOf(first, name));
    };
  }

  private static Map<String, LuaValue> presets(
      Map<String, Object> declared, Map<String, Object> initials) {
    Map<String, LuaValue> presets = new TreeMap<>();
    declared.forEach(
        (name, initial) -> {
          LuaValue value = valueOf(initial, name);
          if (typeOf(initial) != FieldType.SPACE
              && !value.equals(valueOf(initials.get(name), name))) {
            presets.put(name, value);
          }
        });
    return presets;
  }

  private static LuaValue valueOf(@Nullable Object initial, String name) {
    return Literal.valueOf(isMarker(initial, "orrery:any") ? null : initial, name);
  }

  private static FieldType typeOf(Object initial) {
    if (initial instanceof Double) {
      return FieldType.NUMBER;
    }
    if (initial instanceof Boolean) {
      return FieldType.BOOLEAN;
    }
    if (isMarker(initial, "orrery:space")) {
      return FieldType.SPACE;
    }
    return isMarker(initial, "orrery:ref") ? FieldType.REFERENCE : FieldType.VALUE;
  }

  private static boolean isMarker(@Nullable Object value, String name) {
    return value instanceof LuaTable table && name.equals(table.metatable);
  }

  private static Map<String, CompiledFunction> functions(@Nullable Object table, String what) {
    Map<String, CompiledFunction> functions = new TreeMap<>();
    byName(table, what)
        .forEach((name, value) -> functions.put(name, function(value, what + "." + name)));
    return functions;
  }

  private static CompiledFunction function(@Nullable Object value, String what) {
    if (!(value instanceof CompiledFunction code)) {
      throw new IllegalArgumentException(what + " must be a function");
    }
    return code;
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
