package dev.orrery.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.cluster.LocalNodes;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.host.Happening;
import dev.orrery.persistence.Saves;
import dev.orrery.persistence.internal.encode.Unfolding;
import dev.orrery.runtime.SaveSettings;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens the saves and journals that earlier versions have written, as a crash left them. No exhibit
 * is ever changed or removed. {@code -Dexhibit=NAME} adds one of this version's, from a cluster if
 * the name ends in that word.
 */
class ExhibitsTest {
  private static final Path EXHIBITS =
      Path.of(System.getProperty("project.root"), "system-tests", "exhibits");
  private static final String HASHES = "hashes.txt";

  /** Enough for every timer and job in an exhibit to have had its turn. */
  private static final int LATER_TICKS = 70;

  @TempDir Path temp;

  static List<Path> exhibits() throws IOException {
    return listOf(EXHIBITS);
  }

  @BeforeAll
  static void addTheOneThatIsAskedFor(@TempDir Path folder) throws IOException {
    String name = System.getProperty("exhibit");
    if (name == null) {
      return;
    }
    Path exhibit = Files.createDirectory(Files.createDirectories(EXHIBITS).resolve(name));
    Model model = modelOf(exhibit);
    Settings.Builder settings = settings(folder).set("orrery.lua.script.instructions", "100000");
    try (LocalNodes nodes =
            isOfACluster(exhibit)
                ? new LocalNodes(own -> Simulation.start(model, own), settings, 2)
                : null;
        Simulation world =
            nodes == null ? Simulation.start(model, settings.build()) : nodes.get(1)) {
      List<String> hashes = new ArrayList<>();
      new Furnish(nodes == null ? 16_400 : 0, true)
          .play(
              world,
              () -> {
                world.save().join();
                hashes.add(world.read(WorldView::stateHash));
              });
      copy(folder, exhibit);
      hashes.add(world.read(WorldView::stateHash));
      world.step(LATER_TICKS);
      hashes.add(world.read(WorldView::stateHash));
      Files.write(exhibit.resolve(HASHES), hashes);
    }
  }

  @ParameterizedTest
  @MethodSource("exhibits")
  void eachSaveOpensAsItWasAndEachJournalLeadsToTheCrash(Path exhibit) throws IOException {
    List<String> hashes = Files.readAllLines(exhibit.resolve(HASHES));
    Model model = modelOf(exhibit);
    try (Saves saves = Saves.in(exhibit)) {
      assertThat(saves.numbers()).hasSize(2);
      for (int index = 0; index < 2; index++) {
        long number = saves.numbers().get(index);
        saves.verify(number);
        assertThat(saves.load(model, number).stateHash()).isEqualTo(hashes.get(index));
        assertThat(saves.replay(model, number, Long.MAX_VALUE).stateHash())
            .isEqualTo(hashes.get(2));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("exhibits")
  void theWorldGoesOnAsItWouldHaveAndIsSavedAgain(Path exhibit) throws IOException {
    Model model = modelOf(exhibit);
    copy(exhibit, temp);

    try (Simulation world = Simulation.start(model, settings(temp).build())) {
      world.step(LATER_TICKS);
    }

    assertThat(Saves.in(temp).loadNewest(model).orElseThrow().stateHash())
        .isEqualTo(Files.readAllLines(exhibit.resolve(HASHES)).get(3));
  }

  @Test
  void everyReadyMadeCommandAndEveryEntryOfTheJournalIsInSomeExhibit() throws IOException {
    StringWriter all = new StringWriter();
    for (Path exhibit : exhibits()) {
      Saves saves = Saves.in(exhibit);
      saves.numbers().forEach(number -> saves.export(number, all));
      for (Path file : listOf(exhibit)) {
        all.write(
            file.toString().endsWith(".log")
                ? Files.readString(file, StandardCharsets.ISO_8859_1)
                : "");
      }
    }

    assertThat(
            Stream.of(BuiltIn.class, Happening.class)
                .flatMap(ExhibitsTest::variantsOf)
                .map(Unfolding::nameOf))
        .filteredOn(name -> !all.toString().contains(name))
        .isEmpty();
  }

  private static Stream<Class<?>> variantsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(ExhibitsTest::variantsOf)
        : Stream.of(type);
  }

  private static Settings.Builder settings(Path folder) {
    return LocalNodes.settings()
        .onFailure(FailurePolicy.QUARANTINE)
        .jobsDueAfter(1)
        .saveFolder(folder)
        .journal(SaveSettings.Journal.ON)
        .keepSaves(2);
  }

  private static boolean isOfACluster(Path exhibit) {
    return exhibit.getFileName().toString().endsWith("cluster");
  }

  private static Model modelOf(Path exhibit) {
    return Museum.model(!isOfACluster(exhibit));
  }

  private static void copy(Path from, Path to) throws IOException {
    for (Path file : listOf(from)) {
      if (file.getFileName().toString().matches("(save|journal)-.*")) {
        Files.copy(file, to.resolve(file.getFileName()));
      }
    }
  }

  private static List<Path> listOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
