package dev.orrery.samples.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class InspectOptionTest {
  @RegisterExtension final Launches launches = new Launches();
  @TempDir Path folder;

  @Test
  void serverShowsItsActorsAndASecondRunCannotHaveItsPort() throws Exception {
    Jvm server = launches.start(folder, "server --inspect 0 --set orrery.inspector.token=sesame");
    Pattern announced = Pattern.compile("the inspector is at (\\S+)\\R");
    Launches.soon().until(() -> announced.matcher(server.err()).find());
    URI uri =
        URI.create(announced.matcher(server.err()).results().findFirst().orElseThrow().group(1));

    Launches.soon()
        .untilAsserted(
            () -> {
              try (InputStream actors = uri.resolve("api/actors").toURL().openStream()) {
                assertThat(actors)
                    .asString(UTF_8)
                    .contains(
                        "\"role\":\"clock\"", "\"name\":\"overworld\"", "\"role\":\"lua-worker\"");
              }
            });
    Jvm second = launches.start(folder, "portals --inspect " + uri.getPort());

    assertThat(second.awaitExit()).isEqualTo(1);
    assertThat(second.err())
        .contains("cannot listen on port " + uri.getPort())
        .doesNotContain("\tat ");
    assertThat(server.err() + server.out()).doesNotContain("sesame");
  }
}
