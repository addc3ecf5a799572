package dev.orrery.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.HookException;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestWorldsTest {
  private static final DoubleField X = Field.ofDouble("x");
  private static final Kind DOT = Kind.of("dot", X);

  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private final List<double[]> kept = new ArrayList<>();

  private LocalSimulation start(Consumer<Dimension> tick) {
    return worlds.start(
        Model.builder()
            .kinds(DOT)
            .dimension(
                "a",
                d ->
                    d.onCreate(dim -> IntStream.range(0, 3).forEach(i -> dim.spawn(DOT)))
                        .onTick(tick))
            .build());
  }

  private static List<Double> xs(Snapshot world) {
    return world.dimension("a").all(DOT).stream().map(dot -> dot.get(X)).toList();
  }

  @Test
  void correctSlicesPassEvenNestedAndBesideHandles() {
    LocalSimulation world =
        start(
            dim -> {
              Entity last = List.copyOf(dim.all(DOT)).get(2);
              dim.forEachSlice(
                  DOT,
                  outer -> {
                    double[] x = outer.write(X);
                    dim.forEachSlice(DOT, inner -> x[1] = inner.read(X)[0]);
                    last.add(X, 10);
                    x[0]++;
                    outer.read(X);
                  });
            });

    world.step(3);

    assertThat(xs(world.snapshot())).containsExactly(3.0, 2.0, 30.0);
  }

  @Test
  void writeAfterTheSliceFailsItsHook() {
    LocalSimulation world =
        start(
            dim -> {
              dim.forEachSlice(DOT, slice -> kept.add(slice.write(X)));
              kept.get(0)[0] = 1;
            });

    assertThatThrownBy(world::step)
        .hasMessageContaining(
            "field \"x\" from a slice of dot was written to after the slice had ended");
  }

  @Test
  void writeInTheNextTickIsCaughtToo() {
    LocalSimulation world =
        start(
            dim -> {
              kept.forEach(x -> x[0]++);
              dim.forEachSlice(DOT, slice -> kept.add(slice.write(X)));
            });

    assertThatThrownBy(() -> world.step(2))
        .hasMessageContaining("tick 2")
        .hasMessageContaining("after the slice had ended");
  }

  @Test
  void writeToAnArrayTakenForReadingFailsAndSparesSnapshots() {
    LocalSimulation world = start(dim -> dim.forEachSlice(DOT, slice -> slice.read(X)[0] = 1));
    Snapshot before = world.snapshot();

    assertThatThrownBy(world::step).hasMessageContaining("was taken with read(), and written to");
    assertThat(xs(before)).containsOnly(0.0);
  }

  @Test
  void loopOverTheWholeArrayFails() {
    LocalSimulation world =
        start(dim -> dim.forEachSlice(DOT, slice -> Arrays.fill(slice.write(X), 1)));

    assertThatThrownBy(world::step).hasMessageContaining("outside the slice's start() and end()");
  }

  @Test
  void worldsAreClosedAfterEachTestEvenIfOneFails() {
    LocalSimulation failing =
        worlds.start(Model.builder().dimension("a", d -> d.onStop(dim -> dim.spawn(DOT))).build());
    LocalSimulation fork = worlds.start(start(dim -> {}).snapshot());

    assertThatThrownBy(() -> worlds.afterEach(null)).hasMessageStartingWith("onStop");

    assertThatThrownBy(fork::step).hasMessage("the simulation is closed");
    assertThatThrownBy(failing::snapshot).isInstanceOf(HookException.class);
  }

  @Test
  void loopFromZeroFailsOnceARemovalSplitsThePage() {
    LocalSimulation world =
        start(
            dim -> {
              List.copyOf(dim.all(DOT)).get(1).remove();
              dim.forEachSlice(DOT, slice -> Arrays.fill(slice.write(X), 0, slice.end(), 1));
            });

    assertThatThrownBy(world::step).hasMessageContaining("at index 1, outside the slice's start()");
  }

  @Test
  void lateWriteByAHookThatTakesNoSliceIsCaughtInThatTick() {
    LocalSimulation world =
        start(
            dim -> {
              kept.forEach(x -> x[0]++);
              if (kept.isEmpty()) {
                dim.forEachSlice(DOT, slice -> kept.add(slice.write(X)));
              }
            });

    assertThatThrownBy(() -> world.step(2)).hasMessageContaining("after the slice had ended");
  }

  @Test
  void strayWriteFarBeyondTheEndFails() {
    LocalSimulation world =
        start(
            dim -> {
              IntStream.range(0, 2).forEach(i -> dim.spawn(DOT));
              dim.forEachSlice(DOT, slice -> slice.write(X)[slice.end() + 2] = 1);
            });

    assertThatThrownBy(world::step).hasMessageContaining("at index 7, outside the slice's");
  }
}
