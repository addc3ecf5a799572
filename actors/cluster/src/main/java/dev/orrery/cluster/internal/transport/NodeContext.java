package dev.orrery.cluster.internal.transport;

import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.thread.Threads;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/**
 * What all parts of one node share.
 *
 * @param snapshot what the run starts from, unless that is the model or a save
 * @param runtime runs this node's shard, and has its timer
 * @param blocking for the steps that wait, such as starting a world or closing it
 */
public record NodeContext(
    String name,
    ModelDef model,
    @Nullable Snapshot snapshot,
    ClusterSettings settings,
    NodeFingerprint fingerprint,
    ActorSystem<?> system,
    Threads threads,
    ActorRuntime runtime,
    ExecutorService blocking,
    ClusterNetwork network,
    Transport transport) {
  /** Runs some work after a delay. Pekko's own timers would be outside the simulator's control. */
  public Future<?> after(Duration delay, Runnable work) {
    return runtime.timer().schedule(work, delay.toNanos(), TimeUnit.NANOSECONDS);
  }
}
