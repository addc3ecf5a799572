package dev.orrery.inspector.internal.http;

import dev.orrery.internal.base.Names;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpRequest;
import org.apache.hc.core5.http.HttpVersion;
import org.apache.hc.core5.http.MessageHeaders;

/**
 * Decides which requests are allowed. A page from elsewhere, open in the operator's browser, can
 * reach loopback. The check of {@code Host} stops DNS rebinding, and the check of {@code Origin}
 * stops cross-site requests.
 */
public final class AccessControl {
  private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[^:\\[\\]]+)(:\\d{1,5})?");
  private static final Pattern ANY_ADDRESS = Pattern.compile("\\[.*]|\\d+(\\.\\d+){3}");
  private static final Pattern LOOPBACK =
      Pattern.compile("\\[(::1|0:0:0:0:0:0:0:1)]|127(\\.\\d+){3}");

  private final boolean isLoopback;
  private final Set<String> names = new HashSet<>();
  private final Token token;

  public AccessControl(InetSocketAddress address, List<String> hosts, Token token) {
    isLoopback = address.getAddress().isLoopbackAddress();
    this.token = token;
    names.add("localhost");
    names.add(address.getHostString().toLowerCase(Locale.ROOT));
    for (String host : hosts) {
      names.add(
          nameIn(host)
              .filter(name -> !name.contains("*") && !name.contains("/"))
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "orrery.inspector.hosts must hold names such as sim.example.org, not "
                              + Names.quote(host))));
    }
  }

  /** Throws unless the host, the origin and, beyond loopback, the token are right. */
  void check(HttpRequest request) {
    List<String> hosts = valuesOf(request, "Host");
    // HTTP/1.0 needs none, and health checks leave it out. A browser never does.
    boolean needsHost = request.getVersion().greaterEquals(HttpVersion.HTTP_1_1);
    if (hosts.size() > 1 || (hosts.isEmpty() && needsHost)) {
      throw new Rejection(400, "a request needs one Host header");
    }
    for (String host : hosts) {
      if (nameIn(host).filter(this::isAllowedHost).isEmpty()) {
        throw new Rejection(403, "host " + Names.quote(host) + " is not in orrery.inspector.hosts");
      }
    }
    for (String origin : valuesOf(request, "Origin")) {
      if (hosts.stream().noneMatch(host -> isSameOrigin(origin, host))) {
        throw new Rejection(
            403, "a page from " + Names.quote(origin) + " may not use the inspector");
      }
    }
    if (!isLoopback && !token.matches(bearerIn(request)) && !token.matches(passwordIn(request))) {
      throw unauthorized(
          "Basic realm=\"Orrery\"", "as a bearer token, or as the password of any user");
    }
  }

  /** Throws unless there is a bearer token. A password will not do: a browser sends it unasked. */
  void checkControl(MessageHeaders headers) {
    if (!token.exists()) {
      throw new Rejection(
          403,
          "control is off; set orrery.inspector.token, or ORRERY_INSPECTOR_TOKEN, to turn it on");
    }
    if (!token.matches(bearerIn(headers))) {
      throw unauthorized("Bearer", "in the header Authorization: Bearer TOKEN");
    }
  }

  /** Behind a proxy the page may have come over TLS. */
  private static boolean isSameOrigin(String origin, String host) {
    return origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host);
  }

  private boolean isAllowedHost(String name) {
    return names.contains(name) || (isLoopback ? LOOPBACK : ANY_ADDRESS).matcher(name).matches();
  }

  /** The name in a Host header. The port is left out, since a tunnel or a container changes it. */
  private static Optional<String> nameIn(String host) {
    Matcher matcher = HOST.matcher(host.toLowerCase(Locale.ROOT));
    return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
  }

  private static String bearerIn(MessageHeaders headers) {
    return credentials(headers, "Bearer ");
  }

  private static String passwordIn(MessageHeaders headers) {
    try {
      byte[] pair = Base64.getDecoder().decode(credentials(headers, "Basic "));
      String text = new String(pair, StandardCharsets.UTF_8);
      return text.substring(text.indexOf(':') + 1);
    } catch (IllegalArgumentException e) {
      return "";
    }
  }

  private static String credentials(MessageHeaders headers, String scheme) {
    String value = valuesOf(headers, "Authorization").stream().findFirst().orElse("");
    return value.regionMatches(true, 0, scheme, 0, scheme.length())
        ? value.substring(scheme.length()).strip()
        : "";
  }

  private static List<String> valuesOf(MessageHeaders headers, String name) {
    return Arrays.stream(headers.getHeaders(name)).map(Header::getValue).toList();
  }

  private static Rejection unauthorized(String challenge, String how) {
    return new Rejection(
        401,
        "the token is missing or wrong; give it " + how,
        Map.of("WWW-Authenticate", challenge));
  }
}
