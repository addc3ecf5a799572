package dev.orrery.inspector.internal.http;

import dev.orrery.internal.base.Names;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.hc.core5.http.HttpRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens on one port, checks each request, and hands it to its route. */
public final class WebServer {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int BACKLOG = 128;

  private final URI uri;
  private final AccessControl access;
  private final Map<String, Route> routes = new LinkedHashMap<>();
  private final Connections connections;

  private record Problem(String error) {}

  public WebServer(InetSocketAddress address, AccessControl access, List<Route> routes) {
    this.access = access;
    routes.forEach(route -> this.routes.put(route.path(), route));
    ServerSocket listener;
    try {
      listener = new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
    } catch (IOException e) {
      throw new IllegalStateException(
          "the inspector cannot listen on port %s of %s (%s); choose another, or 0 for any free port"
              .formatted(address.getPort(), address.getHostString(), e.getMessage()),
          e);
    }
    uri = uriOf(address.getAddress(), listener.getLocalPort());
    connections = new Connections(listener, this::serve);
  }

  private static URI uriOf(InetAddress address, int port) {
    String host = address.isAnyLocalAddress() ? "localhost" : address.getHostAddress();
    return URI.create(
        "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port + "/");
  }

  public URI uri() {
    return uri;
  }

  public void close() {
    connections.close();
  }

  private void serve(Connections.Connection connection) throws IOException {
    reply(connection);
    connection.setBufferedBytes(0);
    HttpCodec.drain(connection.socket);
  }

  private void reply(Connections.Connection connection) throws IOException {
    Map<String, String> headers = Map.of();
    boolean withBody = true;
    HttpReply reply;
    try {
      HttpRequest request = HttpCodec.read(connection.socket);
      withBody = !request.getMethod().equals("HEAD");
      reply = answer(request);
    } catch (Rejection rejection) {
      headers = rejection.headers;
      reply = HttpReply.json(rejection.status, new Problem(String.valueOf(rejection.getMessage())));
    } catch (RuntimeException e) {
      LOG.warn("the inspector could not answer a request", e);
      reply = HttpReply.json(500, new Problem("the inspector has failed; see the log"));
    }
    connection.setBufferedBytes(reply.body().length);
    HttpCodec.write(connection.socket, reply, headers, withBody);
  }

  private HttpReply answer(HttpRequest request) {
    access.check(request);
    String[] target = request.getRequestUri().split("\\?", 2);
    Route route = routes.get(target[0]);
    if (route == null) {
      throw new Rejection(
          404,
          "there is no route %s; there are %s"
              .formatted(
                  Names.quote(target[0]),
                  routes.keySet().stream()
                      .filter(path -> !path.startsWith("/view/"))
                      .sorted()
                      .collect(Collectors.joining(" "))));
    }
    String method = request.getMethod();
    if (!route.method().equals(method.equals("HEAD") ? "GET" : method)) {
      throw new Rejection(
          405, route.path() + " takes a " + route.method(), Map.of("Allow", route.method()));
    }
    if (method.equals("POST")) {
      access.checkControl(request);
    }
    // Scrapers, probes and links add parameters of their own.
    boolean isStrict = route.path().startsWith("/api/") || !route.parameters().isEmpty();
    String query = isStrict && target.length == 2 ? target[1] : "";
    return route.handler().apply(new Request(query, route.parameters()));
  }
}
