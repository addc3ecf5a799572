package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.HookException;
import dev.orrery.IntGrid;
import dev.orrery.IntLayer;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import dev.orrery.Region;
import dev.orrery.Snapshot;
import dev.orrery.persistence.SaveInfo;
import dev.orrery.persistence.Saves;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagingTest {
  private static final GridSpace LAND = Space.unboundedGrid("land");
  private static final Kind MOLE = Kind.of("mole", LAND);
  private static final IntLayer SOIL = Layer.ofInts("soil", Box.PLANE);
  private static final int TURN = 60;
  private static final int STRIDE = 20;

  @TempDir Path folder;

  private static Model.Builder moles(int size, Consumer<DimensionBuilder> more) {
    return Model.builder()
        .kinds(MOLE)
        .dimension(
            "land",
            d ->
                more.accept(
                    d.layers(SOIL)
                        .zones(LAND, size, STRIDE)
                        .keepers(MOLE, 0)
                        .onCreate(PagingTest::create)
                        .onTick(PagingTest::dig)));
  }

  private static Model moles(int size) {
    return moles(size, d -> d.onGenerate(PagingTest::generate)).build();
  }

  private static void create(Dimension dim) {
    List.of(-300, 0, 300).forEach(y -> LAND.moveTo(dim.spawn(MOLE), 0, y));
  }

  private static void generate(Dimension dim, Box zone, long seed) {
    RandomStream random = dim.random("soil");
    int[] cells = new int[(int) (zone.width() * zone.height())];
    Arrays.setAll(cells, i -> 1000 + random.nextInt(1000));
    dim.layer(SOIL).write(Region.of(zone, cells));
  }

  /** They go west and come back, and mark each stop twice. */
  private static void dig(Dimension dim) {
    IntGrid soil = dim.layer(SOIL);
    for (Entity mole : dim.all(MOLE)) {
      LAND.moveBy(mole, dim.tick() <= TURN ? -STRIDE : STRIDE, 0);
      int x = mole.get(LAND.x());
      int y = mole.get(LAND.y());
      soil.set(x, y, Math.min(soil.get(x, y), 0) - 1);
    }
  }

  private static Settings.Builder tight(int threads) {
    return Models.threads(threads).set("orrery.paging.memory", "64KiB");
  }

  private static Snapshot run(Model model, Settings.Builder settings, int lastTick) {
    try (Simulation simulation = Simulation.start(model, settings.build())) {
      simulation.step(lastTick - simulation.tick());
      return simulation.snapshot();
    }
  }

  private static void assertAllMarksAre(Snapshot world, int mark) {
    IntGrid soil = world.dimension("land").layer(SOIL);
    for (int stop = 1; stop < TURN; stop++) {
      assertThat(soil.get(-stop * STRIDE, 300)).isEqualTo(mark);
    }
  }

  @Test
  void neitherMemoryNorThreadsChangeTheWorld() {
    Set<String> hashes = new HashSet<>();
    try (LocalSimulation inMemory = LocalSimulation.start(moles(64))) {
      inMemory.step(2 * TURN);
      hashes.add(inMemory.snapshot().stateHash());
    }
    for (int threads : List.of(1, 2, 8)) {
      Path swap = folder.resolve("swap " + threads);
      Snapshot end =
          run(moles(64), tight(threads).set("orrery.paging.folder", swap.toString()), 2 * TURN);

      // The folder is made for the first page that leaves memory.
      assertThat(swap).isDirectory();
      assertAllMarksAre(end, -2);
      hashes.add(end.stateHash());
    }
    assertThat(hashes).hasSize(1);
  }

  @Test
  void aSnapshotKeepsItsOwnPagesAndCanBeForked() {
    try (Simulation simulation = Simulation.start(moles(64), tight(2).build())) {
      simulation.step(TURN);
      Snapshot half = simulation.snapshot();
      simulation.step(TURN);

      assertAllMarksAre(half, -1);
      try (LocalSimulation fork = LocalSimulation.start(half)) {
        fork.step(TURN);
        assertThat(fork.snapshot().stateHash()).isEqualTo(simulation.snapshot().stateHash());
      }
    }
  }

  @Test
  void savesHoldThePagesOnDiskAndShareThoseThatHaveNotChanged() {
    String unbroken = run(moles(64), Models.threads(1), 2 * TURN).stateHash();
    run(moles(64), tight(2).saveFolder(folder), TURN);

    try (Simulation simulation = Simulation.start(moles(64), tight(2).saveFolder(folder).build())) {
      simulation.step(2);
      SaveInfo save = simulation.save().join();
      assertThat(save.bytesWritten()).isLessThan(save.bytes() / 5);
      simulation.step(TURN - 2);
    }

    try (Saves saves = Saves.in(folder)) {
      saves.numbers().forEach(saves::verify);
      assertThat(saves.loadNewest(moles(64)).orElseThrow().stateHash()).isEqualTo(unbroken);
    }
  }

  @Test
  void aMigrationReachesThePagesOnDisk() {
    run(moles(64), tight(2).saveFolder(folder), TURN);
    Consumer<Dimension> deepen =
        dim -> {
          for (Box patch : dim.layer(SOIL).patches()) {
            int[] cells = dim.layer(SOIL).read(patch).toInts();
            Arrays.setAll(cells, i -> cells[i] < 0 ? -5 : cells[i]);
            dim.layer(SOIL).write(Region.of(patch, cells));
          }
        };
    Model later =
        moles(64, d -> d.onGenerate(PagingTest::generate))
            .version(2, u -> u.migrate((world, old) -> world.visit("land", deepen)))
            .build();

    assertAllMarksAre(run(later, tight(2).saveFolder(folder), 2 * TURN), -6);
  }

  @Test
  void anotherSizeOfZonesGeneratesNothingAgain() {
    run(moles(64), tight(2).saveFolder(folder), TURN);

    assertAllMarksAre(run(moles(100), tight(2).saveFolder(folder), 3 * TURN), -2);
  }

  @Test
  void aWorldThatGetsTheHookKeepsWhatItHas() {
    run(moles(64, d -> {}).build(), tight(2).saveFolder(folder), TURN);

    Snapshot end = run(moles(64), tight(2).saveFolder(folder), 2 * TURN);

    assertAllMarksAre(end, -2);
    assertThat(end.dimension("land").layer(SOIL).get(-500, 380)).isPositive();
  }

  @Test
  void pagesStayInMemoryIfTheFolderCannotBeWritten() throws IOException {
    Path blocked = Files.createFile(folder.resolve("a file")).resolve("swap");

    assertAllMarksAre(
        run(moles(64), tight(2).set("orrery.paging.folder", blocked.toString()), 2 * TURN), -2);
  }

  @Test
  void theLargestZonesPinNoMoreThanThePagesThatExist() {
    Snapshot end = run(moles(1 << 20, d -> {}).build(), tight(1), TURN);

    assertAllMarksAre(end, -1);
  }

  @Test
  void aWorldThatWasAllInMemoryIsPagedOnceItIsForked() {
    Path swap = folder.resolve("swap");
    try (LocalSimulation inMemory = LocalSimulation.start(moles(64))) {
      inMemory.step(TURN);
      Settings settings = tight(1).set("orrery.paging.folder", swap.toString()).build();
      try (Simulation fork = Simulation.start(inMemory.snapshot(), settings)) {
        assertThat(swap).isDirectory();
        assertAllMarksAre(fork.snapshot(), -1);
      }
    }
  }

  @Test
  void theSaveAfterAFailureIsPagedToo() throws IOException {
    Path swap = folder.resolve("swap");
    Path saves = folder.resolve("saves");
    Model failing =
        moles(
                64,
                d ->
                    d.onGenerate(PagingTest::generate)
                        .oncePerTick(dim -> Objects.checkIndex(dim.tick(), TURN + 1)))
            .build();
    Settings settings =
        tight(1).saveFolder(saves).set("orrery.paging.folder", swap.toString()).build();
    try (Simulation simulation = Simulation.start(failing, settings)) {
      simulation.step(TURN);
      // The open file has no name, and only the replay's own file makes the folder again.
      Files.delete(swap);
      assertThatThrownBy(simulation::step).isInstanceOf(HookException.class);
    }

    assertThat(swap).isDirectory();
    try (Saves stored = Saves.in(saves)) {
      assertThat(stored.info(Collections.max(stored.numbers())).tick()).isEqualTo(TURN);
    }
  }

  @Test
  void badSettingsAreNamed() {
    assertThatThrownBy(() -> tight(1).set("orrery.paging.memory", "lots").build())
        .hasMessageContaining("orrery.paging.memory must be a size");
    assertThatThrownBy(() -> tight(1).set("orrery.paging.folder", "off").build())
        .hasMessageContaining("orrery.paging.folder must be auto or a path");
  }
}
