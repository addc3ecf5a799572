package dev.orrery.lua.internal.value;

import dev.orrery.Region;
import dev.orrery.ValueList;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How a table becomes a Java object: which parts to convert first, and how to join them.
 *
 * @param values the parts, as Lua's
 * @param keys where each part lies, for errors
 * @param targets the type of each part
 */
record Recipe(
    List<? extends @Nullable Object> values,
    IntFunction<Object> keys,
    IntFunction<TargetType> targets,
    Maker maker) {
  private static final Set<Class<?>> LISTS = Set.of(List.class, Collection.class, ValueList.class);

  /** Joins the converted parts. */
  interface Maker {
    Object make(@Nullable Object[] parts);
  }

  /** Throws unless a table can become that type. */
  static void requireFor(Class<?> type, ValuePath path) {
    if (!(type == Object.class
        || type == Map.class
        || type == Region.class
        || LISTS.contains(type)
        || type.isArray()
        || type.isRecord()
        || (type.isInterface() && type.isSealed()))) {
      throw path.error("cannot be a %s; use a record, a List or a Map".formatted(type.getName()));
    }
  }

  static Recipe of(LuaTable table, TargetType target, ValuePath path) {
    Class<?> type = target.raw();
    if (type == Region.class) {
      return named(
          table, Regions.KEYS, Regions.targetsOf(table, path), parts -> Regions.make(parts, path));
    } else if (type.isArray() || LISTS.contains(type)) {
      return list(KeyOrder.of(table, path), target, path);
    } else if (type == Map.class || type == Object.class) {
      LuaTable sorted = KeyOrder.of(table, path);
      boolean isList = type == Object.class && sorted.keys.isEmpty() && !sorted.array.isEmpty();
      return isList ? list(sorted, target, path) : map(sorted, target, path);
    }
    RecordMapping shape =
        type.isRecord() ? RecordMapping.of(type) : RecordMapping.variantOf(type, table, path);
    return named(table, shape.keys, shape.targets(target), parts -> shape.make(parts, path));
  }

  private static Recipe named(
      LuaTable table, List<String> keys, List<TargetType> targets, Maker maker) {
    List<@Nullable Object> values = new ArrayList<>(keys.size());
    keys.forEach(key -> values.add(table.get(key)));
    return new Recipe(values, keys::get, targets::get, maker);
  }

  private static Recipe list(LuaTable sorted, TargetType target, ValuePath path) {
    if (!sorted.keys.isEmpty()) {
      throw path.error(
          "must be a list, but has the key %s and nothing at [%s]"
              .formatted(Paths.show(sorted.keys.get(0)), sorted.array.size() + 1));
    }
    TargetType element = target.argument(0);
    return new Recipe(sorted.array, i -> i + 1, i -> element, parts -> join(parts, target.raw()));
  }

  private static Object join(@Nullable Object[] elements, Class<?> type) {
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

  /** The parts are a key, its value, the next key and so on. */
  private static Recipe map(LuaTable sorted, TargetType target, ValuePath path) {
    List<Object> values = new ArrayList<>();
    sorted.forEach((key, value) -> Collections.addAll(values, key, value));
    return new Recipe(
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
          return Collections.unmodifiableMap(map);
        });
  }
}
