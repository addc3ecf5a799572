package dev.orrery.oracle;

import dev.orrery.BooleanField;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.FloatField;
import dev.orrery.IntField;
import dev.orrery.ListField;
import dev.orrery.LongField;
import dev.orrery.MapField;
import dev.orrery.RefField;
import dev.orrery.ValueField;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Orrery's fields, behind the program's interface. */
@SuppressWarnings("unchecked") // The column says what a field holds.
record RealFields(Fields fields) implements Holder {
  @Override
  public Object get(Column column) {
    Field field = RealModel.field(column);
    return switch (column) {
      case FLAG, COMMANDED -> fields.get((BooleanField) field);
      case INT -> fields.get((IntField) field);
      case LONG, TIMER, JOB, JOURNAL_TICK, REPEATER, DRAWS -> fields.get((LongField) field);
      case FLOAT -> fields.get((FloatField) field);
      case DOUBLE -> fields.get((DoubleField) field);
      case REF -> wrap(fields.get((RefField) field));
      case TEXT, NOTE -> fields.get((ValueField<Object>) field);
      case LIST, REF_LIST, JOURNAL -> list(column).stream().map(RealFields::wrap).toList();
      case MAP, REF_MAP -> {
        Map<String, Object> copy = new LinkedHashMap<>();
        map(column).forEach((key, value) -> copy.put(key, wrap(value)));
        yield copy;
      }
    };
  }

  @Override
  public void set(Column column, Object value) {
    Field field = RealModel.field(column);
    switch (column) {
      case FLAG, COMMANDED -> fields.set((BooleanField) field, (boolean) value);
      case INT -> fields.set((IntField) field, (int) value);
      case LONG, TIMER, JOB, JOURNAL_TICK, REPEATER, DRAWS ->
          fields.set((LongField) field, (long) value);
      case FLOAT -> fields.set((FloatField) field, (float) value);
      case DOUBLE -> fields.set((DoubleField) field, (double) value);
      case REF -> fields.set((RefField) field, (Entity) unwrap(value));
      default -> fields.set((ValueField<Object>) field, value);
    }
  }

  @Override
  public Object add(Column column, int amount) {
    Field field = RealModel.field(column);
    return switch (column) {
      case INT -> fields.add((IntField) field, amount);
      case LONG, DRAWS -> fields.add((LongField) field, amount);
      case FLOAT -> fields.add((FloatField) field, amount);
      default -> fields.add((DoubleField) field, amount);
    };
  }

  @Override
  public void editList(Column column, Object value, BiConsumer<List<Object>, Object> edit) {
    edit.accept(list(column), unwrap(value));
  }

  @Override
  public void editMap(Column column, Object value, BiConsumer<Map<String, Object>, Object> edit) {
    edit.accept(map(column), unwrap(value));
  }

  private List<Object> list(Column column) {
    return fields.get((ListField<Object>) RealModel.field(column));
  }

  private Map<String, Object> map(Column column) {
    return fields.get((MapField<String, Object>) RealModel.field(column));
  }

  private static Object wrap(Object value) {
    return value instanceof Entity entity ? new RealEntity(entity) : value;
  }

  private static Object unwrap(Object value) {
    return value instanceof RealEntity real ? real.entity() : value;
  }
}
