package dev.orrery.cluster.internal.protocol;

import dev.orrery.runtime.internal.host.Watchdog;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a node says to the clock unasked. */
public sealed interface ToClock extends Message {
  /**
   * A call of the host's. Each clock is sent it again until it is answered.
   *
   * @param tick the last tick that the host knew of when it made the call
   */
  record Request(long number, long tick, Want want) implements ToClock {}

  /** Takes back a request whose caller waits no more. */
  record Withdraw(long request) implements ToClock {}

  /** Asks for a state hash, of one dimension or with null of all, while the world is lent. */
  record HashOf(@Nullable String dimension) implements ToClock {}

  /** What a node has on its hands. */
  record Pulse(List<Watchdog.Sighting> stalls, List<LaneLoad> lanes) implements ToClock {}

  /** Something has gone wrong on a node outside any hook. */
  record Crash(Throwable cause) implements ToClock {}
}
