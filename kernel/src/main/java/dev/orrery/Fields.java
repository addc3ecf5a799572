package dev.orrery;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the fields of an {@link Entity}, or a dimension's variables.
 *
 * <p>Every method throws {@link IllegalArgumentException} for a field that is not there, and {@link
 * IllegalStateException} outside the hook that this object came from. In a {@link WorldView} it is
 * read-only. A call that throws changes nothing.
 */
public interface Fields {
  /** Whether this entity, or this set of variables, has the field. */
  boolean has(Field field);

  /** Reads a boolean. */
  boolean get(BooleanField field);

  /** Reads an int. */
  int get(IntField field);

  /** Reads a long. */
  long get(LongField field);

  /** Reads a float. */
  float get(FloatField field);

  /** Reads a double. */
  double get(DoubleField field);

  /** The entity referred to, or null if there is none, or it was removed or has teleported. */
  @Nullable Entity get(RefField field);

  /** Reads a value. */
  <T extends @Nullable Object> T get(ValueField<T> field);

  /** A live view of a list field: changing it changes the field. It expires with this object. */
  <T extends @Nullable Object> List<T> get(ListField<T> field);

  /** A live view of a map field: changing it changes the field. It expires with this object. */
  <K, V extends @Nullable Object> Map<K, V> get(MapField<K, V> field);

  /** Reads a field of any type, such as one that {@link Changes} lists. A number comes boxed. */
  @Nullable Object valueOf(Field field);

  /** Writes a boolean. */
  void set(BooleanField field, boolean value);

  /** Writes an int. */
  void set(IntField field, int value);

  /** Writes a long. */
  void set(LongField field, long value);

  /** Writes a float. */
  void set(FloatField field, float value);

  /** Writes a double. */
  void set(DoubleField field, double value);

  /** Points a reference at a living entity of the same dimension, or with null at none. */
  void set(RefField field, @Nullable Entity target);

  /** Writes a value. */
  <T extends @Nullable Object> void set(ValueField<T> field, T value);

  /** Adds to a field as {@code +=} does, wrapping on overflow, and returns the new value. */
  int add(IntField field, int amount);

  /** Adds to a field as {@code +=} does, wrapping on overflow, and returns the new value. */
  long add(LongField field, long amount);

  /** Adds to a field, and returns the new value. */
  float add(FloatField field, float amount);

  /** Adds to a field, and returns the new value. */
  double add(DoubleField field, double amount);
}
