package dev.orrery.internal.view;

import dev.orrery.IntField;
import dev.orrery.ViewUpdate;
import dev.orrery.ViewedEntity;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.model.ModelDef;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.TreeMap;

/** The entities of one scene on the host, sorted by square so that each view finds its own. */
final class SceneEntities {
  private final Selection selection;
  private final ModelDef model;
  private final Map<Integer, KindCopies> kinds = new TreeMap<>();
  private final KindCopies.Slots pool = new KindCopies.Slots();

  private double perUnit;

  /** The number of each square that has an entity, by its {@link #keyOf key}. */
  private LongMap squares = new LongMap();

  /** Where the entities of each square start, and then where the last end. */
  private int[] starts = {0};

  // These may be longer than there are entities, and are used again.
  private double[] points = {};
  private int[] slots = {};
  private int[] found = {};
  private EntityCopy[] copies = {};

  /** By slot: where a view had it. It is never cleared, so it counts only if the view agrees. */
  private int[] positions = {};

  private boolean hasHeights;

  /** The entities that a view has shown. */
  record Shown(EntityCopy[] copies, int[] slots) {
    static final Shown NONE = new Shown(new EntityCopy[0], new int[0]);
  }

  /** What a view shows now, and how that differs from before. */
  record Delta(
      Shown shown,
      List<ViewedEntity> left,
      List<ViewedEntity> entered,
      List<ViewUpdate.Change> changed) {
    static final Delta NONE = new Delta(Shown.NONE, List.of(), List.of(), List.of());

    boolean isEmpty() {
      return left.isEmpty() && entered.isEmpty() && changed.isEmpty();
    }
  }

  SceneEntities(Selection selection, ModelDef model) {
    this.selection = selection;
    this.model = model;
  }

  void update(List<Capture.Rows> captured, List<Area> areas) {
    for (int kind : selection.kinds()) {
      Capture.Rows none = new Capture.Rows(kind, new int[0], new long[0], null);
      kinds
          .computeIfAbsent(kind, unused -> new KindCopies(new Layout(selection, kind, model)))
          .update(
              captured.stream().filter(rows -> rows.kind() == kind).findFirst().orElse(none), pool);
    }
    perUnit = Area.squaresPerUnit(areas);
    sort(kinds.values().stream().mapToInt(each -> each.copies.length).sum());
  }

  /** A counting sort. */
  private void sort(int count) {
    if (slots.length < count) {
      slots = new int[count + count / 4];
      found = new int[slots.length];
      points = new double[3 * slots.length];
    }
    positions = positions.length < pool.count ? new int[pool.count + pool.count / 4] : positions;
    copies = new EntityCopy[count];
    squares = new LongMap();
    int[] sizes = new int[count + 1];
    int at = 0;
    for (KindCopies kind : kinds.values()) {
      hasHeights = kind.layout.axes > 2;
      for (int i = 0; i < kind.copies.length; i++) {
        long key = keyOf(Area.squareAt(coordinate(kind, i, 0), coordinate(kind, i, 1), perUnit));
        int square = (int) squares.get(key);
        if (square == LongMap.ABSENT) {
          square = squares.size();
          squares.put(key, square);
        }
        sizes[square]++;
        found[at++] = square;
      }
    }
    starts = new int[squares.size() + 1];
    for (int square = 0; square < squares.size(); square++) {
      starts[square + 1] = starts[square] + sizes[square];
      sizes[square] = starts[square];
    }
    at = 0;
    for (KindCopies kind : kinds.values()) {
      for (int i = 0; i < kind.copies.length; i++) {
        int place = sizes[found[at++]]++;
        for (int axis = 0; axis < kind.layout.axes; axis++) {
          points[3 * place + axis] = coordinate(kind, i, axis);
        }
        slots[place] = kind.slots[i];
        copies[place] = kind.copies[i];
      }
    }
  }

  /** A map has no key 0, and this moves that to a square that nothing is in. */
  private static long keyOf(long square) {
    return square ^ 0x8000_0001_8000_0001L;
  }

  private static double coordinate(KindCopies kind, int entity, int axis) {
    long bits = kind.numbers[entity * kind.stride() + 1 + axis];
    return kind.layout.numbers[0] instanceof IntField ? (int) bits : Double.longBitsToDouble(bits);
  }

  /** Compares what is in some areas with what a view has shown of this scene. */
  Delta deltaIn(List<Area> areas, boolean atAnyHeight, Shown before) {
    int[] count = {0};
    for (Area area : areas) {
      if (area.countSquares(perUnit) > squares.size()) {
        count[0] = find(area, atAnyHeight, 0, copies.length, count[0]);
      } else {
        area.forEachSquare(
            perUnit,
            key -> {
              int square = (int) squares.get(keyOf(key));
              if (square != LongMap.ABSENT) {
                count[0] = find(area, atAnyHeight, starts[square], starts[square + 1], count[0]);
              }
            });
      }
    }
    Shown now = new Shown(new EntityCopy[count[0]], new int[count[0]]);
    for (int i = 0; i < count[0]; i++) {
      now.copies[i] = copies[found[i]];
      now.slots[i] = slots[found[i]];
    }
    return compare(before, now);
  }

  private int find(Area area, boolean atAnyHeight, int from, int to, int foundSoFar) {
    int count = foundSoFar;
    boolean ignoresZ = atAnyHeight || !hasHeights;
    for (int i = from; i < to; i++) {
      double x = points[3 * i];
      double y = points[3 * i + 1];
      double z = points[3 * i + 2];
      if (x >= area.minX()
          && x <= area.maxX()
          && y >= area.minY()
          && y <= area.maxY()
          && (ignoresZ || (z >= area.minZ() && z <= area.maxZ()))) {
        found[count++] = i;
      }
    }
    return count;
  }

  @SuppressWarnings("ReferenceEquality") // A copy stays for as long as its fields do.
  private Delta compare(Shown before, Shown now) {
    int known = before.slots.length;
    for (int i = 0; i < known; i++) {
      positions[before.slots[i]] = i;
    }
    boolean[] stays = new boolean[known];
    int staying = 0;
    // The positions of changes, before and now, from the start. Those of entries, from the end.
    int[] pairs = new int[2 * now.slots.length];
    int changes = 0;
    int entries = 0;
    for (int i = 0; i < now.slots.length; i++) {
      int then = positions[now.slots[i]];
      EntityCopy was =
          then < known && before.slots[then] == now.slots[i] ? before.copies[then] : null;
      EntityCopy is = now.copies[i];
      if (was == is || (was != null && was.id == is.id && was.layout == is.layout)) {
        stays[then] = true;
        staying++;
        if (was != is && !was.holdsTheSameAs(is)) {
          pairs[2 * changes] = then;
          pairs[2 * changes++ + 1] = i;
        }
      } else {
        pairs[pairs.length - ++entries] = i;
      }
    }
    ViewedEntity[] entered = new ViewedEntity[entries];
    Arrays.setAll(entered, i -> now.copies[pairs[pairs.length - 1 - i]]);
    ViewedEntity[] left = new ViewedEntity[known - staying];
    for (int i = 0, gone = 0; gone < left.length; i++) {
      if (!stays[i]) {
        left[gone++] = before.copies[i];
      }
    }
    return new Delta(now, listOf(left), listOf(entered), new Changes(before, now, pairs, changes));
  }

  private static List<ViewedEntity> listOf(ViewedEntity[] entities) {
    return Collections.unmodifiableList(Arrays.asList(entities));
  }

  private static final class Changes extends AbstractList<ViewUpdate.Change>
      implements RandomAccess {
    private final EntityCopy[] before;
    private final EntityCopy[] after;
    private final int[] pairs;
    private final int size;

    Changes(Shown before, Shown after, int[] pairs, int size) {
      this.before = before.copies;
      this.after = after.copies;
      this.pairs = pairs;
      this.size = size;
    }

    @Override
    public ViewUpdate.Change get(int index) {
      int at = 2 * Objects.checkIndex(index, size);
      return new ViewUpdate.Change(before[pairs[at]], after[pairs[at + 1]]);
    }

    @Override
    public int size() {
      return size;
    }
  }
}
