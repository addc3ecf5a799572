package dev.orrery.oracle;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** The fields of an entity, or a dimension's variables. A reference is a {@link Thing} or null. */
interface Holder {
  /** Lists and maps come as copies. */
  Object get(Column column);

  void set(Column column, Object value);

  Object add(Column column, int amount);

  /** Gives the edit the list itself, and the value in the form that this side's lists hold. */
  void editList(Column column, Object value, BiConsumer<List<Object>, Object> edit);

  /** As {@link #editList}. */
  void editMap(Column column, Object value, BiConsumer<Map<String, Object>, Object> edit);
}
