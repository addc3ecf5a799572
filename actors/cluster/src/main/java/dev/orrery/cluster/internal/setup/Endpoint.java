package dev.orrery.cluster.internal.setup;

import dev.orrery.internal.base.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host and a port. The host is as Pekko wants it, with an IPv6 address in brackets. */
public record Endpoint(String host, int port) {
  private static final Pattern FORM =
      Pattern.compile("([A-Za-z0-9.-]+|\\[[0-9A-Fa-f:.]+]):(\\d{1,5})");
  private static final int MAX_PORT = 65_535;

  static Endpoint parse(String key, String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches() || Integer.parseInt(form.group(2)) > MAX_PORT) {
      throw new IllegalArgumentException(
          "%s takes a host and a port, such as \"10.0.0.1:25520\", not %s"
              .formatted(key, Names.quote(text)));
    }
    return new Endpoint(form.group(1), Integer.parseInt(form.group(2)));
  }

  /** Whether the host is a loopback address, judged by its text with no DNS look-up. */
  boolean isLoopback() {
    return host.equalsIgnoreCase("localhost")
        || host.equals("[::1]")
        || host.matches("127(\\.\\d{1,3}){3}");
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
