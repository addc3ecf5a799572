package dev.orrery.internal.view;

import dev.orrery.Field;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredCollection;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies the fields that a view shows of some rows of a live table. A reference becomes an id. */
record RowCopier(Population population, EntityTable table, Layout layout, int[] rows) {
  Capture.Rows copy() {
    int stride = 1 + layout.numbers.length;
    long[] numbers = new long[Math.multiplyExact(rows.length, stride)];
    for (int from = 0, to = 0; from < rows.length; from = to) {
      Block block = table.rows.blockOf(rows[from]);
      while (to < rows.length && rows[to] - block.firstRow < PagedTable.PAGE_ROWS) {
        to++;
      }
      copy(block.readable(KindDef.ID), block.firstRow, from, to, numbers, 0);
      for (int i = 0; i < layout.numbers.length; i++) {
        copy(block.readable(layout.numbers[i].column()), block.firstRow, from, to, numbers, i + 1);
      }
    }
    for (int i = 0; i < layout.numbers.length; i++) {
      for (int at = i + 1; layout.numbers[i].holdsRefs() && at < numbers.length; at += stride) {
        numbers[at] = population.idBehind(numbers[at]);
      }
    }
    return new Capture.Rows(
        table.number, rows, numbers, layout.objects.length == 0 ? null : copyObjects());
  }

  private void copy(Object page, int firstRow, int from, int to, long[] out, int position) {
    int stride = 1 + layout.numbers.length;
    int at = from * stride + position;
    if (page instanceof int[] ints) {
      for (int i = from; i < to; i++, at += stride) out[at] = ints[rows[i] - firstRow];
    } else if (page instanceof long[] longs) {
      for (int i = from; i < to; i++, at += stride) out[at] = longs[rows[i] - firstRow];
    } else if (page instanceof double[] doubles) {
      for (int i = from; i < to; i++, at += stride) {
        out[at] = Double.doubleToLongBits(doubles[rows[i] - firstRow]);
      }
    } else if (page instanceof float[] floats) {
      for (int i = from; i < to; i++, at += stride) {
        out[at] = Float.floatToIntBits(floats[rows[i] - firstRow]);
      }
    } else {
      boolean[] flags = (boolean[]) page;
      for (int i = from; i < to; i++, at += stride) out[at] = flags[rows[i] - firstRow] ? 1 : 0;
    }
  }

  private EntityTable copyObjects() {
    KindDef shown = new KindDef(table.kind.name(), List.<Field>of(layout.objects));
    PagedTable copies = new PagedTable(shown.schema());
    for (int row : rows) {
      int copy = copies.append();
      for (FieldDef field : layout.objects) {
        Object cell = table.rows.getObject(field.column(), row);
        copies.setObject(field.column(), copy, unchanging(field, cell));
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
