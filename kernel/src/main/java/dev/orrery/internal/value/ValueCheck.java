package dev.orrery.internal.value;

import dev.orrery.Command;
import dev.orrery.Entity;
import dev.orrery.EntityTree;
import dev.orrery.Region;
import dev.orrery.ValueList;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Checks, all the way down, that a type is immutable and the same on every JVM. */
public final class ValueCheck {
  private static final Set<Class<?>> LEAVES =
      Set.of(
          String.class,
          UUID.class,
          EntityTree.class,
          Region.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Character.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class);

  private final Set<Class<?>> seen = new HashSet<>();

  private ValueCheck() {}

  /** Throws, with the path to the part at fault, if the type is not a value. */
  public static void require(Class<?> type) {
    new ValueCheck().check(type, type.getSimpleName());
  }

  /**
   * The same for a command's record and its answer. It may hold commands, which are not checked.
   */
  public static void requireCommand(Class<?> type, Type answer) {
    ValueCheck check = new ValueCheck();
    for (RecordComponent component : type.getRecordComponents()) {
      if (component.getType() != Command.class) {
        check.check(component.getGenericType(), type.getSimpleName() + "." + component.getName());
      }
    }
    RecordParts.of(type);
    if (answer != Void.class) {
      check.check(answer, "the answer of " + type.getSimpleName());
    }
  }

  /** The same for the result of a job's record. */
  public static void requireResult(Class<?> type, Type result) {
    if (result != Void.class) {
      new ValueCheck().check(result, "the result of " + type.getSimpleName());
    }
  }

  private void check(Type type, String path) {
    if (type instanceof Class<?> plain) {
      checkClass(plain, path);
    } else if (type instanceof ParameterizedType list && list.getRawType() == ValueList.class) {
      check(list.getActualTypeArguments()[0], path + "[]");
    } else if (type instanceof ParameterizedType generic) {
      checkClass((Class<?>) generic.getRawType(), path);
    } else {
      throw refusal(path, type, "which says too little about what it holds");
    }
  }

  private void checkClass(Class<?> type, String path) {
    if (type.isPrimitive() || LEAVES.contains(type) || !seen.add(type)) {
      return;
    }
    if (type.isEnum()) {
      checkEnum(type, path);
    } else if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        check(component.getGenericType(), path + "." + component.getName());
      }
      RecordParts.of(type);
    } else if (type.isSealed() && type.isInterface()) {
      checkVariants(type, path, new HashMap<>());
    } else {
      throw refusal(path, type, path.contains(".") ? adviceInRecord(type) : advice(type));
    }
  }

  private static void checkEnum(Class<?> type, String path) {
    // A constant with a body is a class of its own.
    Stream<Class<?>> bodies = Arrays.stream(type.getEnumConstants()).map(Object::getClass);
    for (java.lang.reflect.Field field :
        Stream.concat(Stream.of(type), bodies)
            .distinct()
            .flatMap(part -> Arrays.stream(part.getDeclaredFields()))
            .toList()) {
      if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        throw refusal(path, type, "whose field " + field.getName() + " is not final");
      }
    }
  }

  /** Variants are told apart by their simple names, which do not change when code moves. */
  private void checkVariants(Class<?> sealed, String path, Map<String, Class<?>> byName) {
    for (Class<?> variant : sealed.getPermittedSubclasses()) {
      Class<?> namesake = byName.put(variant.getSimpleName(), variant);
      if (namesake != null && namesake != variant) {
        throw refusal(path, sealed, "which has two variants named " + variant.getSimpleName());
      }
      if (variant.isSealed() && variant.isInterface()) {
        checkVariants(variant, path, byName);
      } else {
        checkClass(variant, path + "(" + variant.getSimpleName() + ")");
      }
    }
  }

  /** A field's own type can have a codec, or be a list or a map. A component's cannot. */
  private static String adviceInRecord(Class<?> type) {
    if (type == Entity.class) {
      return advice(type);
    }
    return isContainer(type)
        ? "which may change or have no fixed order; use a ValueList, of records for a map"
        : "which may be mutable; use a record, text or a number in its place";
  }

  private static boolean isContainer(Class<?> type) {
    return type.isArray()
        || Iterable.class.isAssignableFrom(type)
        || Map.class.isAssignableFrom(type);
  }

  private static String advice(Class<?> type) {
    if (type == Entity.class) {
      return "which lasts for one hook; use an EntityId, or Field.ofRef";
    }
    if (type == ValueList.class) {
      return "with no element type; put it in a record, or use Field.ofList";
    }
    if (isContainer(type)) {
      return "which may change or have no fixed order; use a ValueList, Field.ofList or"
          + " Field.ofMap";
    }
    return "which may be mutable; use a record, or give it a codec with ValueType.coded";
  }

  private static IllegalArgumentException refusal(String path, Type type, String why) {
    return new IllegalArgumentException(
        "the world cannot hold " + path + ": it is a " + type.getTypeName() + ", " + why);
  }
}
