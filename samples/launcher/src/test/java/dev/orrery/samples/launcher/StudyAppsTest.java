package dev.orrery.samples.launcher;

import static dev.orrery.samples.launcher.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StudyAppsTest {
  @RegisterExtension final Launches launches = new Launches();
  @TempDir Path folder;

  @Test
  void runsGiveTheMeansOfSingleSeedsAndARowForEach() throws IOException {
    Path csv = folder.resolve("my runs.csv");
    Config both = run("wolfsheep --seed 5 --runs 2 --json --csv", csv).json();
    double sum =
        Stream.of(5, 6)
            .mapToDouble(
                seed -> run("wolfsheep --json --seed", seed).json().getDouble("results.sheep"))
            .sum();

    assertThat(both.getDouble("results.sheep")).isEqualTo(sum / 2);
    assertThat(both.getLong("tick")).isEqualTo(100);
    assertThat(Files.readAllLines(csv)).hasSize(3).last().asString().startsWith("2,6,100,,25,");
  }

  @Test
  void aRestoredRunGoesOnWithItsSizeAndItsFile() throws IOException {
    Path csv = folder.resolve("happy.csv");
    run("schelling --size large --ticks 2 --csv", csv, "--save-dir", folder.resolve("saves"));
    Config end =
        run("schelling --ticks 4 --json --csv", csv, "--save-dir", folder.resolve("saves")).json();

    assertThat(end.getLong("entities")).isEqualTo(8000);
    assertThat(Files.readAllLines(csv))
        .map(line -> line.split(",", -1)[0])
        .containsExactly("\uFEFFtick", "0", "1", "2", "3", "4");
  }

  @Test
  void aResultHasAllTheDigitsOfItsRow() throws IOException {
    Path tsv = folder.resolve("flock.tsv");
    Config end = run("flocking --ticks 1 --json --csv", tsv).json();

    assertThat(Files.readAllLines(tsv)).endsWith("1\t" + end.getDouble("results.polarisation"));
    assertThat(SweepReport.plain(1e300)).isEqualTo(1e300);
  }

  @Test
  void epidemicComparesItsForks() throws IOException {
    Path csv = folder.resolve("forks.csv");
    Config results =
        run("epidemic --ticks 9 --fork-day 5 --set orrery.parameters.people=100 --json --csv", csv)
            .json()
            .getConfig("results");

    assertThat(results.getLong("\"cases.none\"")).isEqualTo(results.getLong("cases"));
    assertThat(Files.readAllLines(csv))
        .hasSize(1 + 4 * 5)
        .last()
        .asString()
        .startsWith("4,1,9,,VACCINATION,");
  }

  @Test
  void murmurationHasTheBirdsThatAreAskedFor() {
    Config end = run("murmuration --birds 500 --ticks 2 --json").json();

    assertThat(end.getLong("entities")).isEqualTo(500);
    assertThat(end.getDouble("results.crowding")).isBetween(10.0, 15.0);
    run("murmuration --birds 0").assertFailed(2, "birds", "0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flocking --zone-size 25", "wolfsheep --zone-size 6"})
  void zonesGiveOneHashOfTheirOwn(String app) {
    String hash = run(app + " --json --threads 1").json().getString("stateHash");

    assertThat(run(app + " --json --threads 8").json().getString("stateHash")).isEqualTo(hash);
    assertThat(run(app + "0 --json").json().getString("stateHash")).isNotEqualTo(hash);
  }

  @Test
  void mistakesAreNamed() {
    run("wolfsheep --zone-size 2").assertFailed(2, "a size of more than 2");
    run("flocking --zone-size 25 --set orrery.parameters.vision=20").assertFailed(2, "than 40");
    run("flocking --zone-size 25 --set orrery.parameters.vision=far").assertFailed(2, "vision");
    run("flocking --size vast").assertFailed(2, "--size", "vast");
    run("flocking --runs 0").assertFailed(2, "--runs");
    run("flocking --ticks 1 --runs 2 --seed " + Long.MAX_VALUE).assertFailed(2, "largest seed");
    run("flocking --runs 2 --save-dir", folder).assertFailed(2, "--save-dir");
    run("flocking --set orrery.parameters.vison=3").assertFailed(2, "vison", "vision");
    run("flocking --csv", folder).assertFailed(1, "cannot write to");
    for (String app : List.of("flocking", "flocking --runs 2", "epidemic")) {
      run(app + " --ticks 999999999 --csv", folder.resolve("a.xlsx"))
          .assertFailed(2, ".xlsx", ".tsv");
    }
    run("epidemic --fork-day 300").assertFailed(2, "--fork-day");
    run("schelling --set orrery.parameters.agents=1601").assertFailed(1, "is full");
    assertThat(run("flocking --json --set orrery.parameters.birds=0").out())
        .contains("\"polarisation\": null");
  }

  @Test
  void aSignalEndsASweepAndReportsTheRunsSoFar() throws Exception {
    Path csv = folder.resolve("runs.csv");
    Jvm jvm = launches.start(folder, "schelling --runs 1000000 --csv", csv);
    Launches.soon().until(() -> Files.exists(csv) && Files.readAllLines(csv).size() > 2);
    jvm.process().destroy();

    assertThat(jvm.awaitExit()).isZero();
    assertThat(jvm.err())
        .contains("Stopped after " + (Files.readAllLines(csv).size() - 1) + " runs");
    assertThat(jvm.out()).contains("happy 0.99");
  }
}
