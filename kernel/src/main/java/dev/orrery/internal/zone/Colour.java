package dev.orrery.internal.zone;

import dev.orrery.internal.entity.Reach;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The zones of one colour, with the reach of each.
 *
 * <p>An earlier zone may have pushed an entity out of its owner, before its turn. The owner's
 * margin is then widened, so that the entity has its whole reach where it stands.
 */
final class Colour {
  final int number;
  final int[] zones;

  /** Whether any margin is wider than usual. */
  boolean isWidened;

  private final ZoneLayout layout;
  private final @Nullable Partition partition;

  /** By zone. It is null for one that does not run here now. */
  private final @Nullable Reach[] reaches;

  /** How much wider each margin must be, by zone. */
  private final Map<Integer, Double> wanted = new HashMap<>();

  Colour(ZoneLayout layout, int number, @Nullable Partition partition) {
    this.layout = layout;
    this.partition = partition;
    this.number = number;
    zones = IntStream.range(0, layout.count()).filter(z -> layout.colourOf(z) == number).toArray();
    reaches = new Reach[layout.count()];
    for (int zone : zones) {
      boolean runsHere = partition == null || partition.runs(layout.keyOf(zone));
      reaches[zone] = runsHere ? layout.reachOf(zone, 0) : null;
    }
  }

  /** Whether a zone is of this colour, and runs on this node. */
  boolean runs(int zone) {
    return zone != ZoneLayout.NONE && zone < reaches.length && reaches[zone] != null;
  }

  Reach reachOf(int zone) {
    return Objects.requireNonNull(reaches[zone]);
  }

  /** Whether a widened margin may hold what this node does not hear of. */
  boolean reachesBeyondHalo() {
    Partition bands = partition;
    return bands != null
        && wanted.keySet().stream().anyMatch(zone -> !bands.mayWiden(layout.keyOf(zone)));
  }

  /** The zone of this colour that has a point in reach, or none. */
  int zoneThatReaches(double x, double y) {
    int zone = layout.nearestZone(x, y, number);
    return runs(zone) && reachOf(zone).holds(x, y) ? zone : ZoneLayout.NONE;
  }

  /**
   * Asks for a margin that gives one of a zone's entities its reach at a point, and says whether
   * the widest margin holds that point at all.
   */
  boolean makeRoom(int zone, double x, double y) {
    double outside = reachOf(zone).distanceTo(x, y);
    if (outside > 0) {
      want(zone, outside);
      return layout.reachOf(zone, outside).holds(x, y);
    }
    return true;
  }

  /** The lock is for the threads that look for the windows' rows. */
  private synchronized void want(int zone, double more) {
    wanted.merge(zone, more, Math::max);
  }

  /** Widens the margins as was asked, and says whether there were any. */
  synchronized boolean widen() {
    wanted.forEach((zone, more) -> reaches[zone] = layout.reachOf(zone, more));
    isWidened = !wanted.isEmpty();
    return isWidened;
  }
}
