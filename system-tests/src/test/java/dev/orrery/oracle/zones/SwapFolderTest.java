package dev.orrery.oracle.zones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import dev.orrery.disk.Disk;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** A world with generated land is the oracle's, wherever its swap file can or cannot go. */
class SwapFolderTest {
  private static final long SEED = 7;

  private final Guide guide = new Guide(new Itinerary(SEED, EnumSet.noneOf(Use.class)));

  @Test
  void aFolderThatCannotBeWrittenIsLoggedAndIsUsedOnceItCanBe(@TempDir Path temp)
      throws IOException {
    Path obstacle = Files.createFile(temp.resolve("obstacle"));
    Path swap = obstacle.resolve("swap");
    Settings settings =
        Guide.settings(2)
            .set("orrery.paging.memory", "16KiB")
            .set("orrery.paging.folder", swap.toString())
            .build();
    try (Log log = new Log();
        Simulation world = Simulation.start(guide.model, settings)) {
      moveTo(world, guide.itinerary.moves.size() / 2);
      await()
          .untilAsserted(
              () ->
                  assertThat(log.lines)
                      .anyMatch(line -> line.contains(swap + " cannot be written")));
      Files.delete(obstacle);
      moveTo(world, guide.itinerary.moves.size());
      await().until(() -> Files.isDirectory(swap));
    }
  }

  @Test
  void aSaveFolderOnAnotherFileSystemGetsNoSwapFile() {
    Disk disk = new Disk();
    List<String> calls = new CopyOnWriteArrayList<>();
    disk.onEachCall(calls::add);
    Settings settings =
        Guide.settings(2).set("orrery.paging.memory", "8KiB").saveStore(disk.store()).build();
    try (Simulation world = Simulation.start(guide.model, settings)) {
      moveTo(world, guide.itinerary.moves.size());
    }
    assertThat(calls).isNotEmpty().filteredOn(call -> call.endsWith(".swap")).isEmpty();
  }

  private void moveTo(Simulation world, int place) {
    Guide.run(
        "zones.seeds",
        SEED,
        () -> {
          while (guide.place < place) {
            guide.move(world);
            guide.look(world, true);
          }
        });
  }

  private static final class Log extends AppenderBase<ILoggingEvent> implements AutoCloseable {
    final List<String> lines = new CopyOnWriteArrayList<>();
    private final Logger logger = (Logger) LoggerFactory.getLogger("dev.orrery");

    Log() {
      start();
      logger.addAppender(this);
    }

    @Override
    protected void append(ILoggingEvent event) {
      lines.add(event.getFormattedMessage());
    }

    @Override
    public void close() {
      logger.detachAppender(this);
    }
  }
}
