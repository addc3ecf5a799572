package dev.orrery.internal.score;

import dev.orrery.internal.base.NameHash;
import java.util.Arrays;

/** Numbers names from 0, in the order in which they come. It allocates nothing for a name. */
final class HolderTable {
  private static final int MAX_HOLDERS = 1 << 28;

  /** A name's hash above one more than its number, or 0. At most half are in use. */
  private long[] slots;

  private String[] names;
  private int size;
  private boolean scrambled;

  HolderTable(int capacity) {
    names = new String[capacity];
    slots = new long[slotsFor(capacity)];
  }

  int size() {
    return size;
  }

  String name(int number) {
    return names[number];
  }

  /** The name's number, or -1. */
  int find(String name) {
    int hash = NameHash.of(name, scrambled);
    for (int slot = home(slots, hash); ; slot = (slot + 1) & (slots.length - 1)) {
      int number = (int) slots[slot] - 1;
      if (number < 0 || (hashIn(slots[slot]) == hash && names[number].equals(name))) {
        return number;
      }
    }
  }

  /** Numbers a name that is not here. An error on the way leaves the table whole. */
  int add(String name) {
    if (size == MAX_HOLDERS) {
      throw new IllegalStateException(
          "a dimension may be writing to at most " + MAX_HOLDERS + " holders of an objective");
    }
    if (size == names.length) {
      long[] more = new long[slotsFor(2 * size)];
      for (long content : slots) {
        if (content != 0) {
          insert(more, content);
        }
      }
      names = Arrays.copyOf(names, 2 * size);
      slots = more;
    }
    names[size] = name;
    if (!scrambled && probeLength(name) > NameHash.LONGEST_PROBE) {
      long[] scattered = new long[slots.length];
      for (int number = 0; number < size; number++) {
        insert(scattered, contentOf(number, true));
      }
      slots = scattered;
      scrambled = true;
    }
    insert(slots, contentOf(size, scrambled));
    return size++;
  }

  private int probeLength(String name) {
    int home = home(slots, NameHash.of(name, scrambled));
    int length = 0;
    while (slots[(home + length) & (slots.length - 1)] != 0) {
      length++;
    }
    return length;
  }

  private long contentOf(int number, boolean scramble) {
    return (long) NameHash.of(names[number], scramble) << Integer.SIZE | (number + 1);
  }

  private static void insert(long[] table, long content) {
    int slot = home(table, hashIn(content));
    while (table[slot] != 0) {
      slot = (slot + 1) & (table.length - 1);
    }
    table[slot] = content;
  }

  private static int hashIn(long content) {
    return (int) (content >>> Integer.SIZE);
  }

  private static int home(long[] table, int hash) {
    return hash >>> Integer.numberOfLeadingZeros(table.length - 1);
  }

  private static int slotsFor(int capacity) {
    return 4 * Integer.highestOneBit(capacity - 1);
  }
}
