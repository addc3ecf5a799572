package dev.orrery.samples.launcher;

import static dev.orrery.samples.launcher.Result.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.typesafe.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
  private static final String SMALL = "portals --entities 500 --ticks 60 --teleport-chance 0.05 ";

  @TempDir Path folder;

  private static String hash(String options, Object... more) {
    return run(SMALL + "--json " + options, more).json().getString("stateHash");
  }

  @Test
  void withNoArgumentsItListsTheAppsAndEachHasHelp() {
    assertThat(run("").out()).contains("portals", "server", "lua", "saves", "bench");
    assertThat(run("lua --help").out()).contains("FILE", "--workers", "--job-timeout");
    assertThat(run("portals --help").out()).contains("--teleport-chance", "--tick-rate");
    assertThat(run("bench --help").out()).contains("barrier", "--quick");
  }

  @Test
  void jsonIsOneLineWhoseCountsAddUp() {
    Result result = run(SMALL + "--json");
    Config json = result.json();

    assertThat(result.status()).isZero();
    assertThat(result.out()).hasLineCount(1);
    assertThat(json.root().keySet())
        .containsExactlyInAnyOrder(
            "tick",
            "restoredTick",
            "entities",
            "stateHash",
            "wallMillis",
            "tickMicros",
            "teleports",
            "saves",
            "results");
    assertThat(List.of(json.getLong("tick"), json.getLong("entities"))).containsExactly(60L, 500L);
    assertThat(json.getLong("teleports.departed"))
        .isPositive()
        .isEqualTo(json.getLong("teleports.arrived") + json.getLong("teleports.returned"));
    assertThat(json.getLong("tickMicros.max"))
        .isPositive()
        .isGreaterThanOrEqualTo(json.getLong("tickMicros.p50"));
  }

  @Test
  void hashDependsOnTheSeedAndNotOnThreadsOrPace() throws IOException {
    Path file = Files.writeString(folder.resolve("my settings.conf"), "orrery.seed = 2");

    assertThat(
            List.of(
                hash("--threads 8"),
                hash("--tick-rate 2000"),
                hash("--seed 1 --config", file.toString())))
        .containsOnly(hash("--threads 1"));
    assertThat(List.of(hash("--set orrery.seed=2"), hash("--config", file.toString())))
        .containsOnly(hash("--seed 2"))
        .doesNotContain(hash(""));
    assertThat(run(SMALL).out()).contains("500 in 8 dimensions", hash(""));
  }

  @ParameterizedTest
  @CsvSource({
    "portal, portals",
    "portals --tiks 3, --ticks",
    "portals --ticks -1, --ticks",
    "portals --ticks x, --ticks",
    "portals --threads 0, orrery.threads",
    "portals --dimensions 0, --dimensions",
    "portals --entities -1, --entities",
    "portals --teleport-chance NaN, --teleport-chance",
    "portals --set orrery.treads=2, orrery.threads",
    "portals --set nothing, KEY=VALUE",
    "portals --set orrery.inspector.token:secret, orrery.inspector.token...",
    "portals --config none.conf, none.conf",
    "portals --terrain-mb -1, --terrain-mb",
    "portals --terrain-mb 67108864, --terrain-mb must be from 0 to 67108863",
    "portals --save-every 5, --save-dir",
    "portals --save-dir none --save-every 0, --save-every must be 1 or more",
    "portals --save-dir=, --save-dir",
    "server --save-every 5, --save-dir",
    "saves, subcommand",
    "saves list, DIR",
    "saves export none --save x, --save",
    "server --bots -1, --bots",
    "server --tick-rate fast, orrery.tick-rate",
    "bench slice, slices"
  })
  void mistakeIsNamedWithStatusTwoAndNoStackTrace(String words, String named) {
    Result result = run(words);

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(named).doesNotContain("\tat ", "Exception");
  }

  @Test
  void worldTooLargeForTheHeapExitsWithOneAndSaysWhatToDo() throws Exception {
    Jvm jvm =
        Jvm.start(folder, List.of("-Xmx64m"), Launcher.class, "portals", "--entities", "50000000");

    assertThat(jvm.awaitExit()).isEqualTo(1);
    assertThat(jvm.err()).contains("larger heap");
  }

  @Test
  void terrainTooLargeForTheHeapIsRefusedBeforeItIsMade() {
    run("portals --terrain-mb 67108863").assertFailed(1, "--terrain-mb", "larger heap");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "there is no SIGTERM")
  void sigtermClosesCleanlyAndStillReports() throws Exception {
    Jvm jvm =
        Jvm.start(
            folder,
            List.of("-Dsamples.terminal=true"),
            Launcher.class,
            "portals",
            "--entities",
            "500",
            "--ticks",
            "999999999",
            "--json");
    try {
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> jvm.err().matches("(?s).*\rtick [1-9][0-9,]* of 999,999,999.*"));
    } finally {
      jvm.process().destroy();
    }

    Config json = jvm.result().json();
    assertThat(jvm.awaitExit()).isZero();
    assertThat(json.getLong("tick")).isBetween(1L, 999_999_998L);
    assertThat(json.getLong("entities")).isEqualTo(500);
  }

  @Test
  void benchPrintsWhatItCountedAsJson() {
    assertThat(run("bench slice-allocation --json").json().getDouble("bytes.slice-allocation"))
        .isBetween(0.0, 1.0);
  }
}
