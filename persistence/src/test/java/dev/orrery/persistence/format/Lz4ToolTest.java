package dev.orrery.persistence.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.orrery.persistence.format.Run.Frame;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference implementation of LZ4 accepts what Orrery writes. */
class Lz4ToolTest {
  @TempDir static Path folder;
  @TempDir Path scratch;

  @BeforeAll
  static void save() {
    assumeTrue(
        Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
            .anyMatch(directory -> new File(directory, "lz4").canExecute()),
        "lz4 is not on the PATH");
    new RichWorld(folder);
  }

  @Test
  void acceptsEveryPack() throws Exception {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> packs = files.filter(file -> file.toString().endsWith(".lz4")).toList();
      assertThat(packs).hasSizeGreaterThan(1);
      for (Path pack : packs) {
        assertThat(accepts(pack)).as("%s", pack).isTrue();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2})
  void acceptsEachFrameAlone(long number) throws Exception {
    SecondReader reader = new SecondReader(folder, number).walkAll();

    assertThat(reader.frames).anyMatch(frame -> frame.size() == 1 << 20);
    for (Frame frame : reader.frames) {
      Path alone = Files.write(scratch.resolve("frame.lz4"), reader.compressed(frame));
      assertThat(accepts(alone)).as("%s", frame).isTrue();
    }
  }

  @Test
  void refusesAFrameWithAFlippedBit() throws Exception {
    SecondReader reader = new SecondReader(folder, 1).walkAll();
    byte[] frame = reader.compressed(reader.frames.iterator().next());
    frame[frame.length - 1] ^= 1;

    assertThat(accepts(Files.write(scratch.resolve("bad.lz4"), frame))).isFalse();
  }

  private static boolean accepts(Path file) throws IOException, InterruptedException {
    return new ProcessBuilder("lz4", "-t", file.toString())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }
}
