package dev.orrery.internal.entity;

import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PageVersion;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks the values in the cells of a population, with those inside lists and maps. */
public final class CellValues {
  private CellValues() {}

  /**
   * Gives all that a model can observe of a cell, in order. A list or a map is its size, and then
   * its elements, each after its key if it has one. A reference is the id behind it.
   *
   * @param numbers takes the sizes and the ids
   */
  public static void flatten(
      Population population,
      FieldDef field,
      @Nullable Object cell,
      LongConsumer numbers,
      Consumer<@Nullable Object> values) {
    if (field instanceof FieldDef.OfList) {
      List<Object> items = StoredList.of(cell).items;
      numbers.accept(items.size());
      items.forEach(item -> flattenElement(population, field, item, numbers, values));
    } else if (field instanceof FieldDef.OfMap) {
      Map<Object, Object> entries = StoredMap.of(cell).entries;
      numbers.accept(entries.size());
      entries.forEach(
          (key, value) -> {
            values.accept(key);
            flattenElement(population, field, value, numbers, values);
          });
    } else {
      flattenElement(population, field, cell, numbers, values);
    }
  }

  private static void flattenElement(
      Population population,
      FieldDef field,
      @Nullable Object element,
      LongConsumer numbers,
      Consumer<@Nullable Object> values) {
    if (field.holdsRefs() && element instanceof Long ref) {
      numbers.accept(population.idBehind(ref));
    } else {
      values.accept(element);
    }
  }

  /**
   * About the memory that a table's values take on another node. It reads nothing from the disk.
   */
  public static long bytesOf(PagedTable rows) {
    long bytes = 0;
    for (Column column : rows.schema().columns()) {
      for (int number = 0;
          column.arrayType() == ArrayType.OBJECT && number < rows.usedBlocks();
          number++) {
        bytes +=
            rows.isReleased(number)
                ? ((PageVersion) rows.version(number, column)).valueBytes()
                : bytesOfCopies((Object[]) rows.page(number, column), rows.rowsIn(number));
      }
    }
    return bytes;
  }

  /** About the memory in the values of a page, going by one in {@code stride}. */
  public static long bytesOf(@Nullable Object[] page, int stride) {
    HeapSize size = new HeapSize();
    for (int i = 0; i < page.length; i += stride) {
      size.add(page[i]);
    }
    return stride * size.bytes();
  }

  /** Rows that travel in different messages no longer share their values. */
  private static long bytesOfCopies(@Nullable Object[] page, int count) {
    HeapSize size = new HeapSize();
    for (int i = 0; i < count; i++) {
      size.add(page[i]);
      size.forget();
    }
    return size.bytes();
  }

  /** Replaces all references of a row. Its lists and maps become copies with a mark. */
  public static void translateRefs(
      EntityTable table, int row, Object mark, LongUnaryOperator translation) {
    List<FieldDef> fields = table.kind.refFields();
    for (int i = 0; i < fields.size(); i++) {
      Column column = fields.get(i).column();
      if (fields.get(i) instanceof FieldDef.OfRef) {
        table.rows.setLong(column, row, translation.applyAsLong(table.rows.getLong(column, row)));
      } else if (table.rows.getObject(column, row) instanceof StoredCollection stored) {
        StoredCollection refs = stored.copyFor(mark);
        refs.replaceElements(ref -> translation.applyAsLong((Long) ref));
        table.rows.setObject(column, row, refs);
      }
    }
  }

  /** Replaces the negative references of an entity. A list or map with any has that mark. */
  public static void settleRefs(
      Population population, long address, Object writersMark, LongUnaryOperator finalRef) {
    EntityTable table = population.tableAt(address);
    int row = RowAddress.row(address);
    for (FieldDef field : table.kind.refFields()) {
      if (field instanceof FieldDef.OfRef) {
        long ref = table.rows.getLong(field.column(), row);
        if (ref < 0) {
          table.rows.setLong(field.column(), row, finalRef.applyAsLong(ref));
        }
      } else if (table.rows.getObject(field.column(), row) instanceof StoredCollection refs
          && refs.hasMark(writersMark)) {
        refs.replaceElements(ref -> (Long) ref < 0 ? finalRef.applyAsLong((Long) ref) : ref);
      }
    }
  }
}
