package dev.orrery;

import static dev.orrery.RandomLayer.among;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.RandomLayer.Cell;
import dev.orrery.RandomLayer.Type;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Diffuses, decays and counts in a window of a random layer, where pages meet or the layer ends,
 * beside an array. {@code -Dlayers.seeds=N} runs seeds 1 to N.
 */
class LayersAgainstAnArrayTest {
  private static final int ROUNDS = 16;
  private static final int REACH = 4;

  private SplittableRandom random;
  private RandomLayer layer;
  private CellArray expected;

  @Test
  void layerAgreesWithAnArray() {
    int each = Type.values().length * RandomLayer.SHAPES.size();
    LongStream.rangeClosed(1, Long.getLong("layers.seeds", each)).forEach(this::trial);
  }

  private void trial(long seed) {
    random = new SplittableRandom(~seed);
    layer = withFiniteBlank(RandomLayer.of(seed));
    Box window = around(layer.anchors().get(0));
    expected = new CellArray(window, new double[Cell.allIn(window).size()]);
    expected.update(window, unused -> layer.blank());
    try {
      playRounds();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + " fails, with " + layer, e);
    }
  }

  private void playRounds() {
    Model.Builder model =
        Model.builder().dimension("home", d -> d.layers(layer.layer()).onTick(this::edit));
    LocalSimulation world = LocalSimulation.start(model.build());
    Map<Snapshot, CellArray> kept = new IdentityHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      switch (random.nextInt(5)) {
        case 0, 1 -> world.step();
        case 2 -> command(world, this::edit);
        case 3 -> failCommand(world);
        default -> kept.put(world.snapshot(), expected.copy());
      }
    }
    kept.put(world.snapshot(), expected);
    kept.forEach(
        (snapshot, cells) -> assertThat(read(snapshot.dimension("home"))).isEqualTo(cells.cells()));
  }

  private void failCommand(LocalSimulation world) {
    CellArray before = expected.copy();
    Consumer<Dimension> failing =
        dim -> {
          edit(dim);
          throw new IllegalStateException("a change of mind");
        };
    assertThatThrownBy(() -> command(world, failing)).hasMessageContaining("a change of mind");
    expected = before;
    assertThat(world.<double[]>read(view -> read(view.dimension("home"))))
        .isEqualTo(before.cells());
  }

  private static void command(LocalSimulation world, Consumer<Dimension> work) {
    world.executeLocal(
        all ->
            all.in(
                "home",
                dim -> {
                  work.accept(dim);
                  return null;
                }));
  }

  private void edit(Dimension dim) {
    for (int i = random.nextInt(3); i >= 0; i--) {
      if (random.nextInt(3) == 0) {
        scatter(dim);
      } else if (layer.grid(dim) instanceof IntGrid ints) {
        decayAndCount(ints);
      } else {
        diffuseOrDecay((DoubleGrid) layer.grid(dim));
      }
      compare(read(dim));
    }
  }

  private void scatter(Dimension dim) {
    for (Cell cell : Cell.allIn(part())) {
      double value =
          layer.layer() instanceof IntLayer && random.nextBoolean()
              ? among(layer.type().values, random)
              : random.nextInt(-9, 10);
      layer.set(dim, cell, value);
      expected.cells()[expected.indexOf(cell)] = value;
    }
  }

  private void decayAndCount(IntGrid grid) {
    Box decayed = part();
    int amount = among(List.of(0, 1, 1, 3, 127, 128, 129, 40_000, Integer.MAX_VALUE), random);
    grid.decay(decayed, amount);
    expected.update(decayed, v -> v > amount ? v - amount : v < -amount ? v + amount : 0);
    Box counted = part();
    for (int value : new int[] {(int) layer.blank(), 0, 256, random.nextInt(-9, 10)}) {
      assertThat(grid.count(counted, value)).isEqualTo(expected.count(counted, value));
    }
  }

  private void diffuseOrDecay(DoubleGrid grid) {
    Box box = part();
    double share = among(List.of(0.0, 1.0, random.nextDouble(), random.nextDouble()), random);
    switch (random.nextInt(3)) {
      case 0 -> {
        grid.diffuse(box, share);
        expected.diffuse(box, share, false);
      }
      case 1 -> {
        grid.diffuseWrapping(box, share);
        expected.diffuse(box, share, true);
      }
      default -> {
        grid.decay(box, share);
        expected.update(box, value -> value - value * share);
      }
    }
  }

  /** Then takes over the layer's rounding, so that snapshots and rollbacks must match exactly. */
  private void compare(double[] actual) {
    double tolerance = layer.type() == Type.FLOAT ? 1e-6 : 1e-13;
    for (int i = 0; i < actual.length; i++) {
      if (!(Math.abs(actual[i] - expected.cells()[i]) <= tolerance)) {
        throw new AssertionError("cell " + i + " is " + actual[i] + ", not " + expected.cells()[i]);
      }
    }
    expected = new CellArray(expected.box(), actual);
  }

  private double[] read(DimensionView dim) {
    return layer.grid(dim).read(expected.box()).toDoubles();
  }

  /** A box in the window, which is often only one or two cells across. */
  private Box part() {
    Box all = expected.box();
    int[] x = span(all.minX(), all.width());
    int[] y = span(all.minY(), all.height());
    int[] z = span(all.minZ(), all.depth());
    return random.nextInt(4) == 0 ? all : Box.at(x[0], y[0], z[0], x[1], y[1], z[1]);
  }

  private int[] span(int first, long room) {
    int size = 1 + random.nextInt((int) room);
    return new int[] {first + random.nextInt((int) room - size + 1), size};
  }

  private Box around(Cell at) {
    Box all = layer.layer().bounds();
    return new Box(
        (int) Math.max(all.minX(), (long) at.x() - REACH),
        (int) Math.max(all.minY(), (long) at.y() - REACH),
        (int) Math.max(all.minZ(), at.z() - 2L),
        (int) Math.min(all.maxX(), (long) at.x() + REACH),
        (int) Math.min(all.maxY(), (long) at.y() + REACH),
        (int) Math.min(all.maxZ(), at.z() + 2L));
  }

  private RandomLayer withFiniteBlank(RandomLayer given) {
    double blank = among(List.of(0.0, 2.5), random);
    return given.layer() instanceof DoubleLayer reals
        ? new RandomLayer(given.type(), reals.withBlank(blank), blank, given.anchors())
        : given;
  }
}
