package dev.orrery.internal.score;

import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.keyed.KeyedRows;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a run of writes does to each holder of one objective, whatever score it has by then.
 *
 * <p>Any sequence of saturating additions, minima, maxima and sets is one ramp: it gives {@code
 * low} for scores up to {@code from}, and then rises by one for one until it reaches {@code high}.
 * So a holder takes four longs however often it is written, and the boundary applies each ramp
 * once. A {@code low} above {@code high} means that the score is taken away.
 */
public final class ScoreChanges {
  private static final int FROM = 0;
  private static final int LOW = 1;
  private static final int HIGH = 2;

  /** The result for a holder that has no score. */
  private static final int IF_NONE = 3;

  private static final int TERMS = 4;
  private static final int MAX_HOLDERS = 1 << 28;

  /** One more than the number of an entry, by hash, or 0. It is at most half full. */
  private int[] slots;

  private String[] holders;
  private long[] ramps;
  private int size;

  public ScoreChanges(int expectedHolders) {
    holders = new String[Math.max(2, expectedHolders)];
    ramps = new long[TERMS * holders.length];
    slots = new int[slotsFor(holders.length)];
  }

  public int size() {
    return size;
  }

  public void add(String holder, long amount) {
    int at = rampOf(holder, 0);
    long low = sum(ramps[at + LOW], amount);
    long high = sum(ramps[at + HIGH], amount);
    long ifNone = sum(ramps[at + IF_NONE], amount);
    // What the floor cuts off the ramp's foot moves its start.
    ramps[at + FROM] += low - ramps[at + LOW] - amount;
    ramps[at + LOW] = low;
    ramps[at + HIGH] = high;
    ramps[at + IF_NONE] = ifNone;
  }

  public void min(String holder, long score) {
    int at = rampOf(holder, Long.MAX_VALUE);
    for (int term = LOW; term <= IF_NONE; term++) {
      ramps[at + term] = Math.min(ramps[at + term], score);
    }
  }

  public void max(String holder, long score) {
    int at = rampOf(holder, Long.MIN_VALUE);
    ramps[at + FROM] += Math.max(ramps[at + LOW], score) - ramps[at + LOW];
    for (int term = LOW; term <= IF_NONE; term++) {
      ramps[at + term] = Math.max(ramps[at + term], score);
    }
  }

  public void set(String holder, long score) {
    flatten(rampOf(holder, score), score);
  }

  public void reset(String holder) {
    int at = rampOf(holder, 0);
    ramps[at + LOW] = 1;
    ramps[at + HIGH] = 0;
  }

  /** What these changes make of one holder's score, where null means none. */
  public @Nullable Long applyTo(String holder, @Nullable Long score) {
    int entry = slots[slotOf(holder)] - 1;
    return entry < 0 ? score : result(TERMS * entry, score);
  }

  /** Applies every change. The cost follows their number, and not that of the scores. */
  public void applyTo(KeyedRows scores, @Nullable UndoLog undo) {
    for (int entry = 0; entry < size; entry++) {
      int at = TERMS * entry;
      int row = scores.find(holders[entry]);
      if (row != KeyedRows.ABSENT && undo == null && !isGone(at)) {
        scores.setNumberAt(row, climb(at, scores.numberAt(row)));
      } else {
        Long before = row == KeyedRows.ABSENT ? null : scores.numberAt(row);
        scores.put(holders[entry], result(at, before), undo);
      }
    }
  }

  private @Nullable Long result(int at, @Nullable Long score) {
    if (isGone(at)) {
      return null;
    }
    return score == null ? ramps[at + IF_NONE] : climb(at, score);
  }

  private long climb(int at, long score) {
    if (score <= ramps[at + FROM]) {
      return ramps[at + LOW];
    }
    long rise = score - ramps[at + FROM];
    boolean tops = Long.compareUnsigned(rise, ramps[at + HIGH] - ramps[at + LOW]) >= 0;
    return tops ? ramps[at + HIGH] : ramps[at + LOW] + rise;
  }

  private boolean isGone(int at) {
    return ramps[at + LOW] > ramps[at + HIGH];
  }

  private void flatten(int at, long score) {
    ramps[at + LOW] = score;
    ramps[at + HIGH] = score;
    ramps[at + IF_NONE] = score;
  }

  /** Where a holder's ramp is. {@code none} is what the next write takes no score to be. */
  private int rampOf(String holder, long none) {
    int slot = slotOf(Objects.requireNonNull(holder, "the holder is null"));
    if (slots[slot] == 0) {
      return newRamp(holder, slot, none);
    }
    int at = TERMS * (slots[slot] - 1);
    if (isGone(at)) {
      flatten(at, none);
    }
    return at;
  }

  private int newRamp(String holder, int freeSlot, long none) {
    Names.check("score holder", holder);
    int slot = freeSlot;
    if (size == holders.length) {
      grow();
      slot = slotOf(holder);
    }
    int at = TERMS * size;
    holders[size] = holder;
    ramps[at + FROM] = Long.MIN_VALUE;
    ramps[at + LOW] = Long.MIN_VALUE;
    ramps[at + HIGH] = Long.MAX_VALUE;
    ramps[at + IF_NONE] = none;
    slots[slot] = ++size;
    return at;
  }

  private int slotOf(String holder) {
    return probe(slots, holder);
  }

  private int probe(int[] table, String holder) {
    int mask = table.length - 1;
    int slot = Names.spread(holder) >>> Integer.numberOfLeadingZeros(mask);
    while (table[slot] != 0 && !holders[table[slot] - 1].equals(holder)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** It changes no field until all is ready, so that an error leaves the changes whole. */
  private void grow() {
    if (size >= MAX_HOLDERS) {
      throw new IllegalStateException(
          "a dimension may write to at most " + MAX_HOLDERS + " holders of an objective in a tick");
    }
    int capacity = Math.min(2 * size, MAX_HOLDERS);
    int[] moreSlots = new int[slotsFor(capacity)];
    for (int entry = 0; entry < size; entry++) {
      moreSlots[probe(moreSlots, holders[entry])] = entry + 1;
    }
    long[] moreRamps = Arrays.copyOf(ramps, TERMS * capacity);
    holders = Arrays.copyOf(holders, capacity);
    ramps = moreRamps;
    slots = moreSlots;
  }

  private static int slotsFor(int capacity) {
    return 4 * Integer.highestOneBit(capacity - 1);
  }

  private static long sum(long score, long amount) {
    long sum = score + amount;
    boolean overflows = ((score ^ sum) & (amount ^ sum)) < 0;
    return overflows ? (amount < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : sum;
  }
}
