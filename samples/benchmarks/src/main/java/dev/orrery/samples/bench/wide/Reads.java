package dev.orrery.samples.bench.wide;

import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** The host counts the entities of a paused world. The plain side asks a thread that owns them. */
final class Reads implements Workload {
  private static final Kind ROCK = Kind.of("rock");

  private final ExecutorService owner = Executors.newSingleThreadExecutor();
  private final List<List<Integer>> rooms;
  private final Simulation world;
  private long ourSum;
  private long plainSum;

  Reads(int dimensions) {
    rooms =
        IntStream.range(0, dimensions)
            .<List<Integer>>mapToObj(i -> new ArrayList<>(List.of(i)))
            .toList();
    Model.Builder model =
        Model.builder().kinds(ROCK).dimensionType("room", d -> d.onCreate(dim -> dim.spawn(ROCK)));
    IntStream.range(0, dimensions).forEach(i -> model.dimension("room-" + i, "room"));
    world = Simulation.start(model.build(), Settings.builder().threads(1).build());
  }

  @Override
  public void ours() {
    ourSum += world.<Long>read(view -> view.count(ROCK));
  }

  @Override
  public void plain() {
    plainSum +=
        CompletableFuture.supplyAsync(() -> rooms.stream().mapToInt(List::size).sum(), owner)
            .join();
  }

  @Override
  public double ourResult() {
    return (double) ourSum;
  }

  @Override
  public double plainResult() {
    return (double) plainSum;
  }

  @Override
  public void close() {
    world.close();
    owner.shutdown();
  }
}
