package dev.orrery.paging;

import static dev.orrery.paging.Villages.AGE;
import static dev.orrery.paging.Villages.VILLAGER;
import static dev.orrery.paging.Villages.WEALTH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.Changes;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.Stepper;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The model has no layer, so all that goes to the swap file is entities. */
class SleepingEntitiesTest {
  private static final int TURN = 240;
  private static final int END = 2 * TURN;
  private static final Villages VILLAGES = new Villages(TURN, 4);

  private static Snapshot half;
  private static Snapshot end;

  @TempDir Path folder;

  @BeforeAll
  static void runInMemory() {
    try (LocalSimulation simulation = LocalSimulation.start(VILLAGES.model())) {
      runTo(simulation, TURN);
      half = simulation.snapshot();
      runTo(simulation, END);
      end = simulation.snapshot();
    }
    assertThat(half.count(VILLAGER)).isGreaterThan(4 * 16_382);
  }

  private static void runTo(Stepper simulation, int tick) {
    while (simulation.tick() < tick) {
      simulation.step(20);
      if (simulation.tick() % 80 == 0) {
        assertThatThrownBy(() -> simulation.execute(new Villages.Tax(true)))
            .hasMessageContaining("revolt");
        simulation.execute(new Villages.Tax(false));
      }
    }
  }

  private Settings.Builder tight(int threads) {
    return Settings.builder()
        .threads(threads)
        .set("orrery.paging.memory", "256KiB")
        .set("orrery.paging.folder", folder.resolve("swap").toString());
  }

  @Test
  void theWorldAndItsSnapshotsAreThoseThatMemoryGives() {
    try (Simulation simulation = Simulation.start(VILLAGES.model(), tight(2).build())) {
      runTo(simulation, TURN);
      Snapshot pagedHalf = simulation.snapshot();
      runTo(simulation, END);
      Snapshot pagedEnd = simulation.snapshot();

      // The folder is made for the first page that leaves memory.
      assertThat(folder.resolve("swap")).isDirectory();
      assertThat(pagedEnd.stateHash()).isEqualTo(end.stateHash());
      assertThat(pagedHalf.stateHash()).isEqualTo(half.stateHash());
      assertThat(changesIn(pagedEnd.changesSince(pagedHalf)))
          .isEqualTo(changesIn(end.changesSince(half)));
      try (LocalSimulation fork = LocalSimulation.start(pagedHalf)) {
        runTo(fork, END);
        assertThat(fork.snapshot().stateHash()).isEqualTo(end.stateHash());
      }
    }
  }

  @Test
  void aViewOfSleepersWaitsForThemWithoutHoldingTheWorld() throws InterruptedException {
    Box home = Box.at(0, 0, 20, 20);
    try (Simulation simulation = Simulation.start(VILLAGES.model(), tight(2).build())) {
      simulation.step(TURN - 30);
      // Otherwise the block may still be there from its last use.
      System.gc();
      View view =
          simulation.openView(ViewSpec.of("land", Villages.LAND, home).fields(Villages.NAME));

      assertThat(view.poll()).isEmpty();
      assertThat(
              view.poll(Duration.ofSeconds(30)).orElseThrow().entered().stream()
                  .map(it -> it.id() + " " + it.get(Villages.NAME)))
          .containsExactlyInAnyOrderElementsOf(
              simulation.snapshot().dimension("land").all(VILLAGER).stream()
                  .filter(it -> home.contains(it.get(Villages.LAND.x()), it.get(Villages.LAND.y())))
                  .map(it -> it.id() + " " + it.get(Villages.NAME))
                  .toList())
          .isNotEmpty();
    }
  }

  private static List<String> changesIn(Changes changes) {
    return changes.entities("land").stream().map(each -> each.id() + " " + each.fields()).toList();
  }

  @Test
  void theJournalsChecksumsHoldWithAnyAmountOfMemory() throws IOException {
    Path saves = folder.resolve("saves");
    Path crashed = folder.resolve("crashed");
    try (Simulation simulation =
        Simulation.start(VILLAGES.model(), tight(2).saveFolder(saves).build())) {
      runTo(simulation, END);
      try (Stream<Path> files = Files.walk(saves)) {
        for (Path file : files.filter(each -> !each.toString().contains("lock")).toList()) {
          Files.copy(file, crashed.resolve(saves.relativize(file)));
        }
      }
    }

    Settings roomy =
        Settings.builder().set("orrery.paging.memory", "8GiB").saveFolder(crashed).build();
    try (Simulation replayed = Simulation.start(VILLAGES.model(), roomy)) {
      assertThat(replayed.snapshot().stateHash()).isEqualTo(end.stateHash());
    }
  }

  @Test
  void aSaveWritesOnlyWhatHasChangedAndLoadsIntoLittleMemory() {
    Path saves = folder.resolve("saves");
    try (Simulation first =
        Simulation.start(VILLAGES.model(), tight(1).saveFolder(saves).build())) {
      runTo(first, TURN);
    }
    try (Simulation second =
        Simulation.start(VILLAGES.model(), tight(8).saveFolder(saves).build())) {
      second.step(2);
      SaveInfo save = second.save().join();
      assertThat(save.bytesWritten()).isLessThan(save.bytes() / 2);
      second.step(18);
      runTo(second, END);
      assertThat(second.snapshot().stateHash()).isEqualTo(end.stateHash());
    }
  }

  @Test
  void aMigrationReachesThoseOnDisk() {
    Path saves = folder.resolve("saves");
    try (Simulation first =
        Simulation.start(VILLAGES.model(), tight(2).saveFolder(saves).build())) {
      runTo(first, TURN);
    }
    IntField rank = Field.ofInt("rank", 7);
    Kind ranked =
        Kind.of(
            "villager",
            Villages.LAND,
            AGE,
            WEALTH,
            Villages.NAME,
            Villages.FRIEND,
            Villages.DIARY,
            Villages.KIN,
            Villages.GOODS,
            rank);
    Model later =
        VILLAGES
            .builder(ranked)
            .version(
                2,
                u ->
                    u.migrate(
                        (world, old) ->
                            world.visit(
                                "land",
                                dim -> dim.all(ranked).forEach(it -> it.add(rank, it.get(AGE))))))
            .build();

    try (Simulation second = Simulation.start(later, tight(2).saveFolder(saves).build())) {
      assertThat(second.snapshot().dimension("land").all(ranked).stream().map(it -> it.get(rank)))
          .isEqualTo(
              half.dimension("land").all(VILLAGER).stream().map(it -> it.get(AGE) + 7).toList());
    }
  }

  @Test
  void entitiesOfTwiceTheHeapRunSaveAndLoadWithDefaultSettings() throws Exception {
    String saved = runInSmallHeap("1600").get(0);
    List<String> loaded = runInSmallHeap("0", "40");

    // A villager with its name takes over 310 bytes.
    assertThat(310L * Integer.parseInt(saved.split(" ", -1)[1])).isGreaterThan(2 * (70L << 20));
    assertThat(loaded).hasSize(2).startsWith(saved);
  }

  private List<String> runInSmallHeap(String... stretches) throws Exception {
    Path out = folder.resolve("out");
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx70m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Villages.class.getName(),
                folder.resolve("saves").toString()));
    words.addAll(List.of(stretches));
    Process jvm =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(out.toFile()).start();
    try {
      int status = jvm.waitFor();
      assertThat(status).as(Files.readString(out)).isZero();
      return Files.readAllLines(out).stream().filter(line -> line.startsWith("villagers")).toList();
    } finally {
      jvm.destroyForcibly();
    }
  }
}
