package dev.orrery.internal.digest;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PageVersion;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The hash of one column of a table of entities or variables, kept up to date page by page. */
abstract class ColumnDigest {
  final Column column;
  final long seed;

  /** A sum of terms, each of which depends on the seed. */
  long total;

  private @Nullable Object[] versions = {};
  private final BitSet forgotten = new BitSet(0);

  ColumnDigest(Column column, long seed) {
    this.column = column;
    this.seed = seed;
  }

  /**
   * Reads again the page with that number. For one that the table no longer has, it is given an
   * empty array.
   */
  abstract void update(int number, Object page, int rows);

  /** Reads the changes that were made in place. It comes before a round of updates. */
  void flush() {}

  /** Lets go of all that it keeps for each row of a page, and says whether there is any such. */
  boolean forget(int number) {
    return false;
  }

  /** Keeps again what it has forgotten of a full page, and changes no sum. */
  void recall(int number, Object page) {}

  final boolean hasRead(int number, @Nullable Object version) {
    return number < versions.length && versions[number] == version;
  }

  final void read(int number, @Nullable Object version, Object page, int rows) {
    if (number == versions.length) {
      versions = Arrays.copyOf(versions, number + 1);
    } else if (forgotten.get(number)) {
      recall(number, ((PageVersion) Objects.requireNonNull(versions[number])).peek());
      forgotten.clear(number);
    }
    update(number, page, rows);
    versions[number] = version;
  }

  /** Notes that the page which it has last read is released, and so holds its own cells. */
  final void release(int number) {
    if (!forgotten.get(number) && forget(number)) {
      forgotten.set(number);
    }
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
    boolean forget(int number) {
      counted.set(number, new long[0]);
      return true;
    }

    @Override
    void recall(int number, Object page) {
      counted.set(number, ((long[]) page).clone());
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
