package dev.orrery.internal.entity;

import dev.orrery.internal.base.ChangeSignal;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The entries of a large map that changes between checksums. Its hash is a sum with a term for each
 * entry and the key before it, which fixes their order, so a change alters at most two terms.
 *
 * <p>A term is noted before it changes, so an undo or a stack overflow leaves nothing unnoted. No
 * value may be set through an entry.
 */
final class SummedMap extends RestorableMap implements StoredCollection.Summed {
  /** Stands for the hash of the key before the first. */
  private static final long START = 1;

  private final ChangeSignal changes = new ChangeSignal();

  /** What each term that may have changed was made of, by its key. */
  private Map<Object, Term> noted = new HashMap<>();

  /** The id of the {@link ElementHash} that the total was worked out by, or 0 to start afresh. */
  private long hashId;

  private long total;

  /** A null value stands for no entry. */
  private record Term(@Nullable Object keyBefore, @Nullable Object value) {
    long hash(Object key, ElementHash hash) {
      return value == null
          ? 0
          : term(keyBefore == null ? START : hash.of(keyBefore), hash.of(key), hash.of(value));
    }
  }

  /** A copy, with the sum of the other if that has one. */
  SummedMap(Map<Object, Object> other) {
    super(other.size());
    other.forEach(super::put);
    if (other instanceof SummedMap summed) {
      noted.putAll(summed.noted);
      hashId = summed.hashId;
      total = summed.total;
    }
  }

  /** The hash of any map. It changes nothing, so any thread may ask. */
  static long sumOf(Map<Object, Object> map, ElementHash hash) {
    long sum = 0;
    if (map instanceof SummedMap summed && summed.hashId == hash.id()) {
      for (Entry<Object, Term> before : summed.noted.entrySet()) {
        Object key = before.getKey();
        sum += summed.termAt(key).hash(key, hash) - before.getValue().hash(key, hash);
      }
      return summed.total + sum;
    }
    long keyBefore = START;
    for (Entry<Object, Object> entry : map.entrySet()) {
      long key = hash.of(entry.getKey());
      sum += term(keyBefore, key, hash.of(entry.getValue()));
      keyBefore = key;
    }
    return sum;
  }

  private static long term(long keyBefore, long key, long value) {
    return new Hasher().add(keyBefore).add(key).add(value).value();
  }

  @Override
  public long update(ElementHash hash, Runnable onNextChange) {
    changes.onNext(onNextChange);
    total = sumOf(this, hash);
    noted = new HashMap<>();
    hashId = hash.id();
    return total;
  }

  @Override
  public @Nullable Object put(Object key, Object value) {
    note(key);
    return super.put(key, value);
  }

  @Override
  public @Nullable Object remove(@Nullable Object key) {
    if (key != null && containsKey(key)) {
      note(key);
      note(keyAfter(key));
    }
    return super.remove(key);
  }

  private void note(@Nullable Object key) {
    changes.raise();
    if (noted.size() > size()) {
      // Reading the whole map is cheaper by now, and the notes must have a bound.
      hashId = 0;
      noted = new HashMap<>();
    } else if (key != null && hashId != 0) {
      noted.computeIfAbsent(key, this::termAt);
    }
  }

  private Term termAt(Object key) {
    Object value = get(key);
    return new Term(value == null ? null : keyBefore(key), value);
  }
}
