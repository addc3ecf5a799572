package dev.orrery.internal.access;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.InverseLog;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
import java.util.AbstractMap;
import java.util.AbstractMap.SimpleEntry;
import java.util.AbstractSet;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map field as a {@code Map}. The first write after a snapshot copies it. */
@SuppressWarnings("NullAway") // A map of references has null values, which Map's types allow.
final class MapView<K, V extends @Nullable Object> extends AbstractMap<K, V> {
  private final RowAccess owner;
  private final FieldDef.OfMap<K, V> field;

  MapView(RowAccess owner, FieldDef.OfMap<K, V> field) {
    this.owner = owner;
    this.field = field;
  }

  @Override
  public int size() {
    return toRead().entries.size();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return storedAt(key) != null;
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    return load(storedAt(key));
  }

  @Override
  public @Nullable V put(K key, V value) {
    return load(putStored(storeKey(key), owner.store(field, field.values(), value)));
  }

  @Override
  public void putAll(Map<? extends K, ? extends V> added) {
    Map<Object, Object> stored = new LinkedHashMap<>();
    added.forEach(
        (key, value) -> stored.put(storeKey(key), owner.store(field, field.values(), value)));
    stored.forEach(this::putStored);
  }

  @Override
  public @Nullable V remove(@Nullable Object key) {
    owner.checkWrite();
    if (!containsKey(key)) {
      return null;
    }
    Object stored = storeKey(key);
    StoredMap map = toRemoveFrom(stored);
    map.keyChanges++;
    return load(map.entries.remove(stored));
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return new EntryIterator();
      }

      @Override
      public int size() {
        return MapView.this.size();
      }
    };
  }

  private Object storeKey(@Nullable Object key) {
    return field.keys().store(key, field.name());
  }

  private @Nullable Object storedAt(@Nullable Object key) {
    Map<Object, Object> entries = toRead().entries;
    return field.keys().type().isInstance(key) ? entries.get(storeKey(key)) : null;
  }

  private @Nullable Object putStored(Object key, Object value) {
    StoredMap map = toWrite();
    InverseLog.ofPut(map, key, owner.lease.log());
    Object before = map.entries.put(key, value);
    if (before == null) {
      map.keyChanges++;
    }
    return before;
  }

  @SuppressWarnings("unchecked") // The field makes a V.
  private @Nullable V load(@Nullable Object stored) {
    return stored == null ? null : (V) owner.load(field.values(), stored);
  }

  private StoredMap toRead() {
    return StoredMap.of(owner.cell(field));
  }

  private StoredMap toWrite() {
    owner.checkWrite();
    Lease.requireWritable(field);
    return owner.toChange(field, toRead());
  }

  /** The map to change, with the removal of a key that it has already logged. */
  private StoredMap toRemoveFrom(Object key) {
    StoredMap map = toWrite();
    InverseLog.ofRemove(map, key, owner.lease.log());
    return map;
  }

  /** Iterates over the map as it was, since a write may replace it with a copy at any time. */
  private final class EntryIterator implements Iterator<Entry<K, V>> {
    private final StoredMap walked = toRead();
    private final Iterator<Object> storedKeys = walked.entries.keySet().iterator();
    private int expectedChanges = walked.keyChanges;
    private @Nullable Object lastKey;

    @Override
    public boolean hasNext() {
      checkUnchanged();
      return storedKeys.hasNext();
    }

    @Override
    @SuppressWarnings("unchecked") // The codec of the keys makes a K.
    public Entry<K, V> next() {
      checkUnchanged();
      lastKey = storedKeys.next();
      return new LiveEntry((K) field.keys().load(lastKey), load(toRead().entries.get(lastKey)));
    }

    @Override
    public void remove() {
      if (lastKey == null) {
        throw new IllegalStateException("there is no entry to remove");
      }
      checkUnchanged();
      StoredMap map = toRemoveFrom(lastKey);
      if (map == walked) {
        storedKeys.remove();
      } else {
        map.entries.remove(lastKey);
      }
      lastKey = null;
      expectedChanges = ++map.keyChanges;
    }

    private void checkUnchanged() {
      if (toRead().keyChanges != expectedChanges) {
        throw new ConcurrentModificationException(
            "the keys of " + Names.quote(field.name()) + " changed during a loop over them");
      }
    }
  }

  private final class LiveEntry extends SimpleEntry<K, V> {
    LiveEntry(K key, V value) {
      super(key, value);
    }

    @Override
    public V setValue(V value) {
      put(getKey(), value);
      return super.setValue(value);
    }
  }
}
