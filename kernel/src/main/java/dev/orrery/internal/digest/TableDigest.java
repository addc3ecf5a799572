package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.List;

/**
 * The hash of the ids and the covered fields of a live table, short of its references. It reads
 * only the pages that have been written, so the size of a page is a part of the journal's format.
 */
final class TableDigest {
  private final PagedTable rows;
  private final List<ColumnDigest> columns = new ArrayList<>();
  private int sizeSeen;

  TableDigest(
      String owner,
      EntityTable table,
      Scope scope,
      Population population,
      ElementHash elements,
      ReferenceSum references) {
    rows = table.rows;
    long seed = new Hasher().add(owner).value();
    columns.add(new ColumnDigest.OfPrimitives(KindDef.ID, seed));
    for (FieldDef field : scope.fieldsOf(owner, table.kind)) {
      long itsSeed = Hasher.after(seed).add(field.name()).value();
      if (field.column().arrayType() == ArrayType.OBJECT) {
        columns.add(new ObjectColumnDigest(field, itsSeed, population, elements, references));
      } else if (field.holdsRefs()) {
        columns.add(new ColumnDigest.OfReferences(field.column(), itsSeed, references));
      } else {
        columns.add(new ColumnDigest.OfPrimitives(field.column(), itsSeed));
      }
    }
  }

  /** The hash as the table is now, which is 0 if it is empty. It must have no gaps. */
  long value() {
    int size = rows.size();
    columns.forEach(ColumnDigest::flush);
    for (int number = 0; rowsIn(number, Math.max(size, sizeSeen)) > 0; number++) {
      int count = rowsIn(number, size);
      boolean resized = count != rowsIn(number, sizeSeen);
      for (ColumnDigest digest : columns) {
        Object version = count == 0 ? null : rows.version(number, digest.column);
        if (resized || !digest.hasRead(number, version)) {
          Object page =
              count == 0 ? digest.column.arrayType().newPage(0) : rows.page(number, digest.column);
          digest.read(number, version, page, count);
        }
        if (count == PagedTable.PAGE_ROWS && rows.isReleased(number)) {
          digest.release(number);
        }
      }
    }
    sizeSeen = size;
    long sum = 0;
    for (ColumnDigest digest : columns) {
      sum += digest.total;
    }
    return sum;
  }

  private static int rowsIn(int page, int size) {
    return Math.max(0, Math.min(PagedTable.PAGE_ROWS, size - page * PagedTable.PAGE_ROWS));
  }
}
