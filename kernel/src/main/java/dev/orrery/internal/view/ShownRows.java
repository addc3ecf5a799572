package dev.orrery.internal.view;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.EntityTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Unchanging copies of entities of one kind, end to end in arrays: those of a scene, or of one
 * view.
 *
 * @param numbers as {@link Capture.Rows} has them
 * @param objects for each entity in turn, the layout's objects
 */
@SuppressWarnings("ArrayRecordComponent") // None is ever compared.
record ShownRows(Layout layout, int size, long[] numbers, @Nullable Object[] objects) {
  private static final @Nullable Object[] NO_OBJECTS = {};

  static ShownRows none(Layout layout) {
    return new ShownRows(layout, 0, new long[0], NO_OBJECTS);
  }

  static ShownRows of(Layout layout, Capture.Rows sent) {
    int size = sent.numbers().length / layout.stride;
    int each = layout.objects.length;
    @Nullable Object[] objects = new Object[size * each];
    EntityTable values = sent.values();
    for (int i = 0; values != null && i < objects.length; i++) {
      objects[i] = values.rows.getObject(layout.objects[i % each].column(), i / each);
    }
    return new ShownRows(layout, size, sent.numbers(), objects);
  }

  /**
   * Adds to a list the entities of a range that are in an area, and returns its new length. It
   * takes no branch on a position, since each would be a guess.
   */
  int find(Area area, boolean atAnyHeight, int from, int to, int[] found, int length) {
    int stride = layout.stride;
    boolean hasZ = layout.axes > 2 && !atAnyHeight;
    int count = length;
    for (int i = from; i < to; i++) {
      long outside =
          signOutside(numbers[i * stride + 1], area.minX(), area.maxX())
              | signOutside(numbers[i * stride + 2], area.minY(), area.maxY());
      if (hasZ) {
        outside |= signOutside(numbers[i * stride + 3], area.minZ(), area.maxZ());
      }
      found[count] = i;
      count += (int) (~outside >>> (Long.SIZE - 1));
    }
    return count;
  }

  private static long signOutside(long bits, double min, double max) {
    double coordinate = Double.longBitsToDouble(bits);
    // Adding 0 turns a difference of -0 into 0.
    return Double.doubleToRawLongBits(coordinate - min + 0.0)
        | Double.doubleToRawLongBits(max - coordinate + 0.0);
  }

  /** Copies of the first few of some entities. */
  ShownRows pick(int[] some, int count) {
    int stride = layout.stride;
    int each = layout.objects.length;
    long[] picked = new long[count * stride];
    for (int i = 0; i < count; i++) {
      System.arraycopy(numbers, some[i] * stride, picked, i * stride, stride);
    }
    @Nullable Object[] held = each == 0 ? NO_OBJECTS : new Object[count * each];
    for (int i = 0; each > 0 && i < count; i++) {
      System.arraycopy(objects, some[i] * each, held, i * each, each);
    }
    return new ShownRows(layout, count, picked, held);
  }

  long idAt(int position) {
    return numbers[position * layout.stride];
  }

  /** A table for {@link #positionOf}, with open addressing: one more than each position. */
  int[] indexIds() {
    int[] table = new int[Integer.highestOneBit(size + 1) << 2];
    for (int i = 0; i < size; i++) {
      table[slotOf(idAt(i), table)] = i + 1;
    }
    return table;
  }

  /** Where an entity is, or -1. */
  int positionOf(long id, int[] table) {
    return table[slotOf(id, table)] - 1;
  }

  private int slotOf(long id, int[] table) {
    int slot = (int) ((id * Hasher.GOLDEN_GAMMA) >>> Integer.SIZE) & (table.length - 1);
    while (table[slot] != 0 && idAt(table[slot] - 1) != id) {
      slot = (slot + 1) & (table.length - 1);
    }
    return slot;
  }

  boolean holdsTheSame(int position, ShownRows other, int itsPosition) {
    int stride = layout.stride;
    for (int i = 1; i < stride; i++) {
      if (numbers[position * stride + i] != other.numbers[itsPosition * stride + i]) {
        return false;
      }
    }
    for (int i = 0, each = layout.objects.length; i < each; i++) {
      Object own = objects[position * each + i];
      if (!EntityCopy.isSame(layout.objects[i], own, other.objects[itsPosition * each + i])) {
        return false;
      }
    }
    return true;
  }

  /** A copy of one entity, which keeps no other in memory. */
  EntityCopy copyOf(int position) {
    int stride = layout.stride;
    int each = layout.objects.length;
    return new EntityCopy(
        layout,
        Arrays.copyOfRange(numbers, position * stride, (position + 1) * stride),
        each == 0 ? objects : Arrays.copyOfRange(objects, position * each, (position + 1) * each));
  }
}
