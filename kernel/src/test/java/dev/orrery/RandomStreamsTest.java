package dev.orrery;

import static dev.orrery.Worlds.model;
import static dev.orrery.Worlds.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomStreamsTest {
  /** The first draws of the stream "main", for each tick and dimension. */
  private static List<Long> draws(long seed, Consumer<Dimension> before) {
    List<Long> draws = new ArrayList<>();
    Consumer<Dimension> draw = dim -> draws.add(dim.random("main").nextLong());
    Model model =
        model()
            .dimensionType(
                "t",
                d ->
                    d.onCreate(draw)
                        .onStart(draw)
                        .onTick(before)
                        .onTick(draw)
                        .onTick(draw)
                        .onStop(draw))
            .dimension("a", "t")
            .dimension("b", "t")
            .build();
    try (LocalSimulation world = LocalSimulation.start(model, seed)) {
      world.step(2);
    }
    return draws;
  }

  @Test
  void streamsDifferBySeedDimensionTickAndOccasionAndIgnoreOtherStreams() {
    List<Long> plain = draws(1, dim -> {});

    assertThat(plain)
        .hasSize(14)
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(draws(2, dim -> {}));
    assertThat(draws(1, dim -> dim.random("other").nextLong())).isEqualTo(plain);
  }

  @Test
  void streamIsSplitMix64FromTheDocumentedKey() {
    long gamma = 0x9e3779b97f4a7c15L;
    // The JDK's SplittableRandom is SplitMix64, and its first draw from z - gamma is mix(z).
    long key = gamma;
    for (long word : new long[] {1, 0, 1, 0, 2, 'a' << 16 | 'b'}) {
      key = new SplittableRandom((key ^ word) - gamma).nextLong() + gamma;
    }
    SplittableRandom expected = new SplittableRandom(key);

    run(
        dim -> {
          RandomStream random = dim.random("ab");
          assertThat(random.nextLong()).isEqualTo(expected.nextLong());
          assertThat(random.nextDouble()).isEqualTo((expected.nextLong() >>> 11) / 0x1p53);
          assertThat(random.nextInt(16)).isEqualTo(expected.nextLong() >>> 60);
        });
  }

  @Test
  void boundedDrawsAreUniformEvenOverAnAwkwardRange() {
    run(
        dim -> {
          RandomStream random = dim.random("r");
          // Three quarters of 2^32: with no rejection, one residue in three would get half the
          // draws.
          int[] byResidue = new int[3];
          for (int i = 0; i < 30_000; i++) {
            int drawn = random.nextInt(Integer.MIN_VALUE, 1 << 30);
            assertThat(drawn).isLessThan(1 << 30);
            byResidue[Math.floorMod(drawn, 3)]++;
          }
          assertThat(Arrays.stream(byResidue)).allMatch(count -> Math.abs(count - 10_000) < 400);
          assertThat(IntStream.range(0, 10_000).filter(i -> random.chance(0.25)).count())
              .isBetween(2300L, 2700L);
          assertThat(
                  IntStream.range(0, 100).mapToDouble(i -> random.nextDouble(1, Math.nextUp(1.0))))
              .containsOnly(1.0);
        });
  }

  @Test
  void impossibleDrawIsNamed() {
    run(
        dim -> {
          RandomStream random = dim.random("r");
          assertThatThrownBy(() -> random.nextInt(0)).hasMessage("cannot draw from 0 up to 0");
          assertThatThrownBy(() -> random.nextDouble(0, Double.NaN)).hasMessageContaining("NaN");
          assertThatThrownBy(() -> random.chance(1.5)).hasMessageContaining("1.5");
        });
  }
}
