package dev.orrery;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An immutable copy of the fields that a {@link View} shows of one entity. It may be kept for any
 * time. Reading any other field throws {@link IllegalArgumentException}. Only Orrery implements
 * this.
 */
public interface ViewedEntity {
  EntityId id();

  Kind kind();

  /** The fields of its position, and then those that the view shows and its kind has. */
  List<Field> fields();

  boolean get(BooleanField field);

  int get(IntField field);

  long get(LongField field);

  float get(FloatField field);

  double get(DoubleField field);

  /** The id behind a reference, or null. That entity need not be in view. */
  @Nullable EntityId get(RefField field);

  <T extends @Nullable Object> T get(ValueField<T> field);

  /** A list of values. For a list of references, use {@link #valueOf}. */
  <T extends @Nullable Object> List<T> get(ListField<T> field);

  /** A map of values. For a map of references, use {@link #valueOf}. */
  <K, V extends @Nullable Object> Map<K, V> get(MapField<K, V> field);

  /** Any field, boxed. A reference is an {@link EntityId} or null, in a list or a map too. */
  @Nullable Object valueOf(Field field);
}
