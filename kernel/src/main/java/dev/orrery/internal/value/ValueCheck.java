package dev.orrery.internal.value;

import dev.orrery.Command;
import dev.orrery.Entity;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.value.ValueSchema.Category;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks, all the way down, that a type is immutable and the same on every JVM. */
public final class ValueCheck {

  private final Set<Class<?>> seen = new HashSet<>();

  /** Whether it checks the key of a {@link ValueMap}, all of which must have an order. */
  private final boolean isInKey;

  private ValueCheck() {
    this(false);
  }

  private ValueCheck(boolean isInKey) {
    this.isInKey = isInKey;
  }

  /** Throws, with the path to the part at fault, if the type is not a value. */
  public static void require(Class<?> type) {
    new ValueCheck().check(type, type.getSimpleName());
  }

  /**
   * Throws unless a command's components and its answer are values. A component that is declared as
   * a command is not checked.
   */
  public static void requireCommand(Class<?> type, Type answer) {
    ValueCheck check = new ValueCheck();
    check.checkRecord(type, type.getSimpleName(), component -> component != Command.class);
    if (answer != Void.class) {
      check.check(answer, "the answer of " + type.getSimpleName());
    }
  }

  /** Throws unless the result of a class of job is a value, or {@code Void}. */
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
    } else if (type instanceof ParameterizedType map && map.getRawType() == ValueMap.class) {
      (isInKey ? this : new ValueCheck(true))
          .check(map.getActualTypeArguments()[0], path + "[key]");
      check(map.getActualTypeArguments()[1], path + "[]");
    } else if (type instanceof ParameterizedType generic) {
      checkClass((Class<?>) generic.getRawType(), path);
    } else {
      throw refusal(path, type, "which says too little about what it holds");
    }
  }

  private void checkClass(Class<?> type, String path) {
    if (!seen.add(type)) {
      return;
    }
    switch (Category.ofClass(type)) {
      case TEXT, WHOLE, REAL, BOOLEAN, CHARACTER, UUID, INSTANT, DURATION -> {}
      case DECIMAL -> {
        if (type != BigDecimal.class) {
          throw refusal(path, type, "which may be mutable; use BigDecimal itself");
        }
      }
      case REGION, TREE -> {
        if (isInKey) {
          throw refusal(path, type, "which has no order, and so cannot be in a ValueMap's key");
        }
      }
      case ENUM -> checkEnum(type, path);
      case RECORD -> checkRecord(type, path, component -> true);
      case UNION -> checkVariants(type, path);
      case LIST, MAP, BYTES, OUTCOME, DECLARATION, OTHER ->
          throw refusal(path, type, path.contains(".") ? adviceInRecord(type) : advice(type));
    }
  }

  private void checkRecord(Class<?> type, String path, Predicate<Class<?>> isChecked) {
    ValueSchema schema = ValueSchema.of(type);
    for (int index = 0; index < schema.componentCount(); index++) {
      if (isChecked.test(schema.componentClass(index))) {
        check(schema.componentType(index), path + "." + schema.componentNames().get(index));
      }
    }
    schema.requireReadable();
  }

  private static void checkEnum(Class<?> type, String path) {
    // A constant with a body is a class of its own.
    Stream<Class<?>> bodies = ValueSchema.of(type).constants().stream().map(Object::getClass);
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

  /** Saves identify a variant by its simple name, which does not change when code moves. */
  private void checkVariants(Class<?> sealed, String path) {
    Set<String> names = new HashSet<>();
    for (Class<?> variant : ValueSchema.of(sealed).variants()) {
      if (!names.add(variant.getSimpleName())) {
        throw refusal(path, sealed, "which has two variants named " + variant.getSimpleName());
      }
      checkClass(variant, path + "(" + variant.getSimpleName() + ")");
    }
  }

  /** A field's own type can have a codec, or be a list or a map. A component's cannot. */
  private static String adviceInRecord(Class<?> type) {
    if (type == Entity.class) {
      return advice(type);
    }
    if (type == ValueList.class || type == ValueMap.class) {
      return "with no type arguments; say what it holds";
    }
    if (Map.class.isAssignableFrom(type)) {
      return "which may change or have no fixed order; use a ValueMap, as from ValueMap.copyOf";
    }
    return isContainer(type)
        ? "which may change or have no fixed order; use a ValueList"
        : "which may be mutable; use a record, text or a number in its place";
  }

  private static boolean isContainer(Class<?> type) {
    return type.isArray() || Iterable.class.isAssignableFrom(type);
  }

  private static String advice(Class<?> type) {
    if (type == Entity.class) {
      return "which lasts for one hook; use an EntityId, or Field.ofRef";
    }
    if (type == ValueList.class) {
      return "with no element type; put it in a record, or use Field.ofList";
    }
    if (type == ValueMap.class) {
      return "with no types for its keys and values; put it in a record, or use Field.ofMap";
    }
    if (Map.class.isAssignableFrom(type)) {
      return "which may change or have no fixed order; use a ValueMap or Field.ofMap";
    }
    if (isContainer(type)) {
      return "which may change or have no fixed order; use a ValueList or Field.ofList";
    }
    return "which may be mutable; use a record, or give it a codec with ValueType.coded";
  }

  private static IllegalArgumentException refusal(String path, Type type, String why) {
    return new IllegalArgumentException(
        "the world cannot hold " + path + ": it is a " + type.getTypeName() + ", " + why);
  }
}
