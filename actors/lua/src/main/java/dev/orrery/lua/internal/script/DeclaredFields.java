package dev.orrery.lua.internal.script;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.internal.base.Names;
import dev.orrery.lua.LuaValue;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes fields from the initial values that a script declares. One name means one field. */
final class DeclaredFields {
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

  private final Map<String, Map<String, Object>> kinds;
  private final Map<String, Object> shared;
  private final Map<String, Object> initials = new HashMap<>();

  private enum FieldType {
    NUMBER,
    BOOLEAN,
    REFERENCE,
    VALUE
  }

  DeclaredFields(Map<String, Map<String, Object>> kinds, Map<String, Object> shared) {
    this.kinds = kinds;
    this.shared = shared;
    shared.forEach(this::declare);
    shared.forEach(
        (name, initial) -> {
          if (typeOf(initial) == FieldType.REFERENCE) {
            throw new IllegalArgumentException(
                "shared value " + Names.quote(name) + " cannot hold references; hold an id");
          }
        });
    kinds.values().forEach(fields -> fields.forEach(this::declare));
  }

  List<Kind> kinds() {
    List<Kind> made = new ArrayList<>();
    kinds.forEach(
        (name, fields) -> made.add(Kind.of(name, fieldsOf(fields).toArray(Field[]::new))));
    return made;
  }

  List<Field> shared() {
    return fieldsOf(shared);
  }

  Map<String, Map<String, LuaValue>> presets() {
    Map<String, Map<String, LuaValue>> presets = new HashMap<>();
    kinds.forEach(
        (kind, fields) ->
            fields.forEach(
                (name, initial) -> {
                  if (!valueOf(initial, name).equals(valueOf(initials.get(name), name))) {
                    presets
                        .computeIfAbsent(kind, unused -> new TreeMap<>())
                        .put(name, valueOf(initial, name));
                  }
                }));
    return presets;
  }

  private void declare(String name, Object initial) {
    if (METHODS.contains(name)) {
      throw new IllegalArgumentException(
          "a field cannot be named " + Names.quote(name) + ", as a method of entities is");
    }
    Object first = initials.putIfAbsent(name, initial);
    if (first != null && typeOf(first) != typeOf(initial)) {
      throw new IllegalArgumentException(
          "field " + Names.quote(name) + " is declared twice, with different types");
    }
  }

  private List<Field> fieldsOf(Map<String, Object> declared) {
    return declared.keySet().stream().map(this::field).toList();
  }

  private Field field(String name) {
    Object initial = Objects.requireNonNull(initials.get(name));
    return switch (typeOf(initial)) {
      case NUMBER -> Field.ofDouble(name, (Double) initial);
      case BOOLEAN -> Field.ofBoolean(name, (Boolean) initial);
      case REFERENCE -> Field.ofRef(name);
      case VALUE -> Field.ofValue(name, LuaValue.class, valueOf(initial, name));
    };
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
    return isMarker(initial, "orrery:ref") ? FieldType.REFERENCE : FieldType.VALUE;
  }

  private static boolean isMarker(@Nullable Object value, String name) {
    return value instanceof LuaTable table && name.equals(table.metatable);
  }
}
