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
import org.junit.jupiter.api.io.TempDir;

/** Runs the files of {@code samples/scripts}. */
class LuaExamplesTest {
  private static final Path SCRIPTS =
      Path.of(System.getProperty("project.root"), "samples/scripts");
  private static final Path HARBOURS = SCRIPTS.resolve("harbours.lua");

  @TempDir Path folder;

  private static List<String> printed(String name) {
    Result result = run("lua", SCRIPTS.resolve(name));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out().lines().toList();
  }

  private static Config harbours(String options, Object... more) {
    Object[] words = Stream.concat(Stream.of(more), Stream.of(HARBOURS)).toArray();
    return run("lua --json " + options, words).json();
  }

  @Test
  void everyScriptRunsAndFitsThePage() throws IOException {
    try (Stream<Path> files = Files.list(SCRIPTS)) {
      assertThat(files.filter(Files::isRegularFile).toList())
          .isNotEmpty()
          .allSatisfy(
              file -> {
                assertThat(run("lua", file).status()).isZero();
                assertThat(Files.readAllLines(file))
                    .hasSizeLessThanOrEqualTo(100)
                    .allMatch(line -> line.length() <= 100);
              });
    }
  }

  @Test
  void jobsGetsAResultAndAnErrorAfterTheFileHasRun() {
    assertThat(printed("jobs.lua"))
        .startsWith("the jobs have started")
        .containsExactlyInAnyOrder(
            "the jobs have started",
            "9592 primes up to 100000",
            "failed: jobs.lua:3: there are no primes below 2");
  }

  @Test
  void luantiGetsItsClassBackAndHearsNothingOfTheCancelledJob() {
    assertThat(printed("luanti.lua"))
        .containsExactly("cancelled the detour:\ttrue", "12 nodes to (3, 7, 4) in 3 seconds");
  }

  @Test
  void harboursTellsOneStoryAndHasOneHashOnOneAndFourWorkersAndThreads() {
    Result one = run("lua --json --workers 1 --threads 1", HARBOURS);
    Result four = run("lua --json --workers 4 --threads 4", HARBOURS);
    String story = one.out().substring(0, one.out().indexOf('{'));

    assertThat(story).contains("sells for a record", "sold in amber", "\n3. ");
    assertThat(four.out()).startsWith(story);
    assertThat(one.json().getLong("tick")).isEqualTo(60);
    assertThat(one.json().getLong("teleports.arrived")).isPositive();
    assertThat(one.json().getLong("teleports.returned")).isPositive();
    assertThat(one.json().getString("stateHash"))
        .isEqualTo(four.json().getString("stateHash"))
        .isNotEqualTo(harbours("--seed 2").getString("stateHash"));
  }

  @Test
  void harboursGoesOnFromASaveWithJobsInFlight() {
    Config first = harbours("--ticks 23 --save-every 10 --save-dir", folder);
    assertThat(run("saves export", folder).out()).contains("choose_cargo", "Bittern");
    Config second = harbours("--save-dir", folder);

    assertThat(first.getLong("saves.committed")).isGreaterThan(1);
    assertThat(second.getLong("restoredTick")).isEqualTo(23);
    assertThat(second.getString("stateHash")).isEqualTo(harbours("").getString("stateHash"));
  }
}
