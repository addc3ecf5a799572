package dev.orrery.internal.zone;

import dev.orrery.internal.entity.Reach;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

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
  private final Reach[] reaches;

  /** How much wider each margin must be, by zone. */
  private final Map<Integer, Double> wanted = new HashMap<>();

  Colour(ZoneLayout layout, int number) {
    this.layout = layout;
    this.number = number;
    zones = IntStream.range(0, layout.count()).filter(z -> layout.colourOf(z) == number).toArray();
    reaches = new Reach[layout.count()];
    for (int zone : zones) {
      reaches[zone] = layout.reachOf(zone, 0);
    }
  }

  Reach reachOf(int zone) {
    return reaches[zone];
  }

  /** The zone of this colour that has a point in reach, or none. */
  int zoneThatReaches(double x, double y) {
    int zone = layout.nearestZone(x, y, number);
    return zone != ZoneLayout.NONE && reaches[zone].holds(x, y) ? zone : ZoneLayout.NONE;
  }

  /**
   * Asks for a margin that gives one of a zone's entities its reach at a point, and says whether
   * the widest margin holds that point at all.
   */
  boolean makeRoom(int zone, double x, double y) {
    double outside = reaches[zone].distanceTo(x, y);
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
