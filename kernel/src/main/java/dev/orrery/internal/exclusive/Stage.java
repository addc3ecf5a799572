package dev.orrery.internal.exclusive;

import dev.orrery.internal.dimension.Surroundings;
import dev.orrery.internal.shared.Shared;
import dev.orrery.internal.tick.Dispatch;
import dev.orrery.internal.tick.Roster;

/** All the parts of a live world, as a command may touch them. */
public record Stage(Surroundings world, Roster roster, Dimensions dimensions, Dispatch dispatch) {
  Shared shared() {
    return world.shared();
  }
}
