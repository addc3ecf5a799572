package dev.orrery.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.IntLayer;
import dev.orrery.Layer;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Region;
import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaSource;
import dev.orrery.lua.LuaValue;
import dev.orrery.persistence.Saves;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Sweep;
import dev.orrery.space.Space;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** What is at a limit of the manual works, and the least that is past it gets an error. */
class LimitsTest {
  private static final IntLayer BLOCKS = Layer.ofBytes("blocks", Box.SPACE);
  private static final Model EMPTY = Model.builder().dimension("a", d -> d.layers(BLOCKS)).build();

  @TempDir Path folder;

  private static void assertLimit(int limit, String error, ThrowingConsumer<Integer> ofSize) {
    ofSize.accept(limit);
    assertThatThrownBy(() -> ofSize.accept(limit + 1)).hasStackTraceContaining(error);
  }

  private static void inDimension(Consumer<Dimension> work) {
    try (LocalSimulation simulation = LocalSimulation.start(EMPTY)) {
      simulation.executeLocal(
          world -> {
            world.visit("a", work);
            return true;
          });
    }
  }

  private static void tickOnce(AsyncEngine engine, String lua) {
    LuaSource source = LuaSource.of("limit.lua", "orrery.on_tick(function() " + lua + " end)");
    try (LocalSimulation simulation = LocalSimulation.start(engine.script(source).model())) {
      simulation.step();
    }
  }

  private Path fileOf(String name, String text, int bytes) throws IOException {
    return Files.writeString(folder.resolve(name), " ".repeat(bytes - text.length()) + text);
  }

  @Test
  void cellsOfARegion() {
    assertLimit(
        134_217_728,
        "at most 134217728 cells",
        cells -> inDimension(dim -> dim.layer(BLOCKS).read(Box.sized(cells, 1))));
  }

  @Test
  void cellsOfAGrid() {
    assertLimit(268_435_456, "268435456", cells -> Space.grid("field", cells, 1));
  }

  @Test
  void sizeOfAContinuousSpace() {
    Space.continuous("sky", 1e-9, 1e15);

    assertThatThrownBy(() -> Space.continuous("sky", Math.nextDown(1e-9), 1))
        .hasMessageContaining("1e-9");
    assertThatThrownBy(() -> Space.continuous("sky", 1, Math.nextUp(1e15)))
        .hasMessageContaining("1e15");
  }

  @Test
  void meanOfPoisson() {
    assertLimit(2_000_000_000, "mean", mean -> inDimension(dim -> dim.random("r").poisson(mean)));
  }

  @Test
  void seedsOfASweep() {
    assertLimit(10_000_000, "at most 10000000", seeds -> Sweep.of(EMPTY).seeds(1, seeds));
  }

  @Test
  void bytesOfASettingsFile() {
    assertLimit(
        16 << 20,
        "larger than 16 MiB",
        bytes -> {
          Path file = fileOf("large.conf", "\norrery.seed = 7", bytes);
          assertThat(Settings.builder().file(file).build().seed()).isEqualTo(7);
        });
  }

  @Test
  void bytesOfALuaFile() {
    assertLimit(
        64 << 20,
        "larger than 64 MiB",
        bytes -> new AsyncEngine().script(LuaSource.file(fileOf("large.lua", "x = 1", bytes))));
  }

  @Test
  void depthOfACopyToLua() {
    assertLimit(
        10_000,
        "more than 10000 deep",
        depth -> {
          Object nested = 1;
          for (int level = 0; level < depth; level++) {
            nested = List.of(nested);
          }
          assertThat(LuaValue.of(nested).literal()).hasSize(2 * depth + 1);
        });
  }

  @Test
  void cellsOfARegionInLua() {
    assertLimit(
        8_388_608,
        "at most 8388608",
        cells ->
            tickOnce(
                new AsyncEngine()
                    .function("land", any -> Region.of(Box.sized(cells, 1), new byte[cells])),
                "assert(#land().cells == " + cells + ")"));
  }

  @Test
  void itemsOfAPattern() {
    assertLimit(
        1_048_576,
        "over 1048576 items",
        items ->
            tickOnce(
                new AsyncEngine(),
                "assert(('a'):rep(%s):find(('.'):rep(%<s - 2) .. '.+'))".formatted(items)));
  }

  @Test
  void charactersOfALogLine() {
    Logger logger = (Logger) LoggerFactory.getLogger("dev.orrery.lua");
    ListAppender<ILoggingEvent> log = new ListAppender<>();
    log.start();
    logger.addAppender(log);
    logger.setAdditive(false);
    try {
      tickOnce(new AsyncEngine(), "for n = 10000, 10001 do core.log('error', ('é'):rep(n)) end");
    } finally {
      logger.setAdditive(true);
      logger.detachAppender(log);
    }

    assertThat(log.list)
        .extracting(ILoggingEvent::getFormattedMessage)
        .containsExactly("é".repeat(10_000), "é".repeat(10_000) + "...");
  }

  @Test
  void bytesOfAManifest() throws IOException {
    try (Saves saves = Saves.in(folder);
        LocalSimulation simulation = LocalSimulation.start(EMPTY)) {
      saves.write(simulation.snapshot());
    }
    Path manifest = folder.resolve("save-000001.json");
    String text = Files.readString(manifest);

    assertLimit(
        16 << 20,
        "larger than 16 MiB",
        bytes -> {
          // The checksum leaves out carriage returns.
          Files.writeString(manifest, text + "\r".repeat(bytes - text.length()));
          try (Saves saves = Saves.in(folder)) {
            assertThat(saves.loadNewest(EMPTY)).isPresent();
          }
        });
  }

  @Test
  void keysOfIpc() {
    assertLimit(
        1_000_000,
        "1000000",
        keys ->
            tickOnce(
                new AsyncEngine(), "for i = 1, " + keys + " do core.ipc_set('k' .. i, 1) end"));
  }
}
