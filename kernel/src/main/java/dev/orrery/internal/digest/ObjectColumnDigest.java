package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StoredCollection;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hash of a column of values, lists or maps. It remembers which object each cell held, and
 * hashes only those that are not the very same. That is enough since a value never changes, and a
 * list or map that has been hashed is either replaced by its next write, or reports that write.
 */
final class ObjectColumnDigest extends ColumnDigest {
  private final FieldDef field;
  private final Population population;
  private final ElementHash elements;
  private final ReferenceSum references;
  private final List<Seen> pages = new ArrayList<>(1);

  /** The rows whose list or map has been changed in place. */
  private LongList changedInPlace = new LongList();

  /** The cells of a page as they were hashed, and their terms. An empty cell's term is 0. */
  private static final class Seen {
    @Nullable Object[] cells = {};
    long[] terms = {};
    int rows;
  }

  ObjectColumnDigest(
      FieldDef field,
      long seed,
      Population population,
      ElementHash elements,
      ReferenceSum references) {
    super(field.column(), seed);
    this.field = field;
    this.population = population;
    this.elements = elements;
    this.references = references;
  }

  @Override
  void update(int number, Object page, int rows) {
    if (number == pages.size()) {
      pages.add(new Seen());
    }
    Seen seen = pages.get(number);
    if (seen.cells.length < rows) {
      seen.cells = Arrays.copyOf(seen.cells, lengthFor(rows, seen.cells.length));
      seen.terms = Arrays.copyOf(seen.terms, seen.cells.length);
    }
    @Nullable Object[] now = (Object[]) page;
    int first = number * PagedTable.PAGE_ROWS;
    for (int index = mismatch(seen.cells, now, 0, rows);
        index < rows;
        index = mismatch(seen.cells, now, index + 1, rows)) {
      take(first + index, now[index]);
    }
    for (int index = rows; index < seen.rows; index++) {
      take(first + index, null);
    }
    seen.rows = rows;
  }

  private static int mismatch(
      @Nullable Object[] some, @Nullable Object[] others, int from, int to) {
    int index = from;
    while (index < to && some[index] == others[index]) {
      index++;
    }
    return index;
  }

  @Override
  void flush() {
    if (changedInPlace.size() > 0) {
      LongList rows = changedInPlace;
      changedInPlace = new LongList();
      for (int i = 0; i < rows.size(); i++) {
        int row = (int) rows.get(i);
        take(row, pages.get(row / PagedTable.PAGE_ROWS).cells[PagedTable.indexOf(row)]);
      }
    }
  }

  @Override
  boolean forget(int number) {
    pages.set(number, new Seen());
    return true;
  }

  @Override
  void recall(int number, Object page) {
    Seen seen = pages.get(number);
    seen.cells = ((Object[]) page).clone();
    seen.rows = seen.cells.length;
    seen.terms = new long[seen.rows];
    long before = total;
    for (int index = 0; index < seen.rows; index++) {
      take(number * PagedTable.PAGE_ROWS + index, seen.cells[index]);
    }
    total = before;
  }

  private void take(int row, @Nullable Object cell) {
    Seen seen = pages.get(row / PagedTable.PAGE_ROWS);
    int index = PagedTable.indexOf(row);
    long hash =
        field.holdsRefs() ? swapReferences(row, seen.cells[index], cell) : hashOf(row, cell);
    long term = hash == 0 ? 0 : Hasher.mix(seedOf(row) ^ hash);
    total += term - seen.terms[index];
    seen.terms[index] = term;
    seen.cells[index] = cell;
  }

  /** It is 0 for null, and for an empty list or map, which a null cell stands for. */
  private long hashOf(int row, @Nullable Object cell) {
    if (cell instanceof StoredCollection stored) {
      return stored.sum(elements, population, () -> changedInPlace.add(row));
    }
    return cell == null ? 0 : elements.of(cell);
  }

  /**
   * Counts a cell's references in place of its earlier ones, and gives a hash of all else in it.
   */
  private long swapReferences(int row, @Nullable Object before, @Nullable Object cell) {
    long hash = 0;
    if (cell instanceof StoredList list) {
      list.disown();
      hash = list.items.size();
    } else if (cell instanceof StoredMap map) {
      map.disown();
      for (Object key : map.entries.keySet()) {
        hash = Hasher.after(hash).add(elements.of(key)).value();
      }
    }
    Iterator<Object> old = referencesIn(before);
    Iterator<Object> now = referencesIn(cell);
    for (long position = seedOf(row);
        old.hasNext() || now.hasNext();
        position += Hasher.GOLDEN_GAMMA) {
      long was = old.hasNext() ? (Long) old.next() : 0;
      long is = now.hasNext() ? (Long) now.next() : 0;
      if (was != is) {
        references.replace(position, was, is);
      }
    }
    return hash;
  }

  private static Iterator<Object> referencesIn(@Nullable Object cell) {
    return cell instanceof StoredCollection refs
        ? refs.elements().iterator()
        : Collections.emptyIterator();
  }
}
