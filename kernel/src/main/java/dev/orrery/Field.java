package dev.orrery;

import dev.orrery.internal.field.ColumnType;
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

  /** Declares a boolean field that starts as false. */
  static BooleanField ofBoolean(String name) {
    return ofBoolean(name, false);
  }

  /** Declares a boolean field that starts as {@code initial}. */
  static BooleanField ofBoolean(String name, boolean initial) {
    return new FieldDef.OfBoolean(ColumnType.BOOLEAN.column(name, initial));
  }

  /** Declares an int field that starts as 0. */
  static IntField ofInt(String name) {
    return ofInt(name, 0);
  }

  /** Declares an int field that starts as {@code initial}. */
  static IntField ofInt(String name, int initial) {
    return new FieldDef.OfInt(ColumnType.INT.column(name, initial));
  }

  /** Declares a long field that starts as 0. */
  static LongField ofLong(String name) {
    return ofLong(name, 0);
  }

  /** Declares a long field that starts as {@code initial}. */
  static LongField ofLong(String name, long initial) {
    return new FieldDef.OfLong(ColumnType.LONG.column(name, initial));
  }

  /** Declares a float field that starts as 0. */
  static FloatField ofFloat(String name) {
    return ofFloat(name, 0);
  }

  /** Declares a float field that starts as {@code initial}. */
  static FloatField ofFloat(String name, float initial) {
    return new FieldDef.OfFloat(ColumnType.FLOAT.column(name, initial));
  }

  /** Declares a double field that starts as 0. */
  static DoubleField ofDouble(String name) {
    return ofDouble(name, 0);
  }

  /** Declares a double field that starts as {@code initial}. */
  static DoubleField ofDouble(String name, double initial) {
    return new FieldDef.OfDouble(ColumnType.DOUBLE.column(name, initial));
  }

  /** Declares a field that refers to an entity in the same dimension. It starts as null. */
  static RefField ofRef(String name) {
    return new FieldDef.OfRef(ColumnType.REF.column(name, 0L));
  }

  /**
   * Declares a field for an immutable value that starts as null, and may be set to null.
   *
   * @throws IllegalArgumentException if the class is not a {@linkplain ValueType value type}
   */
  static <T> ValueField<@Nullable T> ofValue(String name, Class<T> type) {
    return ofValue(name, ValueType.of(type));
  }

  /**
   * Declares a field for an immutable value that starts as {@code initial}, and is never null.
   *
   * @throws IllegalArgumentException if the class is not a {@linkplain ValueType value type}
   */
  static <T> ValueField<T> ofValue(String name, Class<T> type, T initial) {
    return ofValue(name, ValueType.of(type), initial);
  }

  /** Declares a field with a codec that starts as null, and may be set to null. */
  static <T> ValueField<@Nullable T> ofValue(String name, ValueType<T> type) {
    return FieldDef.ofValue(name, type, null);
  }

  /** Declares a field with a codec that starts as {@code initial}, and is never null. */
  static <T> ValueField<T> ofValue(String name, ValueType<T> type, T initial) {
    return FieldDef.ofValue(name, type, Objects.requireNonNull(initial, "initial"));
  }

  /** Declares a field for a list of {@linkplain ValueType values}, which starts empty. */
  static <T> ListField<T> ofList(String name, Class<T> elements) {
    return ofList(name, ValueType.of(elements));
  }

  /** Declares a list field whose elements have a codec. It starts empty. */
  static <T> ListField<T> ofList(String name, ValueType<T> elements) {
    return FieldDef.ofList(name, Objects.requireNonNull(elements, "elements"));
  }

  /** Declares a list of references, which starts empty. A dead one stays in the list, as null. */
  static ListField<@Nullable Entity> ofRefList(String name) {
    return FieldDef.ofList(name, null);
  }

  /** Declares a field for a map of values, which starts empty and keeps the order of insertion. */
  static <K, V> MapField<K, V> ofMap(String name, Class<K> keys, Class<V> values) {
    return ofMap(name, ValueType.of(keys), ValueType.of(values));
  }

  /** Declares a map field with codecs, which starts empty and keeps the order of insertion. */
  static <K, V> MapField<K, V> ofMap(String name, ValueType<K> keys, ValueType<V> values) {
    return FieldDef.ofMap(name, keys, Objects.requireNonNull(values, "values"));
  }

  /** Declares a map to references, which starts empty. A dead one keeps its key, as null. */
  static <K> MapField<K, @Nullable Entity> ofRefMap(String name, Class<K> keys) {
    return FieldDef.ofMap(name, ValueType.of(keys), null);
  }
}
