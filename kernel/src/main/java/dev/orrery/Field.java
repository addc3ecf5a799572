package dev.orrery;

import dev.orrery.internal.field.FieldDef;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A named, typed piece of state that entities of a {@link Kind}, or a dimension's variables, hold.
 *
 * <p>A field holds no data itself. Declare it once as a {@code static final} constant, which also
 * lets the JIT compiler make access to it fastest. Within a model, one name means one field. Names
 * that start with {@code parameter.} are kept for parameters; {@link Model.Builder} has the rules
 * for all names.
 */
public interface Field {
  /** The name under which the field is hashed and shown. */
  String name();

  /** A boolean that starts as false. */
  static BooleanField ofBoolean(String name) {
    return ofBoolean(name, false);
  }

  /** A boolean that starts as {@code initial}. */
  static BooleanField ofBoolean(String name, boolean initial) {
    return FieldDef.ofBoolean(name, initial);
  }

  /** An int that starts as 0. */
  static IntField ofInt(String name) {
    return ofInt(name, 0);
  }

  /** An int that starts as {@code initial}. */
  static IntField ofInt(String name, int initial) {
    return FieldDef.ofInt(name, initial);
  }

  /** A long that starts as 0. */
  static LongField ofLong(String name) {
    return ofLong(name, 0);
  }

  /** A long that starts as {@code initial}. */
  static LongField ofLong(String name, long initial) {
    return FieldDef.ofLong(name, initial);
  }

  /** A float that starts as 0. */
  static FloatField ofFloat(String name) {
    return ofFloat(name, 0);
  }

  /** A float that starts as {@code initial}. */
  static FloatField ofFloat(String name, float initial) {
    return FieldDef.ofFloat(name, initial);
  }

  /** A double that starts as 0. */
  static DoubleField ofDouble(String name) {
    return ofDouble(name, 0);
  }

  /** A double that starts as {@code initial}. */
  static DoubleField ofDouble(String name, double initial) {
    return FieldDef.ofDouble(name, initial);
  }

  /** A reference to another entity in the same dimension. It starts as null. */
  static RefField ofRef(String name) {
    return FieldDef.ofRef(name);
  }

  /**
   * An immutable value that starts as null, and may be set to null.
   *
   * @throws IllegalArgumentException if the class is not a {@linkplain ValueType value type}
   */
  static <T> ValueField<@Nullable T> ofValue(String name, Class<T> type) {
    return ofValue(name, ValueType.of(type));
  }

  /**
   * An immutable value that starts as {@code initial}, and is never null.
   *
   * @throws IllegalArgumentException if the class is not a {@linkplain ValueType value type}
   */
  static <T> ValueField<T> ofValue(String name, Class<T> type, T initial) {
    return ofValue(name, ValueType.of(type), initial);
  }

  /** A value with a codec that starts as null, and may be set to null. */
  static <T> ValueField<@Nullable T> ofValue(String name, ValueType<T> type) {
    return FieldDef.ofValue(name, type, null);
  }

  /** A value with a codec that starts as {@code initial}, and is never null. */
  static <T> ValueField<T> ofValue(String name, ValueType<T> type, T initial) {
    return FieldDef.ofValue(name, type, Objects.requireNonNull(initial, "initial"));
  }

  /** A list of values that starts empty. */
  static <T> ListField<T> ofList(String name, Class<T> elements) {
    return ofList(name, ValueType.of(elements));
  }

  /** A list of values with a codec that starts empty. */
  static <T> ListField<T> ofList(String name, ValueType<T> elements) {
    return FieldDef.ofList(name, Objects.requireNonNull(elements, "elements"));
  }

  /** A list of references that starts empty. A dead reference keeps its place, as null. */
  static ListField<@Nullable Entity> ofRefList(String name) {
    return FieldDef.ofList(name, null);
  }

  /** A map of values, in the order of insertion, that starts empty. */
  static <K, V> MapField<K, V> ofMap(String name, Class<K> keys, Class<V> values) {
    return ofMap(name, ValueType.of(keys), ValueType.of(values));
  }

  /** A map of values with codecs, in the order of insertion, that starts empty. */
  static <K, V> MapField<K, V> ofMap(String name, ValueType<K> keys, ValueType<V> values) {
    return FieldDef.ofMap(name, keys, Objects.requireNonNull(values, "values"));
  }

  /** A map from values to references that starts empty. A dead reference keeps its key, as null. */
  static <K> MapField<K, @Nullable Entity> ofRefMap(String name, Class<K> keys) {
    return FieldDef.ofMap(name, ValueType.of(keys), null);
  }
}
