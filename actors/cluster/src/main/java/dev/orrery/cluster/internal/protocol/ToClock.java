package dev.orrery.cluster.internal.protocol;

import dev.orrery.runtime.internal.host.Watchdog;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node says to the clock unasked. */
public sealed interface ToClock<R> extends Message<R> {
  /**
   * A call of the host's. Each clock is sent it again until it is answered.
   *
   * @param tick the last tick that the host knew of when it made the call
   */
  record Request(long number, long tick, RemoteCall call) implements ToClock<Void> {}

  /** Takes back a request whose caller waits no more. */
  record Withdraw(long request) implements ToClock<Void> {}

  /** Asks for a state hash, of one dimension or with null of all, while the world is lent. */
  record HashOf(@Nullable String dimension) implements ToClock<String> {}

  /** The stalls and the load of a node. */
  record Heartbeat(List<Watchdog.Sighting> stalls, List<LaneLoad> lanes) implements ToClock<Void> {}

  /** Something has gone wrong on a node outside any hook. */
  record Crash(Throwable cause) implements ToClock<Void> {}
}
