package dev.orrery.internal.field;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * Gives each field name a small number among the columns of its array type, for the life of the
 * JVM.
 *
 * <p>A field then has the same index in the page table of every kind, so a handle finds its page
 * with no look-up. All simulations share the numbers, and no result depends on them: they are never
 * hashed or stored, and order nothing. The cost is that a block's page table, and its copy in a
 * snapshot, takes 8 bytes for each name of that type that was declared before the kind's last
 * field.
 */
final class ColumnNumbers {
  private static final Map<Key, Integer> NUMBERS = new ConcurrentHashMap<>();
  private static final AtomicIntegerArray LAST = new AtomicIntegerArray(ArrayType.values().length);

  private record Key(Object namespace, String name) {}

  private ColumnNumbers() {}

  /** The column for a name. Numbers start at 1, since column 0 holds an entity's id or link. */
  static Column column(Object namespace, String name, ArrayType type, @Nullable Object initial) {
    Key key = new Key(namespace, Names.check("field", name));
    int number = NUMBERS.computeIfAbsent(key, unused -> LAST.incrementAndGet(type.ordinal()));
    return Column.numbered(name, type, number, initial);
  }

  /** A column that users may only read. No user's field shares it, whatever its name. */
  static Column managed(String name, ArrayType type, @Nullable Object initial) {
    return new Column(name, type, column(type, name, type, initial).index(), initial, true);
  }
}
