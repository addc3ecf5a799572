package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.orrery.FailurePolicy;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @TempDir Path folder;

  private Settings fromFile(String name, String text, Charset charset) throws IOException {
    return Settings.builder().file(Files.writeString(folder.resolve(name), text, charset)).build();
  }

  @Test
  void defaultsUseEveryCoreAndStopOnFailure() {
    Settings settings = Settings.load();

    assertThat(settings.threads()).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(settings.onFailure()).isEqualTo(FailurePolicy.STOP);
    assertThat(settings.tickRate()).isZero();
  }

  @Test
  void builderOverridesSystemPropertiesWhichOverrideDefaults() {
    System.setProperty("orrery.threads", "5");
    try {
      assertThat(Settings.load().threads()).isEqualTo(5);
      assertThat(Settings.builder().threads(3).build().toBuilder().seed(Long.MIN_VALUE).build())
          .extracting(Settings::threads, Settings::seed)
          .containsExactly(3, Long.MIN_VALUE);
    } finally {
      System.clearProperty("orrery.threads");
    }
  }

  @Test
  void anotherSeedAndParametersKeepAllElseAndLaterChangesAreStillChecked() {
    Parameter<Integer> side = Parameter.ofInt("side", 1, 1, 9);
    Settings.Builder builder =
        Settings.builder().threads(3).build().toBuilder()
            .seed(7)
            .parameters(Parameters.of(side, 4));

    Settings derived = builder.build();

    assertThat(derived)
        .usingRecursiveComparison()
        .ignoringFields("config")
        .isEqualTo(Settings.builder().config(derived.config()).build());
    assertThat(derived.seed()).isEqualTo(7);
    assertThat(derived.config().getInt("orrery.parameters.side")).isEqualTo(4);
    assertThat(builder.set("orrery.seed", "8").build().seed()).isEqualTo(8);
    assertThatThrownBy(() -> builder.threads(0).seed(9).build()).hasMessageContaining("threads");
  }

  @ParameterizedTest
  @CsvSource({
    "orrery.thread, orrery.threads",
    "orrery.tickRate, orrery.tick-rate",
    "seed, orrery.seed",
    "orery.on-failure, orrery.on-failure"
  })
  void unknownKeyIsRefusedWithTheNearestOne(String typed, String nearest) {
    assertThatThrownBy(() -> Settings.builder().set(typed, "1"))
        .hasMessage("unknown setting \"" + typed + "\"; did you mean " + nearest + "?");
  }

  @ParameterizedTest
  @CsvSource({
    "threads, 0",
    "threads, 2.5",
    "threads, 4097",
    "threads, many",
    "threads, ''",
    "seed, 9223372036854775808",
    "seed, 1e999999999",
    "tick-rate, -1",
    "tick-rate, NaN",
    "tick-rate, '2,5'",
    "max-catch-up-ticks, -1",
    "on-failure, ignore",
    "close-timeout, 30",
    "close-timeout, 0s",
    "jobs.workers, 0",
    "jobs.due-after, 0",
    "jobs.queue-limit, 0",
    "watchdog-after, soon"
  })
  void badValueIsRefusedByName(String key, String value) {
    assertThatThrownBy(Settings.builder().set("orrery." + key, value)::build)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("orrery." + key + " must be")
        .hasMessageEndingWith("not \"" + value + "\"");
  }

  @ParameterizedTest
  @CsvSource({
    "a.conf, UTF-8",
    "mes réglages.conf, UTF-16LE",
    "a.conf, UTF-16BE",
    "a.properties, UTF-8",
    "a.txt, UTF-8"
  })
  void fileWithAByteOrderMarkAndWindowsLineEndsIsRead(String name, String charset)
      throws IOException {
    String text =
        "\uFEFForrery.threads = 3 \r\n"
            + "# café\r\n"
            + "orrery.on-failure = Quarantine\r\n"
            + "orrery.close-timeout = 2 minutes\r\n";
    String portableName =
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name)
            ? name
            : "my settings.conf";

    assertThat(fromFile(portableName, text, Charset.forName(charset)))
        .extracting(Settings::threads, Settings::onFailure, Settings::closeTimeout)
        .containsExactly(3, FailurePolicy.QUARANTINE, Duration.ofMinutes(2));
  }

  @Test
  void propertiesFileMayEndItsLinesInCrAlone() throws IOException {
    Settings settings =
        fromFile("a.properties", "# mine\rorrery.threads = 3\r", Charset.forName("UTF-8"));

    assertThat(settings.threads()).isEqualTo(3);
  }

  @Test
  void mistakeInAFileIsNamedWithItsPlace() {
    Map<String, String> mistakes =
        Map.of(
            "orrery {\n treads = 2\n}", "my.conf: 2); did you mean orrery.threads?",
            "# mine\rorrery.threads = 2\r", "its lines end in CR alone",
            "orrery.threads = [1]", "my.conf: 1) must be",
            "orrery.threads = null", "orrery.threads must be",
            "orrery = 4", "unknown setting \"orrery\"",
            "threads = 2", "has no orrery section",
            "orrery.seed = 1\nOrrery.threads = 2", "did you mean orrery?",
            "orrery.seed = ${nowhere}", "nowhere",
            "orrery {", "my.conf: 1");

    mistakes.forEach(
        (text, message) ->
            assertThatThrownBy(() -> fromFile("my.conf", text, StandardCharsets.UTF_8))
                .as(text)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message));
    assertThatThrownBy(() -> Settings.builder().file(folder.resolve("none.conf")))
        .hasMessageContaining("no settings file");
  }

  @Test
  void fileMayNameSystemPropertiesAndOtherSettings() throws IOException {
    Settings settings =
        fromFile(
            "a.conf",
            "orrery { save.folder = ${user.home}/worlds, seed = ${orrery.save.keep} }",
            StandardCharsets.UTF_8);

    assertThat(settings.config().getString("orrery.save.folder"))
        .isEqualTo(System.getProperty("user.home") + "/worlds");
    assertThat(settings.seed()).isEqualTo(3);
  }

  @Test
  void includedFilesAreFoundBesideTheFileThatNamesThemOrAreRefused() throws IOException {
    Path inner = Files.createDirectory(folder.resolve("more"));
    Files.writeString(inner.resolve("threads.conf"), "orrery.threads = 3, include \"seed\"");
    Path seed = Files.writeString(inner.resolve("seed.conf"), "orrery.seed = 9");
    String text = "include \"more/threads.conf\"\ninclude \"absent\"";

    assertThat(fromFile("a.conf", text, StandardCharsets.UTF_8))
        .extracting(Settings::threads, Settings::seed)
        .containsExactly(3, 9L);
    assertThat(
            fromFile("a.conf", "include \"" + seed.toUri() + "\"", StandardCharsets.UTF_8).seed())
        .isEqualTo(9);
    assertThatThrownBy(() -> fromFile("a.conf", text, StandardCharsets.UTF_16))
        .hasMessageContainingAll("a.conf cannot include", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"a.conf", "a.properties"})
  void bytesThatAreNoTextAreRefusedInAValueAndHarmlessInAComment(String name) throws IOException {
    assertThatThrownBy(
            () -> fromFile(name, "orrery.save.folder = Zürich", StandardCharsets.ISO_8859_1))
        .hasMessageContainingAll(name, "orrery.save.folder", "not UTF-8");
    assertThat(fromFile(name, "# Zürich\norrery.seed = 4", StandardCharsets.ISO_8859_1).seed())
        .isEqualTo(4);
  }

  @Test
  void offIsNoFolderAndOnAndTheTildeAreNoNames() throws IOException {
    for (String off : List.of("off", "false", "\"\"")) {
      assertThat(
              fromFile("a.conf", "orrery.save.folder = " + off, StandardCharsets.UTF_8)
                  .saves()
                  .store())
          .isEmpty();
    }
    for (String mistake : List.of("on", "~/worlds")) {
      assertThatThrownBy(Settings.builder().set("orrery.save.folder", mistake)::build)
          .hasMessageContainingAll("must be off, or a path", mistake);
    }
  }

  @Test
  void listMayBeGivenAsNumberedProperties() throws IOException {
    String text = "orrery.save.keep-older.1 = 2h\norrery.save.keep-older.0 = 5m";

    assertThat(fromFile("a.properties", text, StandardCharsets.UTF_8).saves().keepOlder())
        .containsExactly(Duration.ofMinutes(5), Duration.ofHours(2));
  }

  @Test
  void hostsConfigurationMayHoldAnythingBesideOurSection() {
    Config host =
        ConfigFactory.parseString(
            "game { cores = 3, key = ${SECRET} }, orrery.threads = ${game.cores}");

    assertThat(Settings.builder().config(host).build().threads()).isEqualTo(3);
  }
}
