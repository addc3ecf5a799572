package dev.orrery.samples.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Finds a place on loopback for the first node of a cluster. */
public final class SeedPorts {
  /**
   * Below the ports that the system gives out. Of two nodes, the one with the lower address
   * outlives the other.
   */
  private static final int FIRST_PORT = 20_000;

  private static final int PORTS = 10_000;

  private SeedPorts() {}

  public static String freeAddress() {
    while (true) {
      try (ServerSocket probe =
          new ServerSocket(
              FIRST_PORT + ThreadLocalRandom.current().nextInt(PORTS),
              1,
              InetAddress.getLoopbackAddress())) {
        return "127.0.0.1:" + probe.getLocalPort();
      } catch (BindException taken) {
        // Another will do.
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
