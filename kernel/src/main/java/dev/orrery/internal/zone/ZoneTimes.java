package dev.orrery.internal.zone;

import java.util.Arrays;

/** The recent time that the hooks of each awake zone take for a tick. No result depends on it. */
final class ZoneTimes {
  /** A tick counts this much less than the next, so the mean is over about twenty. */
  private static final double DECAY = 0.95;

  private long[] keys = {};
  private double[] nanos = {};

  /** By zone, since one that has just woken has had fewer ticks. */
  private double[] ticks = {};

  private long lastTick = -1;

  /** Gets ready for the times of a stage with a layout. */
  ZoneTimes follow(ZoneLayout layout, long tick) {
    keepOnly(layout.keys());
    if (tick != lastTick) {
      lastTick = tick;
      for (int zone = 0; zone < keys.length; zone++) {
        nanos[zone] *= DECAY;
        ticks[zone] = ticks[zone] * DECAY + 1;
      }
    }
    return this;
  }

  /** Adds to the time of a zone of that layout. */
  void add(int zone, long took) {
    nanos[zone] += (double) took;
  }

  /** The mean for each zone of a layout, or 0 for one that has not been timed. */
  long[] meansOf(ZoneLayout layout) {
    long[] means = new long[layout.count()];
    if (layout.hasKeys(keys)) {
      Arrays.setAll(means, each -> (long) (nanos[each] / Math.max(1, ticks[each])));
    }
    return means;
  }

  /** Keeps the times of the zones that stay awake, and forgets the others. */
  private void keepOnly(long[] awake) {
    if (!Arrays.equals(keys, awake)) {
      double[] keptNanos = new double[awake.length];
      double[] keptTicks = new double[awake.length];
      for (int zone = 0; zone < awake.length; zone++) {
        int before = Arrays.binarySearch(keys, awake[zone]);
        if (before >= 0) {
          keptNanos[zone] = nanos[before];
          keptTicks[zone] = ticks[before];
        }
      }
      nanos = keptNanos;
      ticks = keptTicks;
    }
    keys = awake;
  }
}
