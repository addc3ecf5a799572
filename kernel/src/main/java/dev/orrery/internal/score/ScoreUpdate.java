package dev.orrery.internal.score;

import dev.orrery.internal.base.LongList;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/**
 * What a run of writes does to one score, whatever that score is by then.
 *
 * <p>Any sequence of saturating additions, minima, maxima and sets is one ramp function: it gives
 * {@code low} for scores up to {@code from}, and then rises by one for one until it reaches {@code
 * high}. So a holder takes the same room however often it is written to.
 */
final class ScoreUpdate {
  private long from = Long.MIN_VALUE;
  private long low = Long.MIN_VALUE;
  private long high = Long.MAX_VALUE;

  /** The result for a holder that has no score, unless {@code givesNone}. */
  private long ifNone;

  /** Nothing has been written since the start, or since a reset. */
  private boolean givesNone = true;

  /** There has been a reset, so the result is that for a holder with no score. */
  private boolean forgets;

  /** The sum, or the end of the range that it would pass. */
  static long sum(long score, long amount) {
    long sum = score + amount;
    boolean overflows = ((score ^ sum) & (amount ^ sum)) < 0;
    return overflows ? (amount < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : sum;
  }

  void add(long amount) {
    step(sum(low, amount), amount, sum(high, amount), givesNone ? amount : sum(ifNone, amount));
  }

  void min(long score) {
    step(
        Math.min(low, score),
        0,
        Math.min(high, score),
        givesNone ? score : Math.min(ifNone, score));
  }

  void max(long score) {
    step(
        Math.max(low, score),
        0,
        Math.max(high, score),
        givesNone ? score : Math.max(ifNone, score));
  }

  void set(long score) {
    step(score, 0, score, score);
  }

  void reset() {
    givesNone = true;
    forgets = true;
  }

  ScoreUpdate copy() {
    ScoreUpdate copy = new ScoreUpdate();
    copy.from = from;
    copy.low = low;
    copy.high = high;
    copy.ifNone = ifNone;
    copy.givesNone = givesNone;
    copy.forgets = forgets;
    return copy;
  }

  /** Adds its state to a list. */
  void pack(LongList words) {
    words.add(from);
    words.add(low);
    words.add(high);
    words.add(ifNone);
    words.add((givesNone ? 1 : 0) | (forgets ? 2 : 0));
  }

  static ScoreUpdate unpack(PrimitiveIterator.OfLong words) {
    ScoreUpdate update = new ScoreUpdate();
    update.from = words.nextLong();
    update.low = words.nextLong();
    update.high = words.nextLong();
    update.ifNone = words.nextLong();
    long flags = words.nextLong();
    update.givesNone = (flags & 1) != 0;
    update.forgets = (flags & 2) != 0;
    return update;
  }

  /** The result for a score, where null means none. */
  @Nullable Long applyTo(@Nullable Long score) {
    if (score == null || forgets) {
      return givesNone ? null : ifNone;
    }
    if (score <= from) {
      return low;
    }
    long rise = score - from;
    return Long.compareUnsigned(rise, high - low) >= 0 ? high : low + rise;
  }

  private void step(long newLow, long shift, long newHigh, long newIfNone) {
    // What a floor cuts off the ramp's foot moves its start. A flat ramp has no use for one.
    from += newLow - low - shift;
    low = newLow;
    high = newHigh;
    ifNone = newIfNone;
    givesNone = false;
  }
}
