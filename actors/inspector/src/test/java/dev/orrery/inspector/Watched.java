package dev.orrery.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** A simulation with an inspector, and a client for it. */
final class Watched implements AutoCloseable {
  static final String TOKEN = "a-token-for-the-tests";
  static final String[] BEARER = {"Authorization", "Bearer " + TOKEN};
  static final IntField N = Field.ofInt("n");
  static final Kind WALKER = Kind.of("walker", N);

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  final Simulation simulation;
  final Inspector inspector;

  Watched(Model model) {
    this(model, settings());
  }

  Watched(Model model, Settings.Builder settings) {
    simulation = Simulation.start(model, settings.build());
    inspector = Inspector.of(simulation).orElseThrow();
  }

  static Settings.Builder settings() {
    return Settings.builder()
        .threads(2)
        .set("orrery.inspector.port", "0")
        .set("orrery.inspector.token", TOKEN);
  }

  static Model.Builder model() {
    return Model.builder().kinds(WALKER);
  }

  /** One dimension, "a", that does nothing. */
  static Model idle() {
    return model().dimension("a", d -> {}).build();
  }

  static void spawn(Dimension dim, int count) {
    for (int n = 0; n < count; n++) {
      dim.spawn(WALKER).set(N, n);
    }
  }

  /** Takes at least that long. */
  static void work(long millis) {
    for (long end = System.nanoTime() + millis * 1_000_000; System.nanoTime() < end; ) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  static void waitAt(CountDownLatch gate) {
    try {
      gate.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  HttpResponse<String> send(String method, String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(inspector.uri().resolve(path))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .timeout(Duration.ofSeconds(9));
    if (headers.length > 0) {
      request.headers(headers);
    }
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  HttpResponse<String> get(String path, String... headers) {
    return send("GET", path, headers);
  }

  HttpResponse<String> control(String path) {
    return send("POST", path, BEARER);
  }

  /** A large world's first snapshot may take longer than a route waits for it. */
  String body(String path) {
    HttpResponse<String> response =
        await()
            .pollInSameThread()
            .pollDelay(Duration.ZERO)
            .atMost(Duration.ofSeconds(30))
            .until(() -> get(path), answer -> !answer.body().contains("no snapshot yet"));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body().strip();
  }

  /** The body with single quotes for double ones, to be easy to write out. */
  String json(String path) {
    return body(path).replace('"', '\'');
  }

  /** Each series of a scrape, by its name and labels, with single quotes. */
  Map<String, Double> scrape() {
    return json("/metrics")
        .lines()
        .filter(line -> !line.startsWith("#"))
        .collect(
            Collectors.toMap(
                line -> line.substring(0, line.lastIndexOf(' ')),
                line -> Double.parseDouble(line.substring(line.lastIndexOf(' ')))));
  }

  /** A connection on which those bytes have been sent. */
  Socket connect(String request) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(1024);
    socket.connect(new InetSocketAddress(inspector.uri().getHost(), inspector.uri().getPort()));
    socket.setSoTimeout(30_000);
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  /** The status of the answer to a request that no well-behaved client would send. */
  int statusOf(String request) throws IOException {
    try (Socket socket = connect(request)) {
      return Integer.parseInt(
          new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }
  }

  @Override
  public void close() {
    simulation.close();
  }
}
