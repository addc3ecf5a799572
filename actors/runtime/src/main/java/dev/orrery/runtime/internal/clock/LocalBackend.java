package dev.orrery.runtime.internal.clock;

import dev.orrery.internal.probe.Probe.RunningHook;
import dev.orrery.internal.shard.Shard;
import dev.orrery.runtime.internal.job.ActorWorkerPool;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/** One shard in this JVM, whose dimension actors are children of the clock. */
public record LocalBackend(Shard shard, ActorWorkerPool jobs, SimulationMetrics metrics)
    implements ShardBackend {
  public static final Factory FACTORY =
      (shards, jobs, metrics) -> new LocalBackend((Shard) shards, jobs, metrics);

  @Override
  public ShardExecutor executor(ActorContext<?> context, Consumer<ShardExecutor.Reply> clock) {
    return new DimensionActors(context, clock, shard, metrics, 1);
  }

  @Override
  public List<LaneLoad> lanes() {
    return shard.world.jobs().services().stream().map(jobs::loadOf).toList();
  }

  @Override
  public void takeCensus() {
    metrics.takeCensus(shard);
  }

  @Override
  public boolean sharesPages() {
    return true;
  }

  @Override
  public Stream<RunningHook> runningHooks() {
    return shard.runningHooks();
  }

  @Override
  public Stream<String> unreportedFailures() {
    return shard.quarantines();
  }
}
