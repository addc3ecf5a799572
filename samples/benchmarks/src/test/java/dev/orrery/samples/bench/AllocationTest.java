package dev.orrery.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Handles and results cost nothing only while the optimising compiler does away with them. Other
 * tests run without it, so these start a JVM that has it.
 */
class AllocationTest {
  private static final String ESCAPE_ANALYSIS = "-XX:+DoEscapeAnalysis";

  /** Reports the bytes that each sort of loop allocates for an entity. */
  static final class Loops {
    private static final int ENTITIES = 20_000;
    private static final int TICKS = 100;

    public static void main(String[] args) {
      report("all", Movers::moveByHandles, false, 0);
      report("slices", Movers::moveByHandlesInSlices, false, 0);
      report("shuffled", Loops::moveShuffled, false, Integer.BYTES);
      report("after-snapshots", Movers::moveByHandles, true, 0);
    }

    private static void moveShuffled(Dimension dim) {
      for (Entity mover : dim.shuffled(Movers.MOVER, dim.random("order"))) {
        mover.add(Movers.X, mover.get(Movers.VX));
      }
    }

    private static void report(String name, Consumer<Dimension> tick, boolean snapshots, int own) {
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      try (LocalSimulation world = LocalSimulation.start(Movers.model(ENTITIES, tick))) {
        Duel.step(world, TICKS, snapshots);
        long before = threads.getCurrentThreadAllocatedBytes();
        world.step(TICKS);
        double bytes = (double) (threads.getCurrentThreadAllocatedBytes() - before);
        Trials.report(name, bytes / TICKS / ENTITIES - own, 0);
      }
    }
  }

  @Test
  void loopsOverHandlesAllocateNothingForAnEntity() throws IOException {
    assertThat(figuresOf(Loops.class, ESCAPE_ANALYSIS))
        .hasSize(4)
        .allSatisfy((loop, bytes) -> assertThat(bytes).as(loop).isLessThan(1));
  }

  @Test
  void searchesAllocateNothing() throws IOException {
    assertThat(figuresOf(QueryAllocation.class, ESCAPE_ANALYSIS).get("bytes")).isLessThan(1);
  }

  @Test
  void aHandleThatIsAllocatedShows() throws IOException {
    assertThat(figuresOf(Loops.class, "-XX:-DoEscapeAnalysis"))
        .hasSize(4)
        .allSatisfy((loop, bytes) -> assertThat(bytes).as(loop).isGreaterThan(16));
  }

  /** With -Xbatch the program waits for each compilation, so that every run compiles alike. */
  private static Map<String, Double> figuresOf(Class<?> main, String option) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process process =
        new ProcessBuilder(java, "-Xbatch", "-Xmx512m", option, "-cp", classPath, main.getName())
            .redirectErrorStream(true)
            .start();
    List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
    assertThat(process.onExit().join().exitValue()).as(String.join("\n", lines)).isZero();
    return lines.stream()
        .filter(line -> line.startsWith("figure "))
        .map(line -> line.split(" ", -1))
        .collect(Collectors.toMap(words -> words[1], words -> Double.valueOf(words[2])));
  }
}
