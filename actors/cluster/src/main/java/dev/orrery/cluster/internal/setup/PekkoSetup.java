package dev.orrery.cluster.internal.setup;

import com.typesafe.config.ConfigFactory;
import dev.orrery.runtime.internal.host.OwnSystem;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** Makes the actor system of a node. It takes no {@code pekko.*} setting from the host. */
public final class PekkoSetup {

  /** The dispatcher of the actor that reads all that comes, which must never wait for a thread. */
  public static final String FRAME_DISPATCHER = "orrery-frame-dispatcher";

  private static final String FIXED =
      """
      pekko {
        actor.provider = cluster
        actor.allow-java-serialization = off
        # With an empty list, nobody can have an actor deployed here.
        remote.deployment.enable-allow-list = on
        actor.default-dispatcher.fork-join-executor { parallelism-min = 2, parallelism-max = 2 }
        remote.default-remote-dispatcher.fork-join-executor { parallelism-min = 2, parallelism-max = 4 }
        remote.artery.advanced {
          # All our frames are for one actor, so more lanes would only add a hop.
          inbound-lanes = 1
          outbound-restart-backoff = 250ms
          shutdown-flush-timeout = 500ms
        }
        cluster {
          downing-provider-class = "org.apache.pekko.cluster.sbr.SplitBrainResolverProvider"
          split-brain-resolver.active-strategy = keep-majority
          # A node that is cut off still has its stop hooks to run, and its host to tell.
          run-coordinated-shutdown-when-down = off
          allow-weakly-up-members = off
          jmx.enabled = off
          retry-unsuccessful-join-after = 2s
          periodic-tasks-initial-delay = 100ms
          gossip-interval = 250ms
          leader-actions-interval = 100ms
          unreachable-nodes-reaper-interval = 250ms
          singleton.hand-over-retry-interval = 250ms
          singleton.min-number-of-hand-over-retries = 60
          typed.receptionist.distributed-data { gossip-interval = 250ms, notify-subscribers-interval = 50ms }
          typed.receptionist.distributed-key-count = 1
        }
      }
      """;

  private PekkoSetup() {}

  /** Starts the node's actor system with its port open. It does not join the cluster. */
  public static ActorSystem<Void> start(ClusterSettings settings) {
    requireFree(settings.bind);
    return OwnSystem.start(
        ConfigFactory.parseMap(valuesOf(settings)).withFallback(ConfigFactory.parseString(FIXED)));
  }

  public static Address addressOf(Endpoint endpoint) {
    return new Address("pekko", OwnSystem.NAME, endpoint.host(), endpoint.port());
  }

  static Map<String, Object> valuesOf(ClusterSettings settings) {
    Map<String, Object> values = new HashMap<>();
    values.put("pekko.remote.artery.canonical.hostname", settings.address.host());
    values.put("pekko.remote.artery.canonical.port", settings.address.port());
    if (!settings.bind.equals(settings.address)) {
      values.put("pekko.remote.artery.bind.hostname", settings.bind.host());
      values.put("pekko.remote.artery.bind.port", settings.bind.port());
    }
    // Half to notice the silence, a quarter to be sure of it, and a quarter for a minority to stop.
    long millis = settings.lostAfter.toMillis();
    values.put("pekko.cluster.failure-detector.acceptable-heartbeat-pause", millis / 2 + "ms");
    values.put("pekko.cluster.split-brain-resolver.stable-after", millis / 4 + "ms");
    // Any longer than stable-after, and a minority could decide late. 4 s is Pekko's own least.
    values.put(
        "pekko.cluster.split-brain-resolver.down-all-when-unstable",
        Math.max(millis / 4, 4000) + "ms");
    // Pekko warns of any pause of two intervals.
    values.put(
        "pekko.cluster.failure-detector.heartbeat-interval", Math.max(250, millis / 20) + "ms");
    // A first seed that hears nothing for so long founds a cluster, beside any that is only slow.
    values.put("pekko.cluster.seed-node-timeout", Math.max(2000, millis / 2) + "ms");
    values.put(FRAME_DISPATCHER + ".type", "PinnedDispatcher");
    values.put(FRAME_DISPATCHER + ".executor", "thread-pool-executor");
    values.putAll(settings.tls);
    return values;
  }

  /** Throws if the port is taken. Pekko would too, but only after a page of stack traces. */
  private static void requireFree(Endpoint endpoint) {
    try (ServerSocket socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(endpoint.host(), endpoint.port()));
    } catch (IOException e) {
      throw new IllegalStateException(
          "cannot listen on %s (orrery.cluster.address): %s".formatted(endpoint, e.getMessage()),
          e);
    }
  }
}
