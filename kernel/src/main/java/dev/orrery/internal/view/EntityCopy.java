package dev.orrery.internal.view;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import dev.orrery.ViewedEntity;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.value.Codec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link ViewedEntity}. */
final class EntityCopy implements ViewedEntity {

  private final Layout layout;

  /** Its id, and then the bits of the layout's numbers. */
  private final long[] numbers;

  /** In their stored form. */
  private final @Nullable Object[] objects;

  EntityCopy(Layout layout, long[] numbers, @Nullable Object[] objects) {
    this.layout = layout;
    this.numbers = numbers;

    this.objects = objects;
  }

  /** Whether a model could not tell two cells of a field apart. */
  static boolean isSame(FieldDef field, @Nullable Object one, @Nullable Object other) {
    if (one == other) {
      return true;
    } else if (field instanceof FieldDef.OfList) {
      return StoredList.of(one).items.equals(StoredList.of(other).items);
    } else if (field instanceof FieldDef.OfMap) {
      return List.copyOf(StoredMap.of(one).entries.entrySet())
          .equals(List.copyOf(StoredMap.of(other).entries.entrySet()));
    }
    return Objects.equals(one, other);
  }

  @Override
  public EntityId id() {
    return new EntityId(numbers[0]);
  }

  @Override
  public Kind kind() {
    return layout.kind;
  }

  @Override
  public List<Field> fields() {
    return layout.fields;
  }

  List<Field> fieldsThatDifferFrom(EntityCopy other) {
    List<Field> differing = new ArrayList<>();
    for (Field field : layout.fields) {
      FieldDef def = (FieldDef) field;
      boolean same =
          Layout.holdsObjects(def)
              ? isSame(def, object(field), other.object(field))
              : bits(field) == other.bits(field);
      if (!same) {
        differing.add(field);
      }
    }
    return Collections.unmodifiableList(differing);
  }

  private long bits(Field field) {
    return numbers[1 + layout.positionIn(layout.numbers, field)];
  }

  private @Nullable Object object(Field field) {
    return objects[layout.positionIn(layout.objects, field)];
  }

  @Override
  public boolean get(BooleanField field) {
    return bits(field) != 0;
  }

  @Override
  public int get(IntField field) {
    int position = layout.positionIn(layout.numbers, field);
    long bits = numbers[1 + position];
    return position < layout.axes ? (int) Double.longBitsToDouble(bits) : (int) bits;
  }

  @Override
  public long get(LongField field) {
    return bits(field);
  }

  @Override
  public float get(FloatField field) {
    return Float.intBitsToFloat((int) bits(field));
  }

  @Override
  public double get(DoubleField field) {
    return Double.longBitsToDouble(bits(field));
  }

  @Override
  public @Nullable EntityId get(RefField field) {
    return idOf(bits(field));
  }

  @Override
  @SuppressWarnings({"unchecked", "NullAway"}) // The field's T says whether it may be null.
  public <T extends @Nullable Object> T get(ValueField<T> field) {
    return (T) valueOf(field);
  }

  @Override
  @SuppressWarnings("unchecked") // The field says what its elements are.
  public <T extends @Nullable Object> List<T> get(ListField<T> field) {
    return (List<T>) withoutRefs(field);
  }

  @Override
  @SuppressWarnings("unchecked") // The field says what its entries are.
  public <K, V extends @Nullable Object> Map<K, V> get(MapField<K, V> field) {
    return (Map<K, V>) withoutRefs(field);
  }

  private Object withoutRefs(Field field) {
    if (((FieldDef) field).holdsRefs()) {
      throw new IllegalArgumentException(
          "a view has ids for the references in %s; read them with valueOf"
              .formatted(Names.quote(field.name())));
    }
    return Objects.requireNonNull(valueOf(field));
  }

  @Override
  public @Nullable Object valueOf(Field field) {
    if (!(field instanceof FieldDef def)) {
      throw layout.lacks(field);
    }
    return switch (def.column().arrayType()) {
      case BOOLEAN -> get((BooleanField) def);
      case INT -> get((IntField) def);
      case LONG -> def instanceof RefField ref ? get(ref) : (Object) bits(def);
      case FLOAT -> get((FloatField) def);
      case DOUBLE -> get((DoubleField) def);
      case OBJECT -> load(def, object(def));
    };
  }

  private static @Nullable Object load(FieldDef field, @Nullable Object cell) {
    if (field instanceof FieldDef.OfList<?> list) {
      List<@Nullable Object> items = new ArrayList<>();
      StoredList.of(cell).items.forEach(item -> items.add(element(list.elements(), item)));
      return Collections.unmodifiableList(items);
    } else if (field instanceof FieldDef.OfMap<?, ?> map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      StoredMap.of(cell)
          .entries
          .forEach((key, value) -> entries.put(map.keys().load(key), element(map.values(), value)));
      return Collections.unmodifiableMap(entries);
    }
    return cell == null ? null : ((FieldDef.OfValue<?>) field).codec().load(cell);
  }

  private static @Nullable Object element(@Nullable Codec<?> codec, Object stored) {
    return codec == null ? idOf((Long) stored) : codec.load(stored);
  }

  private static @Nullable EntityId idOf(long id) {
    return id == 0 ? null : new EntityId(id);
  }

  @Override
  public String toString() {
    Map<String, @Nullable Object> shown = new LinkedHashMap<>();
    layout.fields.forEach(field -> shown.put(field.name(), valueOf(field)));
    return layout.kind.name() + " " + id() + " " + shown;
  }
}
