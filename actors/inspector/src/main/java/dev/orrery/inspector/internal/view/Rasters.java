package dev.orrery.inspector.internal.view;

import dev.orrery.internal.inspect.Inspection.FrozenLayer;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;

/**
 * The last raster of each frozen layer. Its pages go on leaving memory as the world moves on, so a
 * raster that was made again later would show less and less.
 */
public final class Rasters {
  private final Map<FrozenLayer, Made> last = new WeakHashMap<>();

  private record Made(Optional<SpaceFrame> frame, int highest, Raster raster) {}

  /** The lock is for the server's threads. */
  synchronized Raster of(FrozenLayer layer, Optional<SpaceFrame> frame, int highest) {
    Made made = last.get(layer);
    if (made == null || !made.frame.equals(frame) || made.highest != highest) {
      Raster raster =
          frame
              .map(space -> Raster.under(space, layer, highest))
              .orElseGet(() -> Raster.of(layer, highest));
      made = new Made(frame, highest, raster);
      last.put(layer, made);
    }
    return made.raster;
  }
}
