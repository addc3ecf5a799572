package dev.orrery.internal.field;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.Query;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import dev.orrery.ValueType;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.value.Codec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field as the kernel sees it.
 *
 * <p>These are records because HotSpot trusts a record's components, and so turns the column of a
 * {@code static final} field into a constant. Two fields that are declared alike are equal.
 */
public sealed interface FieldDef extends Field {
  Column column();

  @Override
  default String name() {
    return column().name();
  }

  /** Whether a cell holds references, which mean nothing in another dimension. */
  default boolean holdsRefs() {
    return false;
  }

  static <T extends @Nullable Object> ValueField<T> ofValue(
      String name, ValueType<?> type, @Nullable Object initial) {
    Codec<?> codec = (Codec<?>) type;
    Object stored = initial == null ? null : codec.store(initial, name);
    return new OfValue<>(ColumnType.VALUE.column(name, stored), codec);
  }

  static <T extends @Nullable Object> ListField<T> ofList(
      String name, @Nullable ValueType<?> elements) {
    return new OfList<>(ColumnType.LIST.column(name, null), (Codec<?>) elements);
  }

  static <K, V extends @Nullable Object> MapField<K, V> ofMap(
      String name, ValueType<K> keys, @Nullable ValueType<?> values) {
    return new OfMap<>(ColumnType.MAP.column(name, null), (Codec<?>) keys, (Codec<?>) values);
  }

  static OfInt managedInt(String name, int initial) {
    return new OfInt(ColumnNumbers.managed(name, ArrayType.INT, initial));
  }

  static OfDouble managedDouble(String name, double initial) {
    return new OfDouble(ColumnNumbers.managed(name, ArrayType.DOUBLE, initial));
  }

  static <K, V> OfMap<K, V> managedMap(String name, Class<K> keys, Class<V> values) {
    return new OfMap<>(
        ColumnNumbers.managed(name, ArrayType.OBJECT, null),
        Codec.plain(keys),
        Codec.plain(values));
  }

  /** Checks a field that is listed outside a kind: it must not be a space, or a part of one. */
  static FieldDef plain(Field field) {
    if (field instanceof FieldDef def && !def.column().managed()) {
      return def;
    }
    throw new IllegalArgumentException(
        Names.quote(field.name())
            + " is a space or a part of one; only a kind can list a space, and only as a whole");
  }

  /** A boolean field. */
  record OfBoolean(Column column) implements FieldDef, BooleanField {
    @Override
    public String toString() {
      return name();
    }
  }

  /** An int field. */
  record OfInt(Column column) implements FieldDef, IntField {
    @Override
    public String toString() {
      return name();
    }
  }

  /** A long field. */
  record OfLong(Column column) implements FieldDef, LongField {
    @Override
    public String toString() {
      return name();
    }
  }

  /** A float field. */
  record OfFloat(Column column) implements FieldDef, FloatField {
    @Override
    public String toString() {
      return name();
    }
  }

  /** A double field. */
  record OfDouble(Column column) implements FieldDef, DoubleField {
    @Override
    public String toString() {
      return name();
    }
  }

  /** A reference, stored as a long. */
  record OfRef(Column column) implements FieldDef, RefField {
    @Override
    public String toString() {
      return name();
    }

    @Override
    public boolean holdsRefs() {
      return true;
    }
  }

  /** A value. It may be null if its initial value is. */
  record OfValue<T extends @Nullable Object>(Column column, Codec<?> codec)
      implements FieldDef, ValueField<T> {
    @Override
    public String toString() {
      return name();
    }

    public Class<?> type() {
      return codec.type();
    }

    public @Nullable Object store(@Nullable Object value) {
      return value == null && column.initial() == null ? null : codec.store(value, name());
    }
  }

  /** A list. With no codec, its elements are references. A null cell is an empty list. */
  record OfList<T extends @Nullable Object>(Column column, @Nullable Codec<?> elements)
      implements FieldDef, ListField<T> {
    @Override
    public String toString() {
      return name();
    }

    @Override
    public boolean holdsRefs() {
      return elements == null;
    }

    public Class<?> elementType() {
      return elements == null ? Entity.class : elements.type();
    }
  }

  /** A map. With no codec, its values are references. A null cell is an empty map. */
  record OfMap<K, V extends @Nullable Object>(
      Column column, Codec<?> keys, @Nullable Codec<?> values) implements FieldDef, MapField<K, V> {
    @Override
    public String toString() {
      return name();
    }

    @Override
    public boolean holdsRefs() {
      return values == null;
    }

    public Class<?> keyType() {
      return keys.type();
    }

    public Class<?> valueType() {
      return values == null ? Entity.class : values.type();
    }
  }

  /** The query for every kind that has all of some fields. */
  record FieldQuery(List<Field> fields) implements Query {}
}
