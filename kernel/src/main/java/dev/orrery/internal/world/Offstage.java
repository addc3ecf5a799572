package dev.orrery.internal.world;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalWorld;
import dev.orrery.Snapshot;
import dev.orrery.internal.desk.JobOffice;
import dev.orrery.internal.desk.LocalCrew;
import dev.orrery.internal.host.Happening;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.view.WorldSnapshot;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes one snapshot of another, on the caller's thread, with no simulation and no listener. */
public final class Offstage {
  private Offstage() {}

  /** What code that runs as a command makes of a snapshot. No start or stop hook runs. */
  public static Snapshot edit(Snapshot snapshot, String name, Consumer<LocalWorld> code) {
    WorldState world = WorldOrigin.restore(snapshot, new WorldState.Options(FailurePolicy.STOP));
    world.stage.roster().close();
    return withJobs(
        world,
        () -> {
          world
              .commands
              .run(
                  snapshot.tick(),
                  name,
                  inside -> {
                    code.accept(inside);
                    return true;
                  })
              .result();
          return world.snapshot(((WorldSnapshot) snapshot).state.hostStates());
        });
  }

  /** What a journal makes of a snapshot, short of the start hooks that would follow. */
  public static Snapshot replay(Snapshot snapshot, Iterator<Happening> journal) {
    // A tick that stopped its simulation was never written down, so this policy fits any journal.
    WorldState world =
        WorldOrigin.restore(snapshot, new WorldState.Options(FailurePolicy.QUARANTINE));
    world.connect(new HostLink.Wiring(1, 1, Runnable::run, () -> {}, null));
    world.startup.replayFirst(journal);
    return withJobs(
        world,
        () -> {
          for (Round round = world.start();
              round != null && world.startup.isReplaying();
              round = world.advance(round)) {
            world.performHere(round);
          }
          return world.snapshot();
        });
  }

  /** Hooks may need the model's extensions. No job runs. */
  private static Snapshot withJobs(WorldState world, Supplier<Snapshot> work) {
    world.jobs().open(JobOffice.Wiring.local(new LocalCrew()));
    try {
      return work.get();
    } finally {
      world.jobs().close();
    }
  }
}
