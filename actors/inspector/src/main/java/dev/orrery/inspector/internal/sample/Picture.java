package dev.orrery.inspector.internal.sample;

import dev.orrery.DimensionView;
import dev.orrery.Kind;
import dev.orrery.WorldView;
import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.internal.inspect.Inspection;
import java.util.List;

/**
 * The world at one boundary, without its layers.
 *
 * @param version differs between two pictures of one simulation, if the world may
 */
public record Picture(Inspection inspection, long version) {
  public WorldView world() {
    return inspection.view();
  }

  /** The dimension that a request names, which is rejected if there is none. */
  public DimensionView dimension(String name) {
    if (inspection.ordinalOf(name).isEmpty()) {
      throw Rejection.unknown("dimension", name, world().dimensionNames());
    }
    return world().dimension(name);
  }

  /** The kinds that have any entity in a dimension, in the model's order. */
  public List<Kind> kindsIn(DimensionView dimension) {
    return inspection.kinds().stream().filter(kind -> dimension.count(kind) > 0).toList();
  }
}
