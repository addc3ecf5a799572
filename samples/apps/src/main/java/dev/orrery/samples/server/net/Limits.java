package dev.orrery.samples.server.net;

import java.time.Duration;

/**
 * What a {@link LineServer} allows.
 *
 * @param login how long a connection may stay without being {@linkplain Connection#admit admitted}
 * @param stall how long a client may take none of the output that waits for it
 */
public record Limits(int connections, Duration login, Duration stall) {
  public static final Limits DEFAULT =
      new Limits(1000, Duration.ofSeconds(30), Duration.ofSeconds(10));
}
