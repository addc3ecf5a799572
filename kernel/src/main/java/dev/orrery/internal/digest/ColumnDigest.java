package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The hash of one column of a table of entities or variables, kept up to date page by page. */
abstract class ColumnDigest {
  final Column column;
  final long seed;

  /** A sum of terms, each of which depends on the seed. */
  long total;

  private @Nullable Object[] versions = {};

  ColumnDigest(Column column, long seed) {
    this.column = column;
    this.seed = seed;
  }

  /**
   * Reads again the page with that number. For one that the table no longer has, it is given an
   * empty array.
   */
  abstract void update(int number, Object page, int rows);

  /** Notes a page's version, and says whether it had another before. */
  final boolean isNew(int number, @Nullable Object version) {
    if (number == versions.length) {
      versions = Arrays.copyOf(versions, number + 1);
    }
    Object before = versions[number];
    versions[number] = version;
    return before != version;
  }

  /** Ends a round of updates, and gives the hash. */
  long value() {
    return total;
  }

  /** Names a row's cell. */
  final long seedOf(int row) {
    return Hasher.mix(seed + row * Hasher.GOLDEN_GAMMA);
  }

  /** A length for an array that mirrors a page and must now hold that many rows. */
  static int lengthFor(int rows, int length) {
    return Math.max(rows, Math.min(2 * length, PagedTable.PAGE_ROWS));
  }

  /** A column of numbers or booleans. It keeps one hash for each page. */
  static final class OfPrimitives extends ColumnDigest {
    private long[] pageHashes = {};

    OfPrimitives(Column column, long seed) {
      super(column, seed);
    }

    @Override
    void update(int number, Object page, int rows) {
      if (number == pageHashes.length) {
        pageHashes = Arrays.copyOf(pageHashes, number + 1);
      }
      long hash = rows == 0 ? 0 : ArrayHash.of(page, rows, seedOf(number));
      total += hash - pageHashes[number];
      pageHashes[number] = hash;
    }
  }

  /** A column of references, which count in the population's sum of them. */
  static final class OfReferences extends ColumnDigest {
    private final ReferenceSum references;

    /** By page: the references that have been counted, and 0 beyond the rows. */
    private final List<long[]> counted = new ArrayList<>(1);

    OfReferences(Column column, long seed, ReferenceSum references) {
      super(column, seed);
      this.references = references;
    }

    @Override
    void update(int number, Object page, int rows) {
      if (number == counted.size()) {
        counted.add(new long[rows]);
      }
      long[] before = counted.get(number);
      if (before.length < rows) {
        before = Arrays.copyOf(before, lengthFor(rows, before.length));
        counted.set(number, before);
      }
      long[] now = (long[]) page;
      for (int index = 0; index < before.length; index++) {
        long ref = index < rows ? now[index] : 0;
        if (ref != before[index]) {
          references.replace(seedOf(number * PagedTable.PAGE_ROWS + index), before[index], ref);
          before[index] = ref;
        }
      }
    }
  }
}
