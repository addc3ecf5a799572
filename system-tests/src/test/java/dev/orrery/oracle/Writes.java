package dev.orrery.oracle;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Random writes to fields of every type. */
record Writes(Dice dice, Consumer<Object> journal) {
  private static final List<Double> ODD = List.of(-0.0, Double.NaN, Double.POSITIVE_INFINITY);

  /** Writes one of the columns, if it draws one that takes random writes. */
  void write(Holder holder, List<Column> columns, Supplier<Thing> targets) {
    Column column = columns.isEmpty() ? Column.TIMER : dice.among(columns);
    switch (column) {
      case FLAG -> holder.set(column, primitive(column));
      case INT, LONG, FLOAT, DOUBLE -> {
        if (dice.oneIn(2)) {
          holder.set(column, primitive(column));
        } else {
          journal.accept(holder.add(column, (int) dice.anyLong()));
        }
      }
      case REF -> holder.set(column, targets.get());
      case TEXT -> holder.set(column, dice.oneIn(4) ? null : "text " + dice.below(100));
      case NOTE -> holder.set(column, new Note(dice.anyLong()));
      case LIST -> holder.editList(column, dice.below(100), this::editList);
      case REF_LIST -> holder.editList(column, targets.get(), this::editList);
      case MAP -> holder.editMap(column, dice.anyLong(), this::editMap);
      case REF_MAP -> holder.editMap(column, targets.get(), this::editMap);
      default -> {}
    }
  }

  Object primitive(Column column) {
    double real = dice.oneIn(20) ? dice.among(ODD) : dice.below(10_000) / 8.0;
    return switch (column) {
      case FLAG -> dice.oneIn(2);
      case INT -> (int) dice.anyLong();
      case LONG -> dice.anyLong();
      case FLOAT -> (float) real;
      case DOUBLE -> real;
      default -> throw new AssertionError(column);
    };
  }

  private void editList(List<Object> list, Object value) {
    switch (list.isEmpty() ? -1 : dice.below(12)) {
      case 0 -> list.remove(dice.below(list.size()));
      case 1 -> list.set(dice.below(list.size()), value);
      case 2 -> list.add(dice.below(list.size()), value);
      case 3 -> Collections.reverse(list);
      case 4 -> list.subList(dice.below(list.size()), list.size()).clear();
      default -> list.add(value);
    }
  }

  private void editMap(Map<String, Object> map, Object value) {
    String key = "key " + dice.below(5);
    switch (dice.below(12)) {
      case 0 -> map.remove(key);
      case 1 -> map.keySet().removeIf(other -> other.compareTo(key) < 0);
      case 2 -> map.replaceAll((other, old) -> other.compareTo(key) < 0 ? value : old);
      case 3 -> map.clear();
      default -> map.put(key, value);
    }
  }
}
