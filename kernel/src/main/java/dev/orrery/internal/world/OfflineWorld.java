package dev.orrery.internal.world;

import dev.orrery.FailurePolicy;
import dev.orrery.LocalWorld;
import dev.orrery.Snapshot;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.host.Journal.ReplayPlan;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.scheduler.JobScheduler.InlineWorkerPool;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes one snapshot of another, on the caller's thread, with no simulation and no listener. */
public final class OfflineWorld {
  private OfflineWorld() {}

  /** What code that runs as a command makes of a snapshot. No start or stop hook runs. */
  public static Snapshot edit(Snapshot snapshot, String name, Consumer<LocalWorld> code) {
    WorldState world = WorldState.restore(snapshot, new WorldState.Options(FailurePolicy.STOP));
    world.live.registry().close();
    return withJobs(
        world,
        null,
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
  public static Snapshot replay(Snapshot snapshot, ReplayPlan plan) {
    return replay(snapshot, plan, null, WorldState::snapshot);
  }

  /**
   * What a journal makes of a snapshot, for a simulation that has failed. Its host's states are
   * left alone, and stay in the result as the snapshot has them.
   *
   * @param settings for the model's extensions
   */
  public static Snapshot replayBeside(Snapshot snapshot, ReplayPlan plan, Object settings) {
    WorldSnapshot saved = (WorldSnapshot) snapshot;
    return replay(
        saved.withoutHost(), plan, settings, world -> world.snapshot(saved.state.hostStates()));
  }

  private static Snapshot replay(
      Snapshot snapshot,
      ReplayPlan plan,
      @Nullable Object settings,
      Function<WorldState, Snapshot> freeze) {
    // A tick that stopped its simulation was never written down, so this policy fits any journal.
    WorldState world =
        WorldState.restore(snapshot, new WorldState.Options(FailurePolicy.QUARANTINE));
    world.connect(new HostLink.Wiring(1, 1, Runnable::run, () -> {}, method -> {}, null));
    world.startup.replayFirst(plan);
    return withJobs(
        world,
        settings,
        () -> {
          ShardTask task = world.start();
          while (task != null && world.startup.isReplaying()) {
            task = world.performHere(task);
          }
          return freeze.apply(world);
        });
  }

  /** Hooks may need the model's extensions. No job runs. */
  private static Snapshot withJobs(
      WorldState world, @Nullable Object settings, Supplier<Snapshot> work) {
    world.openJobs(JobScheduler.Wiring.local(new InlineWorkerPool(), settings));
    try {
      return work.get();
    } finally {
      world.jobs().close();
    }
  }
}
