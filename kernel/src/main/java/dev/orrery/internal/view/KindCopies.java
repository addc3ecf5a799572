package dev.orrery.internal.view;

import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.EntityTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The copies of one kind's entities in a scene. One keeps its copy while its fields stay the same,
 * and its <i>slot</i>, a small number, while it stays in the scene.
 */
final class KindCopies {
  final Layout layout;

  /** As {@link Capture.Rows} has them. */
  long[] numbers = {};

  EntityCopy[] copies = {};
  int[] slots = {};
  private int[] rows = {};

  /** Gives out the slots of one scene. */
  static final class Slots {
    int count;
    private int[] free = {};
    private int freeCount;

    int take() {
      return freeCount > 0 ? free[--freeCount] : count++;
    }

    void giveBack(int slot) {
      if (freeCount == free.length) {
        free = Arrays.copyOf(free, 2 * freeCount + 16);
      }
      free[freeCount++] = slot;
    }
  }

  KindCopies(Layout layout) {
    this.layout = layout;
  }

  int stride() {
    return 1 + layout.numbers.length;
  }

  void update(Capture.Rows now, Slots pool) {
    int[] earlier = match(now, pool);
    int stride = stride();
    EntityCopy[] next = new EntityCopy[earlier.length];
    int[] nextSlots = new int[earlier.length];
    for (int i = 0; i < next.length; i++) {
      int then = earlier[i];
      @Nullable Object[] objects = objectsOf(now.values(), i, then < 0 ? null : copies[then]);
      boolean isSame = then >= 0 && (objects.length == 0 || objects == copies[then].objects);
      for (int at = 1; at < stride && isSame; at++) {
        isSame = numbers[then * stride + at] == now.numbers()[i * stride + at];
      }
      next[i] =
          isSame
              ? copies[then]
              : new EntityCopy(
                  layout, Arrays.copyOfRange(now.numbers(), i * stride, (i + 1) * stride), objects);
      nextSlots[i] = then < 0 ? pool.take() : slots[then];
    }
    rows = now.rows();
    numbers = now.numbers();
    copies = next;
    slots = nextSlots;
  }

  /** For each entity, its position in the last capture or -1. It frees the slots of the others. */
  private int[] match(Capture.Rows now, Slots pool) {
    int stride = stride();
    int[] earlier = new int[now.rows().length];
    // A removal moves one entity to another row, so those that are left over are paired by id.
    LongMap leftOver = new LongMap();
    boolean[] isMatched = new boolean[rows.length];
    for (int i = 0, then = 0; i < earlier.length; i++) {
      while (then < rows.length && rows[then] < now.rows()[i]) {
        then++;
      }
      if (then < rows.length && numbers[then * stride] == now.numbers()[i * stride]) {
        earlier[i] = then;
        isMatched[then] = true;
      } else {
        earlier[i] = -1;
        leftOver.put(now.numbers()[i * stride], i);
      }
    }
    for (int then = 0; then < rows.length; then++) {
      if (!isMatched[then]) {
        long moved = leftOver.get(numbers[then * stride]);
        if (moved == LongMap.ABSENT) {
          pool.giveBack(slots[then]);
        } else {
          earlier[(int) moved] = then;
        }
      }
    }
    return earlier;
  }

  /** The very array of the earlier copy, if that holds the same. */
  private @Nullable Object[] objectsOf(
      @Nullable EntityTable values, int row, @Nullable EntityCopy earlier) {
    if (values == null) {
      return EntityCopy.NO_OBJECTS;
    }
    @Nullable Object[] objects = new Object[layout.objects.length];
    boolean isSame = true;
    for (int i = 0; i < objects.length; i++) {
      objects[i] = values.rows.getObject(layout.objects[i].column(), row);
      isSame &=
          earlier != null && EntityCopy.isSame(layout.objects[i], objects[i], earlier.objects[i]);
    }
    return isSame && earlier != null ? earlier.objects : objects;
  }
}
