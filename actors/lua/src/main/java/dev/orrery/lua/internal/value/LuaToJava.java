package dev.orrery.lua.internal.value;

import dev.orrery.Box;
import dev.orrery.Region;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.job.WorldInternals;
import dev.orrery.lua.LuaValue;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Converts one Lua value to a given Java type. */
public final class LuaToJava {
  private static final Set<Class<?>> LISTS = Set.of(List.class, Collection.class, ValueList.class);
  private static final Set<Class<?>> MAPS = Set.of(Map.class, ValueMap.class);
  private static final List<String> REGION_KEYS = List.of("box", "type", "cells");
  private static final Map<String, Class<?>> CELL_ARRAYS =
      new TreeMap<>(
          Map.of(
              "byte", byte[].class,
              "short", short[].class,
              "int", int[].class,
              "float", float[].class,
              "double", double[].class));

  /** Stands for the result of a table whose parts are still being converted. */
  private static final Object PENDING = new Object();

  private final Map<Conversion, Object> converted = new HashMap<>();
  private final DepthFirstWalk<RuntimeException> walk = new DepthFirstWalk<>();
  private long literalChars;

  /** A table and a type, since one shared table can be wanted as several types. */
  private record Conversion(LuaTable table, TargetType target) {}

  /**
   * How a table becomes a Java object.
   *
   * @param values the Lua values to convert first
   * @param keys the key of each value, for errors
   * @param targets the Java type of each value
   * @param assemble makes the object of the converted values
   */
  private record Plan(
      List<? extends @Nullable Object> values,
      IntFunction<Object> keys,
      IntFunction<TargetType> targets,
      Function<@Nullable Object[], Object> assemble) {}

  private LuaToJava() {}

  /**
   * A Lua value as that type, at any depth. A shared table becomes one object for each type. Nil is
   * null, except that it is an empty {@link ValueList} or {@link ValueMap}, {@link LuaValue#NIL},
   * or an error for a primitive. Anything is null as {@code Void}. Only a {@code LuaValue} can hold
   * a cycle, or a metatable's name.
   *
   * @param name what errors call the value
   * @throws IllegalArgumentException with the path to a part that does not fit its type
   */
  public static @Nullable Object convert(@Nullable Object lua, Type type, String name) {
    TargetType target = TargetType.of(type, Map.of());
    ValuePath path = ValuePath.named(name);
    if (!(lua instanceof LuaTable) && target.raw() != LuaValue.class) {
      return convertLeaf(lua, target.raw(), path);
    }
    LuaToJava converter = new LuaToJava();
    @Nullable Object[] result = new Object[1];
    converter.convertInto(result, 0, lua, target, path);
    converter.walk.run();
    return result[0];
  }

  /** Sets a slot of an array: at once, or for a new table when the walk leaves that table. */
  private void convertInto(
      @Nullable Object[] into, int slot, @Nullable Object lua, TargetType target, ValuePath path) {
    if (target.raw() == LuaValue.class) {
      into[slot] =
          lua instanceof LuaTable table
              ? converted.computeIfAbsent(
                  new Conversion(table, target), unused -> literalOf(table, path))
              : literalOf(lua, path);
    } else if (lua instanceof LuaTable table && isMadeOfParts(target.raw())) {
      enterTable(into, slot, new Conversion(table, target), path);
    } else {
      into[slot] = convertLeaf(lua, target.raw(), path);
    }
  }

  @SuppressWarnings("ReferenceEquality") // PENDING is known by its identity.
  private void enterTable(
      @Nullable Object[] into, int slot, Conversion conversion, ValuePath path) {
    Object earlier = converted.putIfAbsent(conversion, PENDING);
    if (earlier == PENDING) {
      throw path.error("is a table that contains itself, which only a LuaValue can hold");
    } else if (earlier != null) {
      into[slot] = earlier;
      return;
    }
    Plan plan = planFor(conversion.table, conversion.target, path);
    @Nullable Object[] parts = new Object[plan.values.size()];
    walk.enter(
        parts.length,
        i ->
            convertInto(
                parts, i, plan.values.get(i), plan.targets.apply(i), path.at(plan.keys.apply(i))),
        () -> {
          Object java = plan.assemble.apply(parts);
          converted.put(conversion, java);
          into[slot] = java;
        });
  }

  private static @Nullable Object convertLeaf(@Nullable Object lua, Class<?> type, ValuePath path) {
    if (type == Void.class || type == void.class) {
      return null;
    } else if (lua == null && !type.isPrimitive()) {
      return type == ValueList.class
          ? ValueList.of()
          : type == ValueMap.class ? ValueMap.of() : null;
    } else if (type == Object.class) {
      if (lua instanceof CompiledFunction) {
        throw path.error("is a function, which Java cannot hold");
      }
      return lua instanceof String bytes ? LuaStrings.toJava(bytes) : lua;
    }
    Object scalar = Scalars.toJava(lua, type, path);
    if (scalar != null) {
      return scalar;
    }
    throw isMadeOfParts(type)
        ? path.mismatch(lua, "a table")
        : path.error("cannot be a %s; use a record, a List or a Map".formatted(type.getName()));
  }

  private LuaValue literalOf(@Nullable Object lua, ValuePath path) {
    String literal = Literal.write(lua, path);
    // Literals share nothing with each other, so their sum needs the limit too.
    literalChars += literal.length();
    Literal.checkLength(literalChars, path);
    return Literal.wrapUnchecked(literal);
  }

  /** Whether a table becomes that type by converting its entries. */
  private static boolean isMadeOfParts(Class<?> type) {
    return type == Object.class
        || MAPS.contains(type)
        || type == Region.class
        || LISTS.contains(type)
        || type.isArray()
        || (type.isRecord() && !Scalars.isScalar(type))
        || (type.isInterface() && type.isSealed());
  }

  private static Plan planFor(LuaTable table, TargetType target, ValuePath path) {
    Class<?> type = target.raw();
    if (type == Region.class) {
      Class<?> cells = Scalars.choose(table.get("type"), CELL_ARRAYS, path.at("type"));
      List<TargetType> targets =
          List.of(TargetType.of(Box.class), TargetType.ANY, TargetType.of(cells));
      return byName(table, REGION_KEYS, targets, parts -> toRegion(parts, path));
    } else if (type.isArray() || LISTS.contains(type)) {
      return listPlan(KeyOrder.sort(table, path), target, path);
    } else if (MAPS.contains(type) || type == Object.class) {
      LuaTable sorted = KeyOrder.sort(table, path);
      boolean isList = type == Object.class && sorted.keys.isEmpty() && !sorted.array.isEmpty();
      return isList ? listPlan(sorted, target, path) : mapPlan(sorted, target, path);
    }
    RecordMapping record =
        type.isRecord() ? RecordMapping.of(type) : RecordMapping.variantOf(type, table, path);
    return byName(table, record.keys, record.targets(target), parts -> record.make(parts, path));
  }

  private static Plan byName(
      LuaTable table,
      List<String> keys,
      List<TargetType> targets,
      Function<@Nullable Object[], Object> assemble) {
    List<@Nullable Object> values = new ArrayList<>(keys.size());
    keys.forEach(key -> values.add(table.get(key)));
    return new Plan(values, keys::get, targets::get, assemble);
  }

  private static Plan listPlan(LuaTable sorted, TargetType target, ValuePath path) {
    if (!sorted.keys.isEmpty()) {
      throw path.error(
          "must be a list, but has the key %s and nothing at [%s]"
              .formatted(ValuePath.describe(sorted.keys.get(0)), sorted.array.size() + 1));
    }
    TargetType element = target.argument(0);
    return new Plan(sorted.array, i -> i + 1, i -> element, parts -> toList(parts, target.raw()));
  }

  /** The parts of a map are a key, its value, the next key and so on. */
  private static Plan mapPlan(LuaTable sorted, TargetType target, ValuePath path) {
    List<Object> values = new ArrayList<>();
    sorted.forEach((key, value) -> Collections.addAll(values, key, value));
    return new Plan(
        values,
        i -> i % 2 == 0 ? ValuePath.KEY : values.get(i - 1),
        i -> target.argument(i % 2),
        parts -> {
          Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
          for (int i = 0; i < parts.length; i += 2) {
            if (map.put(parts[i], parts[i + 1]) != null) {
              throw path.at(values.get(i)).error("is the same key in Java as an earlier one");
            }
          }
          return target.raw() == ValueMap.class
              ? ValueMap.copyOf(map)
              : Collections.unmodifiableMap(map);
        });
  }

  private static Object toList(@Nullable Object[] elements, Class<?> type) {
    if (type.isArray()) {
      Object array = Array.newInstance(type.componentType(), elements.length);
      for (int i = 0; i < elements.length; i++) {
        Array.set(array, i, elements[i]);
      }
      return array;
    }
    List<Object> list = Arrays.asList(elements);
    return type == ValueList.class ? ValueList.copyOf(list) : Collections.unmodifiableList(list);
  }

  private static Region toRegion(@Nullable Object[] parts, ValuePath path) {
    Box box = Scalars.as(Box.class, parts[0], "a table", path.at("box"));
    Object cells = Scalars.as(Object.class, parts[2], "a list", path.at("cells"));
    // Another part of the result may share the array, and a region needs its own.
    int count = Array.getLength(cells);
    Object copy = Array.newInstance(cells.getClass().componentType(), count);
    System.arraycopy(cells, 0, copy, 0, count);
    try {
      return WorldInternals.regionOver(box, copy);
    } catch (IllegalArgumentException e) {
      throw path.error("cannot be made into a Region: " + e.getMessage(), e);
    }
  }
}
