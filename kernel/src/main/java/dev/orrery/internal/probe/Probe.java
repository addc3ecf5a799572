package dev.orrery.internal.probe;

import dev.orrery.Outcome;
import dev.orrery.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks for metrics, and what else is measured of a world. Each callback runs on the thread
 * that did the work, and must be quick.
 */
public interface Probe {
  default void commandEnded(String name, boolean succeeded, long nanos) {}

  /** Entities have arrived or, if there is a cause, have been turned back. */
  default void travelled(
      String source, String destination, Refusal.@Nullable Cause cause, int entities) {}

  /**
   * A job has been delivered or cancelled.
   *
   * @param latencyNanos the time since the job started, or -1 if there was no probe then
   */
  default void jobEnded(String lane, Outcome.Status status, long latencyNanos) {}

  /**
   * Holds a world's probe. It changes only at a boundary, and while it is empty nothing is timed.
   */
  final class Slot {
    public @Nullable Probe probe;
  }

  /** How much of one dimension is awake, and where the pages of its layers are. */
  record Footprint(
      int awakeZones, long layerBytesInMemory, long layerBytesOnDisk, long entityBytesOnDisk) {
    public static final Footprint NONE = new Footprint(0, 0, 0, 0);

    public Footprint plus(Footprint other) {
      return new Footprint(
          awakeZones + other.awakeZones,
          layerBytesInMemory + other.layerBytesInMemory,
          layerBytesOnDisk + other.layerBytesOnDisk,
          entityBytesOnDisk + other.entityBytesOnDisk);
    }
  }

  /**
   * A dimension's zones as a raster of bounded size. It is a value, so that it can come from a
   * node.
   *
   * @param counts of zones, and not of squares
   * @param area what the zones cover, in the space's units. The first square starts at its corner.
   * @param step a square is this many zones wide and high
   * @param states for each square, row after row, the greatest state of its zones
   * @param nanos for each square, the recent time for a tick of its slowest zone
   * @param bands who runs which zones, or none unless the dimension spans nodes
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record ZoneMap(
      Counts counts,
      Area area,
      int step,
      int columns,
      int rows,
      byte[] states,
      long[] nanos,
      List<Band> bands) {
    /** The state of a part of an unbounded grid that holds nothing. */
    public static final byte UNUSED = 0;

    public static final byte ASLEEP = 1;
    public static final byte ON_DISK = 2;
    public static final byte AWAKE = 3;

    /** The map of a dimension that has no zones to show. */
    public static final ZoneMap NONE =
        new ZoneMap(
            new Counts(0, 0, 0, 0),
            new Area(0, 0, 0, 0, 0, 0),
            1,
            0,
            0,
            new byte[0],
            new long[0],
            List.of());

    /**
     * Each zone is counted once.
     *
     * @param nanos the recent time for a tick of all zones together
     */
    public record Counts(long awake, long asleep, long onDisk, long nanos) {}

    /** The zones that a node runs: those between two values of x, or of y. */
    public record Band(String node, boolean isAlongX, double from, double to) {}

    /** A rectangle, with the mean size of its zones. */
    public record Area(
        double minX,
        double minY,
        double width,
        double height,
        double zoneWidth,
        double zoneHeight) {}
  }

  /** A hook that is running now, for the watchdog. */
  record RunningHook(String dimension, long tick, String hook, Thread thread) {
    /** This hook, as seen on a thread that runs a part of it. */
    public RunningHook on(Thread helper) {
      return new RunningHook(dimension, tick, hook, helper);
    }
  }

  /**
   * The time in each hook of one dimension. The dimension writes it, and any thread may read it.
   */
  final class HookTimes {
    /** The name under which hooks beyond {@link #MAX_NAMES} are counted. No hook has it. */
    public static final String OTHERS = "";

    public static final int MAX_NAMES = 128;

    private final Map<String, Total> totals = new ConcurrentHashMap<>(4);
    private String longestHook = OTHERS;
    private long longestNanos;
    private String running = OTHERS;
    private boolean inPart;
    private long startNanos;

    /** One hook's total calls, and total time in nanoseconds. */
    public record Reading(String hook, long calls, long nanos) {
      /** This reading, less that of the same hook in an earlier list. */
      public Reading since(List<Reading> earlier) {
        for (Reading before : earlier) {
          if (before.hook.equals(hook)) {
            return new Reading(hook, calls - before.calls, nanos - before.nanos);
          }
        }
        return this;
      }
    }

    private static final class Total {
      volatile long calls;
      volatile long nanos;
    }

    public void startHook(String hook) {
      running = hook;
      inPart = false;
      startNanos = System.nanoTime();
    }

    /**
     * Times the rest of a hook under another name. The first such part replaces the hook's name.
     */
    public void startPart(String name) {
      if (inPart) {
        endHook();
        startHook(name);
      }
      running = name;
      inPart = true;
    }

    public void endHook() {
      add(running, System.nanoTime() - startNanos);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // It has one writer.
    private void add(String hook, long nanos) {
      Total total = totals.get(hook);
      if (total == null) {
        total =
            totals.computeIfAbsent(totals.size() < MAX_NAMES ? hook : OTHERS, key -> new Total());
      }
      total.calls++;
      total.nanos += nanos;
      if (nanos > longestNanos) {
        longestNanos = nanos;
        longestHook = hook;
      }
    }

    public void startTask() {
      longestHook = OTHERS;
      longestNanos = 0;
    }

    /** The hook with the longest call in the last task. Only the dimension's owner may ask. */
    public String longestHook() {
      return longestHook;
    }

    public List<Reading> read() {
      List<Reading> readings = new ArrayList<>(totals.size());
      totals.forEach((hook, total) -> readings.add(new Reading(hook, total.calls, total.nanos)));
      return readings;
    }
  }
}
