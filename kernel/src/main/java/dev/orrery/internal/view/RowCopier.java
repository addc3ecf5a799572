package dev.orrery.internal.view;

import dev.orrery.Field;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredCollection;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies the fields that a view shows of some rows of a live table. A reference becomes an id. */
record RowCopier(Population population, EntityTable table, Layout layout, SquareIndex.Found rows) {
  /** So many rows are copied a column at a time, while their places stay in the nearest cache. */
  private static final int RUN = 256;

  /** It is a counting sort by square. */
  Capture.Rows copy(int squares) {
    int[] starts = new int[squares + 1];
    for (int i = 0; i < rows.count(); i++) {
      starts[rows.squareAt(i) + 1]++;
    }
    for (int square = 0; square < squares; square++) {
      starts[square + 1] += starts[square];
    }
    int[] next = starts.clone();
    int[] places = new int[rows.count()];
    Arrays.setAll(places, i -> next[rows.squareAt(i)]++);
    long[] numbers = new long[Math.multiplyExact(places.length, layout.stride)];
    for (int from = 0, to = 0; from < places.length; from = to) {
      Block block = table.rows.blockOf(rows.rowAt(from));
      int end = Math.min(from + RUN, places.length);
      while (to < end && rows.rowAt(to) - block.firstRow < PagedTable.PAGE_ROWS) {
        to++;
      }
      for (int position = 0; position < layout.stride; position++) {
        copy(block, position, from, to, places, numbers);
      }
    }
    return new Capture.Rows(
        starts,
        numbers,
        layout.objects.length == 0 ? null : copyObjects(places),
        rows.squaresOnDisk());
  }

  private void copy(Block block, int position, int from, int to, int[] places, long[] out) {
    FieldDef field = position == 0 ? null : layout.numbers[position - 1];
    Object page = block.readable(field == null ? KindDef.ID : field.column());
    boolean isRef = field != null && field.holdsRefs();
    boolean isCoordinate = position <= layout.axes;
    for (int i = from; i < to; i++) {
      int index = rows.rowAt(i) - block.firstRow;
      long bits;
      if (page instanceof double[] doubles) {
        bits = Double.doubleToLongBits(doubles[index]);
      } else if (page instanceof int[] ints) {
        bits = isCoordinate ? Double.doubleToRawLongBits(ints[index]) : ints[index];
      } else if (page instanceof long[] longs) {
        bits = isRef ? population.idBehind(longs[index]) : longs[index];
      } else if (page instanceof float[] floats) {
        bits = Float.floatToIntBits(floats[index]);
      } else {
        bits = ((boolean[]) page)[index] ? 1 : 0;
      }
      out[places[i] * layout.stride + position] = bits;
    }
  }

  private EntityTable copyObjects(int[] places) {
    KindDef shown = new KindDef(table.kind.name(), List.<Field>of(layout.objects));
    PagedTable copies = new PagedTable(shown.schema());
    while (copies.size() < places.length) {
      copies.append();
    }
    for (int i = 0; i < places.length; i++) {
      for (FieldDef field : layout.objects) {
        Object cell = table.rows.getObject(field.column(), rows.rowAt(i));
        copies.setObject(field.column(), places[i], unchanging(field, cell));
      }
    }
    return new EntityTable(table.number, shown, copies);
  }

  private @Nullable Object unchanging(FieldDef field, @Nullable Object cell) {
    if (cell instanceof StoredCollection refs && field.holdsRefs()) {
      StoredCollection ids = refs.copyFor(this);
      ids.replaceElements(ref -> population.idBehind((Long) ref));
      ids.disown();
      return ids;
    } else if (cell instanceof StoredCollection stored && stored.hasMark(population.mark())) {
      stored.disown();
    }
    return cell;
  }
}
