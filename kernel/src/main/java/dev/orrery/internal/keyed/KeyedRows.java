package dev.orrery.internal.keyed;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import dev.orrery.internal.value.ValueHash;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A map from names to longs or to values, in pages.
 *
 * <p>The order of the rows is layout: no result and no hash depends on it. While nothing writes,
 * any number of threads may read.
 */
public final class KeyedRows {
  /** What {@link #find} gives for a key that is not there. */
  public static final int ABSENT = -1;

  private static final Column KEY = Column.numbered("key", ArrayType.OBJECT, 0, null);
  private static final Column VALUE = Column.numbered("value", ArrayType.OBJECT, 1, null);
  private static final Column NUMBER = Column.numbered("number", ArrayType.LONG, 0, 0L);
  public static final Schema OF_VALUES = new Schema(List.of(KEY, VALUE));
  public static final Schema OF_NUMBERS = new Schema(List.of(KEY, NUMBER));

  private final PagedTable rows;
  private final boolean holdsNumbers;
  private final KeyIndex index;
  private @Nullable Set<String> touched;

  private KeyedRows(PagedTable rows, KeyIndex index, boolean holdsNumbers) {
    this.index = index;
    this.rows = rows;
    this.holdsNumbers = holdsNumbers;
  }

  public static KeyedRows ofValues() {
    return new KeyedRows(new PagedTable(OF_VALUES), new KeyIndex(), false);
  }

  public static KeyedRows ofNumbers() {
    return new KeyedRows(new PagedTable(OF_NUMBERS), new KeyIndex(), true);
  }

  /** Takes over a table of one of the two schemas, and indexes it. */
  public static KeyedRows over(PagedTable rows) {
    KeyedRows keyed = new KeyedRows(rows, new KeyIndex(), rows.schema() == OF_NUMBERS);
    for (int row = 0; row < rows.size(); row++) {
      keyed.index.add(keyed, row);
    }
    return keyed;
  }

  public PagedTable rows() {
    return rows;
  }

  /** A copy whose table is frozen or thawed. */
  public KeyedRows share(CopyMode sharing) {
    return new KeyedRows(rows.share(sharing), index.share(sharing), holdsNumbers);
  }

  /** Has each key that may have changed added to a set, from now on. */
  public void noteChangesIn(Set<String> keys) {
    touched = keys;
  }

  public int size() {
    return rows.size();
  }

  /** The key's row, which is good until a key is removed. */
  public int find(String key) {
    return index.find(key, this);
  }

  /**
   * The page to write a key's number in, with no way back, or null if the key is not in that row.
   * The number is at {@link PagedTable#indexOf} the row.
   */
  public long @Nullable [] numberPageAt(int row, String key) {
    if (row < 0 || row >= size()) {
      return null;
    }
    Block block = rows.blockOf(row);
    if (!key.equals(block.objects[KEY.index()][PagedTable.indexOf(row)])) {
      return null;
    }
    if (touched != null) {
      touched.add(key);
    }
    rows.noteChange(row);
    long[] page = block.longs[NUMBER.index() + 1];
    return page != null ? page : (long[]) block.writable(NUMBER);
  }

  public String keyAt(int row) {
    return (String) Objects.requireNonNull(rows.getObject(KEY, row));
  }

  public long numberAt(int row) {
    return rows.getLong(NUMBER, row);
  }

  /** The value in a row, or its number boxed. */
  public Object valueAt(int row) {
    return holdsNumbers
        ? (Object) numberAt(row)
        : Objects.requireNonNull(rows.getObject(VALUE, row));
  }

  public @Nullable Object get(String key) {
    int row = find(key);
    return row == ABSENT ? null : valueAt(row);
  }

  /** Sets a key's value or number, or with null removes the key. */
  public void put(String key, @Nullable Object value, @Nullable UndoLog undo) {
    if (undo != null) {
      Object before = get(key);
      undo.onRollback(() -> put(key, before, null));
    }
    if (touched != null) {
      touched.add(key);
    }
    int row = find(key);
    if (value == null) {
      remove(key, row);
    } else if (holdsNumbers) {
      rows.setLong(NUMBER, row == ABSENT ? append(key) : row, (Long) value);
    } else {
      rows.setObject(VALUE, row == ABSENT ? append(key) : row, value);
    }
  }

  /** The keys, in no order that may be shown. */
  public Stream<String> keys() {
    return IntStream.range(0, size()).mapToObj(this::keyAt);
  }

  /** The keys whose value is not that of another copy, sorted. */
  public List<String> keysThatDifferFrom(KeyedRows other) {
    BitSet differing = rows.differingRows(other.rows);
    Map<String, Object> own = entriesIn(differing);
    Map<String, Object> others = other.entriesIn(differing);
    return Stream.concat(own.keySet().stream(), others.keySet().stream())
        .filter(key -> !Objects.equals(own.get(key), others.get(key)))
        .distinct()
        .sorted()
        .toList();
  }

  /** Adds the entries to a hash as a sum, which no order changes. */
  public void addTo(Hasher hasher) {
    long sum = 0;
    for (int row = 0; row < size(); row++) {
      Hasher entry = new Hasher().add(keyAt(row));
      new ValueHash(entry).add(valueAt(row));
      sum += entry.value();
    }
    hasher.add(size()).add(sum);
  }

  private Map<String, Object> entriesIn(BitSet chosen) {
    return chosen.stream()
        .filter(row -> row < size())
        .boxed()
        .collect(Collectors.toMap(this::keyAt, this::valueAt));
  }

  private int append(String key) {
    if (size() == KeyIndex.MAX_KEYS) {
      throw new IllegalStateException(
          "an objective or a storage has at most " + KeyIndex.MAX_KEYS + " keys");
    }
    int row = rows.append();
    rows.setObject(KEY, row, key);
    index.add(this, row);
    return row;
  }

  private void remove(String key, int row) {
    if (row != ABSENT) {
      index.remove(key, row);
      rows.swapRemove(row);
      if (row < size()) {
        index.move(keyAt(row), size(), row);
      }
    }
  }
}
