package dev.orrery.lua.internal.script;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.ValueField;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.lua.internal.value.JavaToLua;
import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaTable;
import dev.orrery.lua.internal.value.LuaToJava;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads and writes any field but a reference, as copies in Lua's form. */
final class FieldValues {
  private FieldValues() {}

  static @Nullable Object read(Fields row, Field field) {
    if (field instanceof DoubleField number) {
      return row.get(number);
    } else if (field instanceof BooleanField flag) {
      return row.get(flag);
    }
    return JavaToLua.convert(javaValue(row, field), field.name());
  }

  static void write(Fields row, Field field, @Nullable Object value) {
    try {
      set(row, field, value);
    } catch (IllegalArgumentException e) {
      throw SpaceFunctions.inLuaTerms(e);
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The codec has the type, and refuses a bad null.
  private static void set(Fields row, Field field, @Nullable Object value) {
    if (field instanceof DoubleField number) {
      row.set(
          number, value instanceof Double given ? given : (Double) as(double.class, field, value));
    } else if (field instanceof BooleanField flag) {
      row.set(flag, (Boolean) as(boolean.class, field, value));
    } else if (field instanceof IntField whole) {
      row.set(whole, (Integer) as(int.class, field, value));
    } else if (field instanceof LongField whole) {
      row.set(whole, (Long) as(long.class, field, value));
    } else if (field instanceof FloatField number) {
      row.set(number, (Float) as(float.class, field, value));
    } else if (field instanceof FieldDef.OfValue<?> any) {
      row.set(
          (ValueField<@Nullable Object>) any, LuaToJava.convert(value, any.type(), field.name()));
    } else if (field instanceof FieldDef.OfList<?> list && !list.holdsRefs()) {
      Object[] items = (Object[]) as(list.elementType().arrayType(), field, value);
      List<Object> stored = row.get((ListField<Object>) list);
      stored.clear();
      Collections.addAll(stored, items);
    } else if (field instanceof FieldDef.OfMap<?, ?> map && !map.holdsRefs()) {
      Map<Object, Object> entries = entriesOf(map.keyType(), map.valueType(), field, value);
      Map<Object, Object> stored = row.get((MapField<Object, Object>) map);
      stored.clear();
      stored.putAll(entries);
    } else {
      throw holdsRefs(field);
    }
  }

  private static @Nullable Object javaValue(Fields row, Field field) {
    if (((FieldDef) field).holdsRefs()) {
      throw holdsRefs(field);
    } else if (field instanceof IntField whole) {
      return row.get(whole);
    } else if (field instanceof LongField whole) {
      return row.get(whole);
    } else if (field instanceof FloatField number) {
      return row.get(number);
    } else if (field instanceof ValueField<?> any) {
      return row.get(any);
    }
    return field instanceof ListField<?> list ? row.get(list) : row.get((MapField<?, ?>) field);
  }

  private static Map<Object, Object> entriesOf(
      Class<?> keys, Class<?> values, Field field, @Nullable Object value) {
    if (!(value instanceof LuaTable table)) {
      throw new IllegalArgumentException(field.name() + " must be a table");
    }
    Map<Object, Object> entries = new LinkedHashMap<>();
    // Writing and reading the literal sorts the entries.
    ((LuaTable) Objects.requireNonNull(Literal.read(Literal.write(table, field.name()))))
        .forEach((key, held) -> entries.put(as(keys, field, key), as(values, field, held)));
    return entries;
  }

  private static Object as(Class<?> type, Field field, @Nullable Object value) {
    Object converted = LuaToJava.convert(value, type, field.name());
    if (converted == null) {
      throw new IllegalArgumentException(field.name() + " cannot be nil");
    }
    return converted;
  }

  private static IllegalArgumentException holdsRefs(Field field) {
    return new IllegalArgumentException(
        "field " + Names.quote(field.name()) + " holds references, which Lua cannot reach here");
  }
}
