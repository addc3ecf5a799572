package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiffusionAndDecayTest {
  private static final IntLayer GRASS = Layer.ofBytes("grass", Box.PLANE);
  private static final IntLayer ORE = Layer.ofInts("ore", Box.SPACE).withBlank(7);
  private static final IntLayer FUEL = Layer.ofShorts("fuel", Box.sized(4, 4)).withBlank(2);
  private static final DoubleLayer SCENT = Layer.ofFloats("scent", Box.PLANE);
  private static final DoubleLayer HEAT = Layer.ofDoubles("heat", Box.SPACE).withBlank(0.1);
  private static final DoubleLayer DEPTH =
      Layer.ofDoubles("depth", Box.PLANE).withBlank(Double.NaN);
  private static final Box SMALL = Box.sized(3, 3);

  private static DimensionView run(Consumer<Dimension> tick) {
    Model.Builder model =
        Model.builder()
            .dimension("home", d -> d.layers(GRASS, ORE, FUEL, SCENT, HEAT, DEPTH).onTick(tick));
    return Worlds.after(model, 1).dimension("home");
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThatThrownBy(call)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void cornerKeepsWhatItCannotGiveUnlessTheBoxWraps() {
    run(
        dim -> {
          DoubleGrid scent = dim.layer(SCENT);
          scent.set(0, 0, 16);
          scent.diffuse(SMALL, 0.5);
          assertThat(scent.read(SMALL).toFloats()).containsExactly(13, 1, 0, 1, 1, 0, 0, 0, 0);

          scent.drop(SMALL);
          scent.set(0, 0, 16);
          scent.diffuseWrapping(SMALL, 0.5);
          assertThat(scent.read(SMALL).toFloats()).containsExactly(8, 1, 1, 1, 1, 1, 1, 1, 1);
        });
  }

  @Test
  void roundingLeavesAnEvenFieldBlankAndMakesNothingNegative() {
    run(
        dim -> {
          DoubleGrid heat = dim.layer(HEAT);
          Box cube = Box.sized(3, 3, 3);
          for (Box box : List.of(SMALL, cube)) {
            heat.diffuse(box, 0.3);
            heat.diffuseWrapping(box, 0.7);
          }
          assertThat(heat.patches()).isEmpty();

          for (int i = 1; i < 100; i++) {
            heat.decay(cube, 1);
            heat.set(1, 1, 1, i / 7.0);
            heat.diffuse(cube, 1);
            assertThat(Arrays.stream(heat.read(cube).toDoubles()).min()).hasValue(0);
          }
        });
  }

  /** It would never end if it went through the box, and not through the pages. */
  @Test
  void allOfThePlaneCanBeDecayedAndCounted() {
    run(
        dim -> {
          for (int at : new int[] {Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE}) {
            dim.layer(GRASS).set(at, at, 3);
            dim.layer(SCENT).set(at, at, 8);
            dim.layer(DEPTH).set(at, at, 8);
          }
          dim.layer(GRASS).decay(Box.PLANE, 1);
          dim.layer(SCENT).decay(Box.PLANE, 0.25);
          dim.layer(DEPTH).decay(Box.PLANE, 0.25);

          assertThat(dim.layer(GRASS).count(Box.PLANE, 2)).isEqualTo(4);
          assertThat(dim.layer(SCENT).get(-1, -1)).isEqualTo(6);
          assertThat(dim.layer(DEPTH).read(Box.sized(2, 1)).toDoubles())
              .containsExactly(6, Double.NaN);
        });
  }

  @Test
  void traceFadesUntilItIsBlank() {
    run(
        dim -> {
          DoubleGrid scent = dim.layer(SCENT);
          scent.set(0, 0, 1);
          scent.set(1, 0, -1);
          for (int i = 0; i < 400; i++) {
            scent.decay(SMALL, 0.25);
          }
          assertThat(scent.patches()).isEmpty();
        });
  }

  @Test
  void blankCellsAreCountedAsFarAsALongGoes() {
    IntGrid ore = run(dim -> dim.layer(ORE).set(1, 1, 1, 0)).layer(ORE);

    assertThat(ore.count(Box.sized(1 << 30, 1 << 30, 4), 7)).isEqualTo((1L << 62) - 1);
    assertThat(ore.count(Box.SPACE, 0)).isEqualTo(1);
    assertRefused(() -> ore.count(Box.sized(1 << 30, 1 << 30, 8), 7), "too many cells for a long");
    assertRefused(() -> ore.count(Box.PLANE, 7), "too many cells for a long");
  }

  @Test
  void badArgumentIsRefusedAndChangesNothing() {
    run(
        dim -> {
          IntGrid fuel = dim.layer(FUEL);
          DoubleGrid heat = dim.layer(HEAT);
          String tooMany = " takes at most 134217728 cells";
          assertRefused(() -> fuel.decay(SMALL, -1), "amount must be 0 or more, not -1");
          assertRefused(() -> heat.decay(SMALL, 1.5), "share must be from 0 to 1, not 1.5");
          assertRefused(() -> heat.diffuse(SMALL, -0.5), "not -0.5");
          assertRefused(() -> heat.diffuseWrapping(SMALL, Double.NaN), "not NaN");
          assertRefused(() -> fuel.decay(Box.sized(5, 1), 1), "not within layer \"fuel\"");
          assertRefused(() -> fuel.count(Box.sized(5, 1), 1), "not within layer \"fuel\"");
          assertRefused(() -> dim.layer(SCENT).diffuse(Box.sized(1, 1, 2), 1), "not within layer");
          assertRefused(() -> heat.diffuse(Box.PLANE, 0.5), "diffusion" + tooMany);
          assertRefused(() -> heat.decay(Box.PLANE, 0.5), "changes blank cells" + tooMany);
          assertRefused(() -> dim.layer(ORE).decay(Box.SPACE, 1), "changes blank cells" + tooMany);

          assertThat(List.of(fuel, heat, dim.layer(ORE))).allMatch(g -> g.patches().isEmpty());
        });
  }

  @Test
  void snapshotRefusesEvenAChangeByNothing() {
    DimensionView home = run(dim -> {});

    assertThat(
            List.<ThrowingCallable>of(
                () -> home.layer(GRASS).decay(SMALL, 0),
                () -> home.layer(SCENT).decay(SMALL, 0),
                () -> home.layer(SCENT).diffuse(SMALL, 0),
                () -> home.layer(SCENT).diffuseWrapping(SMALL, 0)))
        .allSatisfy(call -> assertThatThrownBy(call).hasMessageContaining("can only be read"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, Integer.MAX_VALUE})
  void intsOfEitherSignDecayTowardZeroEvenFromTheEndsOfTheirRange(int amount) {
    int[] values = {Integer.MIN_VALUE, -4, -3, -1, 0, 1, 3, 4, Integer.MAX_VALUE};
    Box box = Box.sized(values.length, 1);
    IntLayer layer = Layer.ofInts("ints", box);
    Consumer<Dimension> fillAndDecay =
        dim -> {
          IntStream.range(0, values.length).forEach(x -> dim.layer(layer).set(x, 0, values[x]));
          dim.layer(layer).decay(box, amount);
        };

    Snapshot end =
        Worlds.after(
            Model.builder().dimension("d", d -> d.layers(layer).onCreate(fillAndDecay)), 0);

    for (int x = 0; x < values.length; x++) {
      long left = Math.max(0, Math.abs((long) values[x]) - amount);
      assertThat(end.dimension("d").layer(layer).get(x, 0))
          .isEqualTo(Integer.signum(values[x]) * left);
    }
  }
}
