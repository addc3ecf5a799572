package dev.orrery.internal.field;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each field name a small number within its bank, for the life of the JVM.
 *
 * <p>A field then has the same place in the page tables of every kind, and reaching it takes no
 * look-up. The numbers are layout alone: they are never hashed or stored, and order nothing.
 */
final class ColumnNumbers {
  private static final Map<Key, Integer> NUMBERS = new HashMap<>();
  private static final int[] LAST_BY_BANK = new int[ArrayType.values().length];

  private record Key(Object sort, String name) {}

  private ColumnNumbers() {}

  /** Numbers start at 1: every entity has column 0 of the ints and of the longs. */
  static synchronized Column column(
      Object sort, String name, ArrayType bank, @Nullable Object initial) {
    Key key = new Key(sort, Names.check("field", name));
    int number = NUMBERS.computeIfAbsent(key, unused -> ++LAST_BY_BANK[bank.ordinal()]);
    return Column.numbered(name, bank, number, initial);
  }

  /** A column that users may only read. No field of theirs shares it, whatever its name. */
  static Column managed(String name, ArrayType bank, @Nullable Object initial) {
    Column plain = column(bank, name, bank, initial);
    return new Column(name, bank, plain.index(), initial, true);
  }
}
