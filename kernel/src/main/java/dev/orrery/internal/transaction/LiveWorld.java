package dev.orrery.internal.transaction;

import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.tick.OutputRouter;

/** All the parts of a live world, as a command may touch them. */
public record LiveWorld(
    WorldEnvironment world,
    DimensionRegistry registry,
    Dimensions dimensions,
    OutputRouter dispatch) {
  SharedStore shared() {
    return world.shared();
  }
}
