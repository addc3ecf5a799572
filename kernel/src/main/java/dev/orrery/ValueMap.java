package dev.orrery;

import dev.orrery.internal.value.ValueOrder;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map with no nulls, for records that the world holds.
 *
 * <p>Its entries are sorted by key, so equal maps have the same order however they were made.
 * Numbers, text, times and ids are in their natural order, and enum constants in that of their
 * names. Records and lists are compared part by part, and the variants of a sealed interface by
 * their names. A key is any value that holds no {@link Region} or {@link EntityTree}.
 *
 * <p>A look-up is a binary search. {@link #with} and {@link #without} copy the map, so keep one
 * that is large and changes often in a field of {@code Field.ofMap}.
 */
public final class ValueMap<K, V> extends AbstractMap<K, V> {
  private final List<Entry<K, V>> entries;

  private ValueMap(List<Entry<K, V>> sorted) {
    entries = List.copyOf(sorted);
  }

  /** A map with no entries. */
  public static <K, V> ValueMap<K, V> of() {
    return new ValueMap<>(List.of());
  }

  /** A map with one entry. */
  public static <K, V> ValueMap<K, V> of(K key, V value) {
    return new ValueMap<>(List.of(entry(key, value)));
  }

  /** A map with two entries, whose keys must differ. */
  public static <K, V> ValueMap<K, V> of(K key1, V value1, K key2, V value2) {
    return sort(Arrays.asList(entry(key1, value1), entry(key2, value2)));
  }

  /** A map with three entries, whose keys must differ. */
  public static <K, V> ValueMap<K, V> of(K key1, V value1, K key2, V value2, K key3, V value3) {
    return sort(Arrays.asList(entry(key1, value1), entry(key2, value2), entry(key3, value3)));
  }

  /** A copy of any map. The order of that map does not matter. */
  @SuppressWarnings("unchecked") // Nothing can be put into it.
  public static <K, V> ValueMap<K, V> copyOf(Map<? extends K, ? extends V> map) {
    if (map instanceof ValueMap) {
      return (ValueMap<K, V>) map;
    }
    List<Entry<K, V>> entries = new ArrayList<>(map.size());
    map.forEach((key, value) -> entries.add(entry(key, value)));
    return sort(entries);
  }

  /** A copy of this map in which the key has that value. */
  public ValueMap<K, V> with(K key, V value) {
    Entry<K, V> entry = entry(key, value);
    List<Entry<K, V>> changed = new ArrayList<>(entries);
    int index = indexOf(key);
    if (index >= 0) {
      changed.set(index, entry);
    } else {
      changed.add(-index - 1, entry);
    }
    return new ValueMap<>(changed);
  }

  /** A copy of this map that lacks the key. */
  public ValueMap<K, V> without(K key) {
    int index = indexOf(key);
    if (index < 0) {
      return this;
    }
    List<Entry<K, V>> changed = new ArrayList<>(entries);
    changed.remove(index);
    return new ValueMap<>(changed);
  }

  @Override
  public @Nullable V get(@Nullable Object key) {
    int index = indexOf(key);
    return index < 0 ? null : entries.get(index).getValue();
  }

  @Override
  public boolean containsKey(@Nullable Object key) {
    return indexOf(key) >= 0;
  }

  @Override
  public int size() {
    return entries.size();
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return entries.iterator();
      }

      @Override
      public int size() {
        return entries.size();
      }
    };
  }

  private int indexOf(@Nullable Object key) {
    return key == null
        ? -1
        : Collections.<Entry<?, ?>>binarySearch(entries, Map.entry(key, key), ValueMap::byKey);
  }

  private static <K, V> Entry<K, V> entry(K key, V value) {
    return Map.entry(
        Objects.requireNonNull(key, "a key of a ValueMap is null"),
        Objects.requireNonNull(value, "a value of a ValueMap is null"));
  }

  private static <K, V> ValueMap<K, V> sort(List<Entry<K, V>> entries) {
    entries.sort(ValueMap::byKey);
    for (int i = 1; i < entries.size(); i++) {
      if (byKey(entries.get(i - 1), entries.get(i)) == 0) {
        throw new IllegalArgumentException(
            "a ValueMap is given the key " + entries.get(i).getKey() + " twice");
      }
    }
    return new ValueMap<>(entries);
  }

  private static int byKey(Entry<?, ?> one, Entry<?, ?> other) {
    return ValueOrder.compare(one.getKey(), other.getKey());
  }
}
