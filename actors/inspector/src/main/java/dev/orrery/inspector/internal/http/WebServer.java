package dev.orrery.inspector.internal.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.orrery.internal.base.Names;
import dev.orrery.runtime.internal.watch.Daemons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens on one port, checks each request, and hands it to its route. */
public final class WebServer {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final int BACKLOG = 128;
  private static final int MAX_TARGET_CHARS = 8 << 10;

  /** Other servers on localhost share their cookies with us. */
  private static final int MAX_HEADER_CHARS = 64 << 10;

  private static final int MAX_BODY_BYTES = 1 << 10;
  private static final Map<String, String> ALWAYS =
      Map.of(
          "Cache-Control", "no-store",
          "Content-Security-Policy",
              "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
          "Cross-Origin-Resource-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff");

  private final HttpServer server;
  private final URI uri;
  private final Gate gate;
  private final Map<String, Route> routes = new LinkedHashMap<>();
  private final Exchanges exchanges = new Exchanges();

  private record Problem(String error) {}

  private WebServer(HttpServer server, URI uri, Gate gate, List<Route> routes) {
    this.server = server;
    this.uri = uri;
    this.gate = gate;
    routes.forEach(route -> this.routes.put(route.path(), route));
  }

  public static WebServer start(InetSocketAddress address, Gate gate, List<Route> routes) {
    HttpServer server;
    try {
      server = HttpServer.create(address, BACKLOG);
    } catch (IOException e) {
      throw new IllegalStateException(
          "the inspector cannot listen on port %s of %s (%s); choose another, or 0 for any free port"
              .formatted(address.getPort(), address.getHostString(), e.getMessage()),
          e);
    }
    WebServer web =
        new WebServer(
            server, uriOf(address.getAddress(), server.getAddress().getPort()), gate, routes);
    server.setExecutor(web.exchanges);
    server.createContext("/", web::handle);
    // Its dispatcher is a daemon only if the thread that starts it is.
    CompletableFuture.runAsync(
            server::start, work -> Daemons.named("orrery-inspector").newThread(work).start())
        .join();
    return web;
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
    // An interrupt would end the wait for the dispatcher, which is what lets go of the port.
    boolean interrupted = Thread.interrupted();
    server.stop(0);
    exchanges.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void handle(HttpExchange exchange) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    Reply reply;
    try {
      reply = answer(exchange);
    } catch (Rejection rejection) {
      rejection.headers.forEach(headers::set);
      reply = Reply.json(rejection.status, new Problem(String.valueOf(rejection.getMessage())));
    } catch (RuntimeException e) {
      LOG.warn("the inspector could not answer at {}", exchange.getRequestURI().getRawPath(), e);
      reply = Reply.json(500, new Problem("the inspector has failed; see the log"));
    }
    ALWAYS.forEach(headers::set);
    headers.set("Content-Type", reply.type);
    boolean hasBody = !exchange.getRequestMethod().equals("HEAD") && reply.body.length > 0;
    exchange.sendResponseHeaders(reply.status, hasBody ? reply.body.length : -1);
    // If this throws, the server closes the connection, and forgets it.
    if (hasBody) {
      exchange.getResponseBody().write(reply.body);
      exchange.getResponseBody().close();
    }
    exchange.close();
  }

  private Reply answer(HttpExchange exchange) throws IOException {
    checkSize(exchange);
    gate.admit(exchange.getRequestHeaders());
    URI target = exchange.getRequestURI();
    Route route = routes.get(target.getRawPath());
    if (route == null) {
      throw new Rejection(
          404,
          "there is no route %s; there are %s"
              .formatted(
                  Names.quote(String.valueOf(target.getRawPath())),
                  routes.keySet().stream()
                      .filter(path -> !path.startsWith("/view/"))
                      .sorted()
                      .collect(Collectors.joining(" "))));
    }
    String method = exchange.getRequestMethod();
    if (!route.method().equals(method.equals("HEAD") ? "GET" : method)) {
      throw new Rejection(
          405, route.path() + " takes a " + route.method(), Map.of("Allow", route.method()));
    }
    if (method.equals("POST")) {
      gate.admitControl(exchange.getRequestHeaders());
    }
    // Scrapers, probes and links add parameters of their own.
    boolean isStrict = route.path().startsWith("/api/") || !route.parameters().isEmpty();
    return route
        .handler()
        .apply(new Request(isStrict ? target.getRawQuery() : null, route.parameters()));
  }

  private static void checkSize(HttpExchange exchange) throws IOException {
    if (exchange.getRequestURI().toString().length() > MAX_TARGET_CHARS) {
      throw tooLarge(414, "an address", MAX_TARGET_CHARS);
    }
    Collection<List<String>> headers = exchange.getRequestHeaders().values();
    if (headers.stream().flatMap(List::stream).mapToLong(String::length).sum() > MAX_HEADER_CHARS) {
      throw tooLarge(431, "the headers", MAX_HEADER_CHARS);
    }
    // The server has already turned away a length that is no number.
    String length = exchange.getRequestHeaders().getFirst("Content-Length");
    if ((length != null && Long.parseLong(length) > MAX_BODY_BYTES)
        || exchange.getRequestBody().readNBytes(MAX_BODY_BYTES + 1).length > MAX_BODY_BYTES) {
      throw tooLarge(413, "a body, which no route reads,", MAX_BODY_BYTES);
    }
  }

  private static Rejection tooLarge(int status, String what, int bytes) {
    return new Rejection(
        status,
        what + " may have at most " + (bytes >> 10) + " KiB",
        Map.of("Connection", "close"));
  }
}
