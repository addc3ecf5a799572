package dev.orrery.internal.entity;

import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.entity.StoredCollection.ElementHash;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The hash of a long list: a sum with a term for each element at its index. It keeps the elements'
 * hashes and a sum for each chunk, so a change costs the elements that are new, and a step for each
 * that has shifted.
 */
final class ListSum {
  private static final int CHUNK = 64;

  private final long hashId;
  private int size;

  /** By index. A 0 is yet to be worked out. */
  private long[] hashes = {};

  private long[] chunkSums = {};
  private final BitSet staleChunks = new BitSet();
  private long total;

  /** For a list of that size, of which nothing is known yet. */
  ListSum(ElementHash hash, int size) {
    hashId = hash.id();
    splice(0, 0, size);
  }

  private ListSum(ListSum other) {
    hashId = other.hashId;
    size = other.size;
    hashes = Arrays.copyOf(other.hashes, size);
    chunkSums = other.chunkSums.clone();
    staleChunks.or(other.staleChunks);
    total = other.total;
  }

  /** The hash of a list, worked out once with nothing kept. */
  static long of(List<Object> items, ElementHash hash) {
    long sum = 0;
    for (int index = 0; index < items.size(); index++) {
      sum += term(hash.of(items.get(index)), index);
    }
    return sum;
  }

  private static long term(long element, int index) {
    return Hasher.mix(element + (index + 1L) * Hasher.GOLDEN_GAMMA);
  }

  ListSum copy() {
    return new ListSum(this);
  }

  boolean isBy(ElementHash hash) {
    return hashId == hash.id();
  }

  /** Notes that some elements at an index have been replaced by some others. */
  void splice(int index, int removed, int added) {
    int newSize = size - removed + added;
    if (removed == added) {
      markStale(index, index + added);
    } else {
      makeRoom(newSize);
      System.arraycopy(hashes, index + removed, hashes, index + added, size - index - removed);
      markStale(index, Math.max(size, newSize));
    }
    Arrays.fill(hashes, index, index + added, 0);
    size = newSize;
  }

  /** Notes that the elements at these indexes have been removed. */
  void remove(BitSet gone) {
    int first = gone.isEmpty() ? size : gone.nextSetBit(0);
    int kept = first;
    for (int index = first; index < size; index++) {
      if (!gone.get(index)) {
        hashes[kept++] = hashes[index];
      }
    }
    markStale(first, size);
    size = kept;
  }

  long update(List<Object> items, ElementHash hash) {
    for (int at = staleChunks.nextSetBit(0); at >= 0; at = staleChunks.nextSetBit(at + 1)) {
      long sum = 0;
      for (int index = at * CHUNK, end = Math.min(size, index + CHUNK); index < end; index++) {
        if (hashes[index] == 0) {
          hashes[index] = hash.of(items.get(index));
        }
        sum += term(hashes[index], index);
      }
      total += sum - chunkSums[at];
      chunkSums[at] = sum;
    }
    staleChunks.clear();
    return total;
  }

  private void markStale(int from, int to) {
    if (from < to) {
      staleChunks.set(from / CHUNK, (to - 1) / CHUNK + 1);
    }
  }

  private void makeRoom(int wanted) {
    if (wanted > hashes.length) {
      hashes = Arrays.copyOf(hashes, Math.max(wanted, hashes.length + hashes.length / 2));
      chunkSums = Arrays.copyOf(chunkSums, Math.max(chunkSums.length, hashes.length / CHUNK + 1));
    }
  }
}
