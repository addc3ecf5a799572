package dev.orrery.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.atomic.AtomicInteger;

/** Free ports on loopback. */
public final class Ports {
  /**
   * Below those that the system gives to outgoing connections, so that none takes one meanwhile.
   * Two forks of the tests never share a block, since a port is free again until its node has
   * started.
   */
  private static final AtomicInteger NEXT =
      new AtomicInteger(
          20_000
              + (int) (ProcessHandle.current().pid() % 10) * 1000
              + Integer.parseInt(System.getProperty("fork", "0")) % 2 * 500);

  private Ports() {}

  public static String nextAddress() {
    while (true) {
      try (ServerSocket probe =
          new ServerSocket(NEXT.getAndIncrement(), 1, InetAddress.getLoopbackAddress())) {
        return "127.0.0.1:" + probe.getLocalPort();
      } catch (IOException taken) {
        NEXT.compareAndSet(32_000, 20_000);
      }
    }
  }
}
