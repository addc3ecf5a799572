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
  private static final Schema OF_VALUES = new Schema(List.of(KEY, VALUE));
  private static final Schema OF_NUMBERS = new Schema(List.of(KEY, NUMBER));

  /** The class of the stored values. With {@code long.class} they are not boxed. */
  public final Class<?> valueType;

  private final PagedTable rows;
  private final KeyIndex index;

  /**
   * What some rows hold, for a replica that has all other rows already.
   *
   * @param size how many rows there are in all
   * @param rows in ascending order
   * @param numbers empty unless the values are unboxed, and then {@code values} is
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record Delta(
      int size, int[] rows, List<String> keys, long[] numbers, List<Object> values) {}

  /** An empty map. */
  public KeyedRows(Class<?> valueType) {
    this(valueType, new PagedTable(schemaFor(valueType)), new KeyIndex());
  }

  private KeyedRows(Class<?> valueType, PagedTable rows, KeyIndex index) {
    this.valueType = valueType;
    this.rows = rows;
    this.index = index;
  }

  public static Schema schemaFor(Class<?> valueType) {
    return valueType == long.class ? OF_NUMBERS : OF_VALUES;
  }

  /** Takes over a table with the schema for its values, and indexes it. */
  public static KeyedRows over(Class<?> valueType, PagedTable rows) {
    KeyedRows keyed = new KeyedRows(valueType, rows, new KeyIndex());
    for (int row = 0; row < rows.size(); row++) {
      keyed.index.add(keyed, row, row + 1);
    }
    return keyed;
  }

  public PagedTable rows() {
    return rows;
  }

  /** A copy whose table is frozen or thawed. */
  public KeyedRows share(CopyMode mode) {
    return new KeyedRows(valueType, rows.share(mode), index.share(mode));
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

  public long numberOr(String key, long ifAbsent) {
    int row = find(key);
    return row == ABSENT ? ifAbsent : numberAt(row);
  }

  /** The value in a row, or its number boxed. */
  public Object valueAt(int row) {
    return holdsNumbers()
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
    int row = find(key);
    if (value == null) {
      remove(key, row);
    } else if (holdsNumbers()) {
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

  /** What some rows hold now. Those that the table no longer has are passed over. */
  public Delta deltaOf(IntStream changed) {
    int[] kept = changed.filter(row -> row < size()).sorted().toArray();
    List<String> keys = IntStream.of(kept).mapToObj(this::keyAt).toList();
    return holdsNumbers()
        ? new Delta(
            size(), kept, keys, IntStream.of(kept).mapToLong(this::numberAt).toArray(), List.of())
        : new Delta(
            size(), kept, keys, new long[0], IntStream.of(kept).mapToObj(this::valueAt).toList());
  }

  /** Makes a replica equal to its source, row for row. Nothing else may change the replica. */
  public void apply(Delta delta) {
    while (size() > delta.size) {
      remove(keyAt(size() - 1), size() - 1);
    }
    for (int i = 0; i < delta.rows.length; i++) {
      int row = delta.rows[i];
      String key = delta.keys.get(i);
      if (row == size()) {
        append(key);
      } else if (!keyAt(row).equals(key)) {
        // A key that has moved is in two rows for now, which only a search would mind.
        index.remove(keyAt(row), row);
        rows.setObject(KEY, row, key);
        index.add(this, row, size());
      }
      if (holdsNumbers()) {
        rows.setLong(NUMBER, row, delta.numbers[i]);
      } else {
        rows.setObject(VALUE, row, delta.values.get(i));
      }
    }
  }

  private boolean holdsNumbers() {
    return valueType == long.class;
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
    index.add(this, row, size());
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
