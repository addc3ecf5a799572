package dev.orrery.paging;

import static dev.orrery.paging.Pasture.AGE;
import static dev.orrery.paging.Pasture.ASLEEP;
import static dev.orrery.paging.Pasture.BLOCK;
import static dev.orrery.paging.Pasture.LAND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.SimulationException;
import dev.orrery.ValueField;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What it costs to use sleepers, and what happens when they cannot go to disk or come back. */
class SleepersInUseTest {
  private static final ValueField<Tag> TAG = Field.ofValue("tag", Tag.class);
  private static final Kind SHEEP = Kind.of("sheep", LAND, AGE, TAG);
  private static final int FLOCK = 4 * BLOCK + 100;
  private static final AtomicLong TAG_USES = new AtomicLong();

  @TempDir Path folder;

  /** It counts each time that it is measured, written to disk or read back. */
  record Tag(String text) {
    Tag {
      TAG_USES.incrementAndGet();
    }

    @Override
    public String text() {
      TAG_USES.incrementAndGet();
      return text;
    }
  }

  record Growth() {}

  record Cents(int amount) {
    Cents {
      amount *= 100;
    }
  }

  private static Model flock(Consumer<Dimension> onceAsleep) {
    return Pasture.of(
            SHEEP,
            FLOCK,
            (sheep, number) -> sheep.set(TAG, new Tag("no. " + number)),
            dim -> {
              if (dim.tick() == ASLEEP) {
                onceAsleep.accept(dim);
              }
            })
        .onEntityTimer(Growth.class, (dim, sheep, due) -> sheep.add(AGE, 1))
        .build();
  }

  /** The folder is made for the first page that leaves memory. */
  private Path swap() {
    return folder.resolve("swap");
  }

  private Settings memory(String size) {
    return Settings.builder()
        .set("orrery.paging.memory", size)
        .set("orrery.paging.folder", swap().toString())
        .build();
  }

  /** Holds a run to the result that memory gives, and returns the uses of tags once they sleep. */
  private long run(Model model, String memory) {
    try (LocalSimulation plain = LocalSimulation.start(model);
        Simulation paged = Simulation.start(model, memory(memory))) {
      plain.step(ASLEEP + 2);
      fallAsleep(paged);
      long before = TAG_USES.get();
      paged.step(3);
      long uses = TAG_USES.get() - before;
      assertThat(paged.snapshot().stateHash()).isEqualTo(plain.snapshot().stateHash());
      return uses;
    }
  }

  /** Until a block has been collected, it is used again and not read back. */
  private static void fallAsleep(Simulation simulation) {
    simulation.step(ASLEEP - 1);
    System.gc();
  }

  @Test
  void aKindThatNoZoneUsesLeavesMemoryToo() {
    run(flock(dim -> {}), "32KiB");

    assertThat(swap()).isDirectory();
  }

  @Test
  void removalsInAnyOrderReadEachBlockOnlyAFewTimes() {
    Model model =
        flock(
            dim ->
                dim.shuffled(SHEEP, dim.random("cull")).stream()
                    .limit(300)
                    .forEach(Entity::remove));

    assertThat(run(model, "32KiB")).isBetween(1L, 8L * FLOCK);
  }

  @Test
  void aParallelLoopReadsNoValuesThatItDoesNotUse() {
    Model model =
        flock(dim -> dim.inParallel(SHEEP, (part, some) -> some.forEach(it -> it.add(AGE, 1))));

    assertThat(run(model, "32KiB")).isZero();
  }

  @Test
  void timersOfSleepersThatFitInMemoryNeedNoDisk() {
    Model model =
        flock(
            dim ->
                dim.shuffled(SHEEP, dim.random("grow")).stream()
                    .limit(2000)
                    .forEach(sheep -> sheep.setTimer(2, new Growth())));

    run(model, "20MiB");

    assertThat(swap()).doesNotExist();
  }

  @Test
  void aValueThatManyShareCountsOnce() {
    Tag breed = new Tag("x".repeat(10_000));

    run(
        Pasture.of(SHEEP, FLOCK, (sheep, number) -> sheep.set(TAG, breed), dim -> {}).build(),
        "21MiB");

    assertThat(swap()).doesNotExist();
  }

  @Test
  void shortTextsCountForTheMemoryThatTheyTake() {
    // A sheep's cells take 44 bytes, and its tag 72 with the String and that one's array.
    run(flock(dim -> {}), String.valueOf(4 * BLOCK * 100));

    assertThat(swap()).isDirectory();
  }

  @Test
  void sleepersStayInMemoryIfTheDiskTakesNothing() throws IOException {
    Files.createFile(swap());

    run(flock(dim -> dim.all(SHEEP).forEach(it -> it.set(TAG, new Tag("new")))), "33KiB");
  }

  @Test
  void aValueThatCannotBeMadeAgainStopsTheSimulationAndNoHookCanGoOn() {
    ValueField<Cents> price = Field.ofValue("price", Cents.class);
    Kind cow = Kind.of("cow", LAND, AGE, price);
    Consumer<Dimension> appraise =
        dim -> {
          try {
            dim.all(cow).forEach(each -> each.add(AGE, each.get(price).amount()));
          } catch (RuntimeException e) {
            dim.spawn(cow);
          }
        };
    Model model =
        Pasture.of(cow, FLOCK, (each, number) -> each.set(price, new Cents(1)), appraise).build();

    assertThatThrownBy(
            () -> {
              try (Simulation simulation = Simulation.start(model, memory("32KiB"))) {
                fallAsleep(simulation);
                simulation.step(1);
              }
            })
        .isInstanceOf(SimulationException.class)
        .hasStackTraceContaining("cannot be read back")
        .hasStackTraceContaining("Cents.amount");
  }
}
