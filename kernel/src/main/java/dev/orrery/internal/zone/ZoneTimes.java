package dev.orrery.internal.zone;

import java.util.Arrays;
import java.util.List;

/** The recent time that the hooks of each awake zone take for a tick. No result depends on it. */
final class ZoneTimes {
  /** A tick counts this much less than the next, so the mean is over about twenty. */
  private static final double DECAY = 0.95;

  private long[] keys = {};
  private double[] nanos = {};

  /** By zone, since one that has just woken has had fewer ticks. */
  private double[] ticks = {};

  private long lastTick = -1;

  /** The same work, which also adds its time to each zone of a layout. */
  <R> Stage.Work<R> timing(Stage.Work<R> work, ZoneLayout layout, long tick) {
    follow(layout.keys());
    if (tick != lastTick) {
      lastTick = tick;
      for (int zone = 0; zone < keys.length; zone++) {
        nanos[zone] *= DECAY;
        ticks[zone] = ticks[zone] * DECAY + 1;
      }
    }
    return new Stage.Work<>() {
      @Override
      public R run(ZoneRun zone) {
        long startNanos = System.nanoTime();
        R result = work.run(zone);
        long took = System.nanoTime() - startNanos;
        // Each zone has a slot of its own, so the threads need no lock.
        nanos[Arrays.binarySearch(keys, zone.key())] += (double) took;
        return result;
      }

      @Override
      public void accept(List<R> results) {
        work.accept(results);
      }
    };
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
  private void follow(long[] awake) {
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
