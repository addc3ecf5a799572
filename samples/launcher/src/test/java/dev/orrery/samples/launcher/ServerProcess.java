package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A {@code server} that was started with {@code --listen 0 --inspect 0}. */
record ServerProcess(Jvm jvm) {
  int port() {
    return Integer.parseInt(logged("Listening on loopback, port (\\d+)\\."));
  }

  /** Types a line, and gives the first line of its reply. */
  String obey(String line) throws IOException {
    logged("(The server is running)");
    int before = replies().size();
    jvm.type(line + "\n");
    until(() -> replies().size() > before);
    return replies().get(before);
  }

  /** By name, with any labels. */
  Map<String, Double> metrics() throws IOException {
    URI uri = URI.create(logged("(http://127\\.0\\.0\\.1:\\d+/)") + "metrics");
    try (InputStream in = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> line.startsWith("orrery_"))
          .collect(
              Collectors.toMap(
                  line -> line.substring(0, line.lastIndexOf(' ')),
                  line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1))));
    }
  }

  void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              assertThat(jvm.process().isAlive()).as("the server runs: %s", jvm.err()).isTrue();
              return condition.call();
            });
  }

  private String logged(String regex) {
    Pattern pattern = Pattern.compile(regex);
    String[] found = {""};
    until(
        () -> {
          pattern.matcher(jvm.err()).results().findFirst().ifPresent(m -> found[0] = m.group(1));
          return !found[0].isEmpty();
        });
    return found[0];
  }

  private List<String> replies() throws IOException {
    String out = jvm.out();
    return out.substring(0, out.lastIndexOf('\n') + 1)
        .lines()
        .filter(line -> !line.startsWith("[tick ") && !line.startsWith(" "))
        .toList();
  }
}
