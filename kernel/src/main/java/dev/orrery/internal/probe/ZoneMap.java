package dev.orrery.internal.probe;

/**
 * A dimension's zones as a raster of bounded size. It is a value, so that it can come from a node.
 *
 * @param counts of zones, and not of squares
 * @param area what the zones cover, in the space's units. The first square starts at its corner.
 * @param step a square is this many zones wide and high
 * @param states for each square, row after row, the greatest state of its zones
 * @param nanos for each square, the recent time for a tick of its slowest zone
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record ZoneMap(
    Counts counts, Area area, int step, int columns, int rows, byte[] states, long[] nanos) {
  /** The state of a part of an unbounded grid that holds nothing. */
  public static final byte UNUSED = 0;

  public static final byte ASLEEP = 1;
  public static final byte ON_DISK = 2;
  public static final byte AWAKE = 3;

  /** The map of a dimension that has no zones to show. */
  public static final ZoneMap NONE =
      new ZoneMap(
          new Counts(0, 0, 0, 0), new Area(0, 0, 0, 0, 0, 0), 1, 0, 0, new byte[0], new long[0]);

  /**
   * Each zone is counted once.
   *
   * @param nanos the recent time for a tick of all zones together
   */
  public record Counts(long awake, long asleep, long onDisk, long nanos) {}

  /** A rectangle, with the mean size of its zones. */
  public record Area(
      double minX, double minY, double width, double height, double zoneWidth, double zoneHeight) {}
}
