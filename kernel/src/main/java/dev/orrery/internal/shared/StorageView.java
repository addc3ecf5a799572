package dev.orrery.internal.shared;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.field.StorageDef;
import dev.orrery.internal.keyed.KeyedRows;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A storage as a {@code Map}, under a lease. A home dimension's writes go to its write buffer. */
@SuppressWarnings("NullAway") // Map's types allow a null for a key that is not there.
final class StorageView<V> extends AbstractMap<String, V> {
  private static final String WHAT = "a storage";

  private final Lease lease;
  private final StorageDef<V> storage;
  private final KeyedRows rows;
  private final @Nullable WriteBuffer buffer;
  private final boolean owned;

  StorageView(
      Lease lease,
      StorageDef<V> storage,
      KeyedRows rows,
      @Nullable WriteBuffer buffer,
      boolean owned) {
    this.lease = lease;
    this.storage = storage;
    this.rows = rows;
    this.buffer = buffer;
    this.owned = owned;
  }

  @Override
  public int size() {
    lease.checkRead(WHAT);
    return rows.size()
        + keysInBuffer()
            .mapToInt(key -> Boolean.compare(containsKey(key), rows.get(key) != null))
            .sum();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return storedAt(key) != null;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    Object stored = storedAt(key);
    return stored == null ? null : storage.load(stored);
  }

  @Override
  public @Nullable V put(String key, V value) {
    return write(Names.check("key", key), storage.store(value));
  }

  /** Checks every entry before it writes any. */
  @Override
  public void putAll(Map<? extends String, ? extends V> added) {
    Map<String, Object> stored = new LinkedHashMap<>();
    added.forEach((key, value) -> stored.put(Names.check("key", key), storage.store(value)));
    stored.forEach(this::write);
  }

  @Override
  public @Nullable V remove(@Nullable Object key) {
    return key instanceof String name ? write(name, null) : null;
  }

  @Override
  public Set<Entry<String, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<String, V>> iterator() {
        return new Entries();
      }

      @Override
      public int size() {
        return StorageView.this.size();
      }
    };
  }

  private Stream<String> keysInBuffer() {
    return buffer == null ? Stream.empty() : buffer.keysWritten(storage);
  }

  private @Nullable Object storedAt(@Nullable Object key) {
    lease.checkRead(WHAT);
    if (!(key instanceof String name)) {
      return null;
    }
    return buffer == null ? rows.get(name) : buffer.stored(storage, name, rows.get(name));
  }

  private @Nullable V write(String key, @Nullable Object stored) {
    if (!owned) {
      throw lease.needsCommand("storage " + Names.quote(storage.name()));
    }
    EntityEditor editor = lease.editor(WHAT);
    V before = get(key);
    if (buffer != null) {
      buffer.store(storage, key, stored);
    } else {
      editor.change(() -> rows.put(key, stored, lease.population.undo()));
    }
    return before;
  }

  /** Walks the keys that there were at its start, passing over those that have gone since. */
  private final class Entries implements Iterator<Entry<String, V>> {
    private final Queue<String> keys;
    private @Nullable String lastKey;

    Entries() {
      lease.checkRead(WHAT);
      keys =
          new ArrayDeque<>(
              Stream.concat(rows.keys(), keysInBuffer())
                  .filter(StorageView.this::containsKey)
                  .sorted()
                  .distinct()
                  .toList());
    }

    @Override
    public boolean hasNext() {
      while (!keys.isEmpty() && !containsKey(keys.element())) {
        keys.remove();
      }
      return !keys.isEmpty();
    }

    @Override
    public Entry<String, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      lastKey = keys.remove();
      return new SimpleEntry<>(lastKey, get(lastKey)) {
        @Override
        public V setValue(V value) {
          put(getKey(), value);
          return super.setValue(value);
        }
      };
    }

    @Override
    public void remove() {
      if (lastKey == null) {
        throw new IllegalStateException("there is no entry to remove");
      }
      write(lastKey, null);
      lastKey = null;
    }
  }
}
