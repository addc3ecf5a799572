package dev.orrery.lua.internal.value;

import dev.orrery.internal.value.ValueSchema;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a record class maps to a table: its keys, their types, and its name in a sealed interface.
 */
final class RecordMapping {
  /** The key that tells the records of a sealed interface apart. */
  static final String TYPE = "type";

  private static final ClassValue<RecordMapping> SHAPES =
      new ClassValue<>() {
        @Override
        protected RecordMapping computeValue(Class<?> type) {
          return new RecordMapping(type);
        }
      };

  private static final ClassValue<Map<String, Class<?>>> VARIANTS =
      new ClassValue<>() {
        @Override
        protected Map<String, Class<?>> computeValue(Class<?> type) {
          Map<String, Class<?>> variants = new TreeMap<>();
          for (Class<?> each : ValueSchema.of(type).variants()) {
            if (!each.isRecord()) {
              throw new IllegalArgumentException(each.getName() + " is not a record");
            } else if (variants.put(nameOf(each), each) != null) {
              throw new IllegalArgumentException(
                  "two of its records are called " + each.getSimpleName());
            }
          }
          return variants;
        }
      };

  /** The components' names, as Lua strings. */
  final List<String> keys;

  private final Class<?> type;

  private final List<TargetType> targets;
  private final ValueSchema parts;
  private final @Nullable String variant;

  private RecordMapping(Class<?> type) {
    this.type = type;
    parts = ValueSchema.of(type);
    keys = parts.componentNames().stream().map(LuaStrings::toLua).toList();
    targets = targetsOf(Map.of());
    variant = Stream.of(type.getInterfaces()).anyMatch(Class::isSealed) ? nameOf(type) : null;
  }

  static RecordMapping of(Class<?> type) {
    return SHAPES.get(type);
  }

  /** The record of a sealed interface that a table names. */
  static RecordMapping variantOf(Class<?> sealed, LuaTable table, ValuePath path) {
    Map<String, Class<?>> variants;
    try {
      variants = VARIANTS.get(sealed);
    } catch (IllegalArgumentException e) {
      throw path.error("cannot be a " + sealed.getName() + ": " + e.getMessage(), e);
    }
    RecordMapping shape = of(Scalars.choose(table.get(TYPE), variants, path.at(TYPE)));
    shape.requireFreeTypeKey(path);
    return shape;
  }

  /** What goes under {@link #TYPE}, if the record implements a sealed interface. */
  @Nullable String variant(ValuePath path) {
    if (variant != null) {
      requireFreeTypeKey(path);
    }
    return variant;
  }

  /** The components' types, with the record's type variables taken from the declared type. */
  List<TargetType> targets(TargetType declared) {
    return declared.arguments().isEmpty() ? targets : targetsOf(declared.variablesOf(type));
  }

  @Nullable Object get(Object record, int index, ValuePath path) {
    try {
      return parts.accessor(index).invoke(record);
    } catch (ReflectiveOperationException e) {
      throw failure("cannot be read from a ", e, path);
    }
  }

  Object make(@Nullable Object[] values, ValuePath path) {
    try {
      return parts.constructor().newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw failure("cannot be made into a ", e, path);
    }
  }

  private IllegalArgumentException failure(String what, Exception e, ValuePath path) {
    Throwable cause = e instanceof InvocationTargetException call ? call.getTargetException() : e;
    if (cause instanceof VirtualMachineError error) {
      throw error;
    }
    String reason = cause.getMessage() == null ? cause.toString() : cause.getMessage();
    return path.error(what + type.getSimpleName() + ": " + reason, cause);
  }

  private void requireFreeTypeKey(ValuePath path) {
    if (keys.contains(TYPE)) {
      throw path.error(
          "is a %s, whose component \"type\" hides which record of its sealed interface it is; rename the component"
              .formatted(type.getSimpleName()));
    }
  }

  private List<TargetType> targetsOf(Map<Type, TargetType> variables) {
    return IntStream.range(0, parts.componentCount())
        .mapToObj(index -> TargetType.of(parts.accessor(index).getGenericReturnType(), variables))
        .toList();
  }

  private static String nameOf(Class<?> type) {
    return LuaStrings.toLua(type.getSimpleName());
  }
}
