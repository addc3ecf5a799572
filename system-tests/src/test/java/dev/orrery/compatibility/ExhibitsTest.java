package dev.orrery.compatibility;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.orrery.Model;
import dev.orrery.WorldView;
import dev.orrery.cluster.LocalNodes;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.value.SavedNames;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Opens the saves and journals that earlier versions have written, as a crash left them. No exhibit
 * is ever changed or removed. {@code -Dexhibit=NAME} adds one of this version's; see {@link
 * Exhibit} for the name.
 */
class ExhibitsTest {
  private static final Path EXHIBITS =
      Path.of(System.getProperty("project.root"), "system-tests", "exhibits");
  private static final String HASHES = "hashes.txt";

  /** Enough for every timer and job in an exhibit to have had its turn. */
  private static final int LATER_TICKS = 70;

  @TempDir Path temp;

  static List<Exhibit> exhibits() throws IOException {
    return listOf(EXHIBITS).stream().map(Exhibit::new).toList();
  }

  @BeforeAll
  static void addTheOneThatIsAskedFor(@TempDir Path folder, @TempDir Path afterACrash)
      throws IOException {
    String name = System.getProperty("exhibit");
    if (name == null) {
      return;
    }
    Exhibit exhibit =
        new Exhibit(Files.createDirectory(Files.createDirectories(EXHIBITS).resolve(name)));
    Model model = exhibit.model();
    Settings.Builder settings =
        exhibit.settings(folder).set("orrery.lua.script.instructions", "100000");
    try (LocalNodes nodes =
            exhibit.isOfACluster()
                ? new LocalNodes(own -> Simulation.start(model, own), settings, 2)
                : null;
        Simulation world =
            nodes == null ? Simulation.start(model, settings.build()) : nodes.get(1)) {
      List<String> hashes = new ArrayList<>();
      exhibit.play(
          world,
          () -> {
            world.save().join();
            hashes.add(world.read(WorldView::stateHash));
          });
      if (exhibit.isRestarted()) {
        copy(folder, afterACrash);
        restartTwice(exhibit, afterACrash);
      } else {
        keep(exhibit, folder, world, hashes);
      }
    }
  }

  /** Nobody hears the events that the first of them replays, so they stay in the folder. */
  private static void restartTwice(Exhibit exhibit, Path folder) throws IOException {
    Model model = exhibit.model();
    Settings settings = exhibit.settings(folder).build();
    Simulation.start(model, settings).close();
    try (Simulation world = Simulation.start(model, settings)) {
      Saves saves = Saves.in(folder);
      keep(
          exhibit,
          folder,
          world,
          saves.numbers().stream().map(number -> saves.load(model, number).stateHash()).toList());
    }
  }

  private static void keep(Exhibit exhibit, Path folder, Simulation world, List<String> ofSaves)
      throws IOException {
    copy(folder, exhibit.folder());
    List<String> hashes = new ArrayList<>(ofSaves);
    hashes.add(world.read(WorldView::stateHash));
    world.step(LATER_TICKS);
    hashes.add(world.read(WorldView::stateHash));
    Files.write(exhibit.folder().resolve(HASHES), hashes);
  }

  @ParameterizedTest
  @MethodSource("exhibits")
  void eachSaveOpensAsItWasAndEachJournalLeadsToTheCrash(Exhibit exhibit) throws IOException {
    List<String> hashes = Files.readAllLines(exhibit.folder().resolve(HASHES));
    Model model = exhibit.model();
    try (Saves saves = Saves.in(exhibit.folder())) {
      int count = hashes.size() - 2;
      assertThat(saves.numbers()).hasSize(count);
      for (int index = 0; index < count; index++) {
        long number = saves.numbers().get(index);
        saves.verify(number);
        assertThat(saves.load(model, number).stateHash()).isEqualTo(hashes.get(index));
        if (exhibit.hasJournal()) {
          assertThat(saves.replay(model, number, Long.MAX_VALUE).stateHash())
              .isEqualTo(hashes.get(count));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("exhibits")
  void theWorldGoesOnAsItWouldHaveAndIsSavedAgain(Exhibit exhibit) throws IOException {
    Model model = exhibit.model();
    List<String> hashes = Files.readAllLines(exhibit.folder().resolve(HASHES));
    copy(exhibit.folder(), temp);

    try (Simulation world = Simulation.start(model, exhibit.settings(temp).build())) {
      world.step(LATER_TICKS);
    }

    assertThat(Saves.in(temp).loadNewest(model).orElseThrow().stateHash())
        .isEqualTo(hashes.get(hashes.size() - 1));
  }

  @Test
  void eventsThatWaitedInAnOutboxComeWithTheKeysOfTheJournal() throws IOException {
    Exhibit exhibit = new Exhibit(EXHIBITS.resolve("format-2-till"));
    copy(exhibit.folder(), temp);
    String journals = journalsOf(exhibit);
    Map<Long, String> keys = new ConcurrentHashMap<>();

    try (Simulation world = Simulation.start(exhibit.model(), exhibit.settings(temp).build())) {
      world.consume(Till.OUTBOX, Till.Rung.class, (key, rung) -> keys.put(rung.tick(), key));
      await().until(() -> world.backlog(Till.OUTBOX) == 0);
    }

    assertThat(keys)
        .containsOnlyKeys(
            LongStream.rangeClosed(Till.FIRST_WAITING, Till.LAST_WAITING).boxed().toList());
    assertThat(journals).contains(keys.values());
  }

  @Test
  void everyReadyMadeCommandEveryEntryOfTheJournalAndTheRareStatesAreInSomeExhibit()
      throws IOException {
    StringWriter all = new StringWriter();
    for (Exhibit exhibit : exhibits()) {
      Saves saves = Saves.in(exhibit.folder());
      saves.numbers().forEach(number -> saves.export(number, all));
      all.write(journalsOf(exhibit));
    }

    assertThat(
            Stream.of(BuiltIn.class, JournalEntry.class)
                .flatMap(ExhibitsTest::variantsOf)
                .map(SavedNames::of))
        .filteredOn(name -> !all.toString().contains(name))
        .isEmpty();
    assertThat(all.toString())
        .contains("\"jobsLeftOut\":1", "\"dueTick\":0", "QUARANTINED", "me=@1");
  }

  private static String journalsOf(Exhibit exhibit) throws IOException {
    StringBuilder all = new StringBuilder();
    for (Path file : listOf(exhibit.folder())) {
      if (file.toString().endsWith(".log")) {
        all.append(Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return all.toString();
  }

  private static Stream<Class<?>> variantsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(ExhibitsTest::variantsOf)
        : Stream.of(type);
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
