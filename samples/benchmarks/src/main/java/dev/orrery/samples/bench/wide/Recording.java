package dev.orrery.samples.bench.wide;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A whole run that writes each entity to CSV in each tick, 100,000 rows or so in all. */
final class Recording implements Workload {
  private static final int ROWS = 100_000;
  private static final DoubleField HEIGHT = Field.ofDouble("height");
  private static final Kind TREE = Kind.of("tree", HEIGHT);

  private final SimulationRuntime runtime = SimulationRuntime.create(Settings.load());
  private final int trees;
  private final Model model;
  private final Path folder;

  private interface Io<T> {
    T call() throws IOException;
  }

  Recording(int trees) {
    this.trees = trees;
    folder = unchecked(() -> Files.createTempDirectory("orrery-bench"));
    model =
        Model.builder()
            .kinds(TREE)
            .dimension("wood", d -> d.onCreate(this::plant).onTick(Recording::grow))
            .build();
  }

  private void plant(Dimension dim) {
    IntStream.range(0, trees).forEach(i -> dim.spawn(TREE).set(HEIGHT, i / 7.0));
  }

  private static void grow(Dimension dim) {
    dim.all(TREE).forEach(tree -> tree.add(HEIGHT, 0.1));
  }

  @Override
  public void ours() {
    Path file = folder.resolve("ours.csv");
    unchecked(() -> Files.deleteIfExists(file));
    Settings settings = runtime.settings().toBuilder().recordEntities(file, 1, TREE).build();
    try (Simulation simulation = runtime.start(model, settings)) {
      simulation.step(ROWS / trees);
    }
  }

  @Override
  public void plain() {
    double[] heights = IntStream.range(0, trees).mapToDouble(i -> i / 7.0).toArray();
    try (Writer out = Files.newBufferedWriter(folder.resolve("plain.csv"))) {
      out.write("tick,dimension,kind,id,height\n");
      for (int tick = 0; tick <= ROWS / trees; tick++) {
        for (int i = 0; i < trees; i++) {
          out.write(tick + ",wood,tree,0:" + (i + 1) + "," + heights[i] + "\n");
          heights[i] += 0.1;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public double ourResult() {
    return sumOfHeights("ours.csv");
  }

  @Override
  public double plainResult() {
    return sumOfHeights("plain.csv");
  }

  private double sumOfHeights(String file) {
    return unchecked(() -> Files.readAllLines(folder.resolve(file))).stream()
        .skip(1)
        .mapToDouble(row -> Double.parseDouble(row.substring(row.lastIndexOf(',') + 1)))
        .sum();
  }

  @Override
  public void close() {
    runtime.close();
    for (Path path : List.of(folder.resolve("ours.csv"), folder.resolve("plain.csv"), folder)) {
      unchecked(() -> Files.deleteIfExists(path));
    }
  }

  private static <T> T unchecked(Io<T> work) {
    try {
      return work.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
