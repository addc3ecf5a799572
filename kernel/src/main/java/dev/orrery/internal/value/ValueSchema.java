package dev.orrery.internal.value;

import dev.orrery.EntityTree;
import dev.orrery.Field;
import dev.orrery.Outcome;
import dev.orrery.Region;
import dev.orrery.Storage;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes one class of stored value: its category, and its components, constants or variants. All
 * of Orrery reaches a user's records through this, so their package need only be open to the
 * kernel.
 */
public final class ValueSchema {
  /** Only records are cached: an entry on a JDK class would keep Orrery's class loader alive. */
  private static final ClassValue<ValueSchema> RECORDS =
      new ClassValue<>() {
        @Override
        protected ValueSchema computeValue(Class<?> type) {
          return new ValueSchema(type);
        }
      };

  /** What {@link #isOfUsualSize} allows, in words for an error. */
  public static final String USUAL_SIZE = "at most 1000 digits on each side of the point";

  private static final int MAX_DIGITS = 1000;
  private static final int MAX_PRINTED_BITS = 6_700;
  private static final Object[] NO_ARGUMENTS = {};

  /** The name that the state hash uses for a record. */
  final String hashedName;

  private final Class<?> type;
  private final Method[] accessors;
  private final List<String> componentNames;
  private final boolean isReadable;

  /** Null unless the class is a record. */
  private final @Nullable Constructor<?> constructor;

  /** The sorts of value. A class is in the first category that matches it. */
  public enum Category {
    TEXT(oneOf(String.class)),
    WHOLE(oneOf(Byte.class, Short.class, Integer.class, Long.class)),
    REAL(oneOf(Float.class, Double.class)),
    BOOLEAN(oneOf(Boolean.class)),
    CHARACTER(oneOf(Character.class)),
    UUID(oneOf(UUID.class)),
    DECIMAL(BigDecimal.class::isAssignableFrom),
    INSTANT(oneOf(Instant.class)),
    DURATION(oneOf(Duration.class)),
    ENUM(type -> type != Enum.class && Enum.class.isAssignableFrom(type)),
    LIST(oneOf(ValueList.class)),
    MAP(oneOf(ValueMap.class)),
    BYTES(oneOf(Bytes.class)),
    REGION(builtIn(Region.class)),
    TREE(builtIn(EntityTree.class)),
    OUTCOME(builtIn(Outcome.class)),

    /** A field or a storage in a ready-made command. Its name stands for it. */
    DECLARATION(type -> Field.class.isAssignableFrom(type) || Storage.class.isAssignableFrom(type)),

    RECORD(Class::isRecord),

    /** A sealed interface. A type can be declared as one, and its values are of its variants. */
    UNION(type -> type.isSealed() && type.isInterface()),

    /** Anything else. A world cannot hold it, but a command may give it to the host. */
    OTHER(type -> true);

    private static final Category[] ALL = values();

    /** It holds ordinals, since a constant cached on a JDK class would pin our class loader. */
    private static final ClassValue<Integer> ORDINALS =
        new ClassValue<>() {
          @Override
          protected Integer computeValue(Class<?> type) {
            Class<?> boxed = Codec.boxed(type);
            return Stream.of(ALL)
                .filter(category -> category.matches.test(boxed))
                .findFirst()
                .orElseThrow()
                .ordinal();
          }
        };

    @SuppressWarnings("ImmutableEnumChecker") // The predicates have no state.
    private final Predicate<Class<?>> matches;

    Category(Predicate<Class<?>> matches) {
      this.matches = matches;
    }

    /** The category of an object. The most common classes are spared the look-up. */
    public static Category of(Object value) {
      if (value instanceof String) {
        return TEXT;
      } else if (value instanceof Integer || value instanceof Long) {
        return WHOLE;
      } else if (value instanceof Double) {
        return REAL;
      }
      return ofClass(value.getClass());
    }

    /** The category of a declared class. A primitive type has that of its box. */
    public static Category ofClass(Class<?> type) {
      return ALL[ORDINALS.get(type)];
    }

    private static Predicate<Class<?>> oneOf(Class<?>... classes) {
      return Set.of(classes)::contains;
    }

    /** Matches an interface of the API, and Orrery's own implementation of it. */
    private static Predicate<Class<?>> builtIn(Class<?> api) {
      return type ->
          type == api || (api.isAssignableFrom(type) && SelfHashing.class.isAssignableFrom(type));
    }
  }

  private ValueSchema(Class<?> type) {
    this.type = type;
    hashedName = SavedNames.simpleName(type);
    RecordComponent[] components =
        type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
    accessors = Stream.of(components).map(RecordComponent::getAccessor).toArray(Method[]::new);
    componentNames = Stream.of(components).map(RecordComponent::getName).toList();
    constructor = type.isRecord() ? canonicalConstructor(type, components) : null;
    isReadable =
        constructor != null
            && constructor.trySetAccessible()
            && Stream.of(accessors).allMatch(accessor -> accessor.trySetAccessible());
  }

  private static Constructor<?> canonicalConstructor(Class<?> type, RecordComponent[] components) {
    try {
      return type.getDeclaredConstructor(
          Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no canonical constructor", e);
    }
  }

  public static ValueSchema of(Class<?> type) {
    return type.getSuperclass() == Record.class ? RECORDS.get(type) : new ValueSchema(type);
  }

  /** The name of a value whose category is {@link Category#DECLARATION}. */
  public static String nameOfDeclaration(Object declaration) {
    return declaration instanceof Field field ? field.name() : ((Storage<?>) declaration).name();
  }

  /** The parts of a map: a key, its value, the next key and so on. */
  public static List<@Nullable Object> keysAndValues(Map<?, ?> map) {
    List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
    map.forEach((key, value) -> Collections.addAll(parts, key, value));
    return parts;
  }

  /** Whether a decimal has at most about 2,000 digits. More take long to turn into text. */
  public static boolean isQuickToPrint(BigDecimal number) {
    return number.unscaledValue().bitLength() <= MAX_PRINTED_BITS;
  }

  /** Whether a decimal is one to take from outside. Adding 1 to 1E+99999999 would stall a tick. */
  public static boolean isOfUsualSize(BigDecimal number) {
    // The bits come first, since counting the digits of a huge number is slow.
    return isQuickToPrint(number)
        && number.scale() <= MAX_DIGITS
        && (long) number.precision() - number.scale() <= MAX_DIGITS;
  }

  /** The error for an object that is in a world, although its class is no value's. */
  public static IllegalStateException notAValue(Object found) {
    return new IllegalStateException(
        "an unchecked cast has put a " + found.getClass().getName() + " into the world");
  }

  /** The names of a record's components, as declared. Any other class has none. */
  public List<String> componentNames() {
    return componentNames;
  }

  public int componentCount() {
    return accessors.length;
  }

  /** The declared type of a record's component, with its type arguments. */
  public Type componentType(int index) {
    return accessors[index].getGenericReturnType();
  }

  /** The declared class of a record's component. */
  public Class<?> componentClass(int index) {
    return accessors[index].getReturnType();
  }

  /** The constants of an enum. Any other class has none. */
  public List<Enum<?>> constants() {
    return type.isEnum() ? List.of((Enum<?>[]) type.getEnumConstants()) : List.of();
  }

  /** The classes that a sealed interface permits, through any others. Else only this class. */
  public List<Class<?>> variants() {
    return isUnion()
        ? Stream.of(type.getPermittedSubclasses())
            .flatMap(variant -> of(variant).variants().stream())
            .distinct()
            .toList()
        : List.of(type);
  }

  /** The types that this one's declaration names: those of its components, or those it permits. */
  public List<Type> referencedTypes() {
    return isUnion()
        ? Arrays.asList(type.getPermittedSubclasses())
        : Stream.of(accessors).map(Method::getGenericReturnType).toList();
  }

  private boolean isUnion() {
    return type.isSealed() && type.isInterface();
  }

  /** Whether this is a record whose package is open to the kernel. */
  public boolean isReadable() {
    return isReadable;
  }

  /** Throws an {@link IllegalArgumentException} with advice, unless {@link #isReadable}. */
  public void requireReadable() {
    if (!isReadable) {
      throw new IllegalArgumentException(
          "Orrery cannot read record %s; add \"opens %s;\" to %s"
              .formatted(type.getName(), type.getPackageName(), type.getModule()));
    }
  }

  /** A record's canonical constructor, which any module may call. */
  public Constructor<?> constructor() {
    requireReadable();
    return Objects.requireNonNull(constructor);
  }

  /** The accessor of a record's component, which any module may call. */
  public Method accessor(int index) {
    requireReadable();
    return accessors[index];
  }

  /** Reads a component. If its accessor throws, this throws an {@link IllegalStateException}. */
  public @Nullable Object component(Object record, int index) {
    try {
      return accessor(index).invoke(record, NO_ARGUMENTS);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot read " + hashedName + "." + componentNames.get(index), e);
    }
  }

  /** Reads all the components of a record, in the order of their declaration. */
  public List<@Nullable Object> components(Object record) {
    @Nullable Object[] values = new Object[accessors.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = component(record, index);
    }
    return Arrays.asList(values);
  }

  /** Reads the components of a record that are declared with exactly that class. */
  public List<@Nullable Object> partsDeclaredAs(Class<?> declared, Object record) {
    List<@Nullable Object> parts = new ArrayList<>(0);
    for (int index = 0; index < accessors.length; index++) {
      if (componentClass(index) == declared) {
        parts.add(component(record, index));
      }
    }
    return parts;
  }
}
