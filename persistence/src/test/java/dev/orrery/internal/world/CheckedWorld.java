package dev.orrery.internal.world;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalSimulation;
import dev.orrery.LocalWorld;
import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.checksum.Coverage;
import dev.orrery.internal.checksum.WorldChecksum;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.function.Consumer;

/** A local simulation with its checksum at hand. It is in this package to reach the stage. */
public final class CheckedWorld {
  public final LocalSimulation simulation;
  public final LiveWorld live;
  private final WorldChecksum checksum;

  private CheckedWorld(WorldState world) {
    simulation = LocalDriver.start(world);
    live = world.live;
    checksum = new WorldChecksum(live);
  }

  public static CheckedWorld start(Model model, long seed) {
    return new CheckedWorld(WorldState.create(model, seed, Parameters.NONE, options()));
  }

  public static CheckedWorld start(Snapshot snapshot) {
    return new CheckedWorld(WorldState.restore(snapshot, options()));
  }

  private static WorldState.Options options() {
    return new WorldState.Options(FailurePolicy.QUARANTINE);
  }

  public long checksum(Coverage coverage) {
    return checksum.at(simulation.tick(), coverage);
  }

  public void command(Consumer<LocalWorld> work) {
    simulation.executeLocal(
        world -> {
          work.accept(world);
          return true;
        });
  }

  public String stateHash() {
    return simulation.read(WorldView::stateHash);
  }
}
