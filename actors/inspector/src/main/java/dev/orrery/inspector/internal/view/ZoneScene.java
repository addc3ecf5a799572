package dev.orrery.inspector.internal.view;

import dev.orrery.internal.inspect.Inspection.FrozenZones;
import dev.orrery.internal.probe.Probe.ZoneMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A {@link ZoneMap} for the page.
 *
 * @param node the node that holds the zones, or no text outside a cluster
 * @param millis a little-endian float for each square
 */
@SuppressWarnings("ArrayRecordComponent") // It is only ever written out.
record ZoneScene(
    long tick,
    String node,
    ZoneMap.Counts counts,
    ZoneMap.Area area,
    int step,
    int columns,
    int rows,
    byte[] states,
    byte[] millis,
    List<ZoneMap.Band> bands) {
  static ZoneScene of(FrozenZones zones, String node) {
    ZoneMap map = zones.map();
    ByteBuffer millis =
        ByteBuffer.allocate(map.nanos().length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (long nanos : map.nanos()) {
      millis.putFloat((float) nanos / 1e6f);
    }
    return new ZoneScene(
        zones.tick,
        node,
        map.counts(),
        map.area(),
        map.step(),
        map.columns(),
        map.rows(),
        map.states(),
        millis.array(),
        map.bands());
  }
}
