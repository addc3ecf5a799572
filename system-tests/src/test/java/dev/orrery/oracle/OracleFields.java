package dev.orrery.oracle;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** The oracle's fields: a map. A reference is the {@link OracleEntity} of one stay. */
final class OracleFields implements Holder {
  private final Coverage coverage;
  private final String role;
  private final Map<Column, Object> values = new LinkedHashMap<>();

  OracleFields(List<Column> columns, Coverage coverage) {
    this.coverage = coverage;
    role =
        columns.equals(Column.VARIABLES)
            ? "variable"
            : columns.equals(Column.SHARED) ? "shared" : "write";
    reshape(columns);
  }

  void reshape(List<Column> columns) {
    values.keySet().retainAll(columns);
    columns.forEach(column -> values.putIfAbsent(column, column.initial()));
  }

  /** Takes the values of another, with each reference replaced. */
  void copy(OracleFields from, UnaryOperator<OracleEntity> replace) {
    from.values.forEach((column, value) -> values.put(column, copyOf(value, replace)));
  }

  @Override
  public Object get(Column column) {
    return copyOf(
        values.get(column),
        target -> {
          coverage.countIf(!target.isAlive(), Feature.DEAD_REFERENCE_READ);
          return target.isAlive() ? target : null;
        });
  }

  @Override
  public void set(Column column, Object value) {
    coverage.count(role, column);
    values.put(column, value);
  }

  @Override
  public Object add(Column column, int amount) {
    Object old = values.get(column);
    switch (column) {
      case INT -> set(column, (int) old + amount);
      case LONG -> set(column, (long) old + amount);
      case FLOAT -> set(column, (float) old + amount);
      default -> set(column, (double) old + amount);
    }
    return values.get(column);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void editList(Column column, Object value, BiConsumer<List<Object>, Object> edit) {
    coverage.count(role, column);
    edit.accept((List<Object>) values.get(column), value);
  }

  @Override
  @SuppressWarnings("unchecked")
  public void editMap(Column column, Object value, BiConsumer<Map<String, Object>, Object> edit) {
    coverage.count(role, column);
    edit.accept((Map<String, Object>) values.get(column), value);
  }

  private static Object copyOf(Object value, UnaryOperator<OracleEntity> replace) {
    if (value instanceof OracleEntity target) {
      return replace.apply(target);
    }
    if (value instanceof List<?> list) {
      List<Object> copy = new ArrayList<>();
      list.forEach(element -> copy.add(copyOf(element, replace)));
      return copy;
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach((key, element) -> copy.put(key, copyOf(element, replace)));
      return copy;
    }
    return value;
  }
}
