package dev.orrery;

import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.run;
import static dev.orrery.Worlds.walker;
import static dev.orrery.Worlds.walkers;
import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.MIN_VALUE;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The distributions' exact results, edges and refusals. */
class DrawsTest {
  private static <T> List<T> draws(int count, Function<RandomStream, T> draw) {
    List<T> drawn = new ArrayList<>();
    run(dim -> Stream.generate(() -> dim.random("r")).limit(count).map(draw).forEach(drawn::add));
    return drawn;
  }

  /** The hash of a list of numbers or lists is specified, and takes in every bit. */
  private static void assertGolden(Function<RandomStream, Object> draw, Object first, int hash) {
    List<Object> drawn = draws(1000, draw);
    assertThat(drawn.get(0)).isEqualTo(first);
    assertThat(drawn.hashCode()).as("the hash of all draws").isEqualTo(hash);
  }

  private static void assertAlways(Function<RandomStream, Object> draw, Object result) {
    assertThat(draws(100, draw)).containsOnly(result);
  }

  private static void assertRefused(Consumer<RandomStream> call, String message) {
    List<Long> next =
        draws(
            1,
            random -> {
              assertThatThrownBy(() -> call.accept(random))
                  .isInstanceOf(IllegalArgumentException.class)
                  .hasMessage(message);
              return random.nextLong();
            });
    assertThat(next).as("the next draw").isEqualTo(draws(1, RandomStream::nextLong));
  }

  private static List<Integer> shuffled(RandomStream random, Integer... elements) {
    List<Integer> list = new ArrayList<>(List.of(elements));
    random.shuffle(list);
    return list;
  }

  /** A change here changes the result of every model that makes such a draw. */
  @Test
  void drawsAreTheSameOnEveryJdk() {
    assertGolden(r -> r.gaussian(1, 2), 4.382311727577539, -558758894);
    assertGolden(r -> r.logNormal(1, 2), 80.02281068372014, 1830736089);
    assertGolden(r -> r.exponential(3), 0.8922771085217454, -750704859);
    assertGolden(r -> r.gamma(0.3, 2), 7.896870568630567E-4, -86979430);
    assertGolden(r -> r.gamma(4, 2), 15.903742596596782, -1585734321);
    assertGolden(r -> r.beta(0.5, 3), 0.04465293053368328, 677690623);
    assertGolden(r -> r.weibull(1.5, 2), 0.8911462693990875, 1078135031);
    assertGolden(r -> r.pareto(1, 3), 1.1042229787283846, -1510482423);
    assertGolden(r -> r.triangular(1, 2, 5), 3.242938010429725, 942296401);
    assertGolden(r -> r.poisson(4), 5, -974768573);
    assertGolden(r -> r.poisson(15), 18, 160686974);
    assertGolden(r -> r.poisson(1e9), 1000023168, -391175119);
    assertGolden(r -> r.binomial(12, 0.7), 7, 871071206);
    assertGolden(r -> r.binomial(5000, 0.4), 2026, 1633970287);
    assertGolden(r -> r.geometric(0.01), 29L, 826527479);
    assertGolden(r -> r.pick(List.of(1, 2, 3)), 3, -1222167963);
    assertGolden(r -> shuffled(r, 1, 2, 3, 4), List.of(4, 1, 2, 3), 326564599);
    assertGolden(r -> r.weighted(1, 2, 3), 2, -871509313);
    assertGolden(r -> r.weighted(Weights.of(1, 2, 3)), 2, -1842511398);
  }

  @Test
  void certainOutcomeIsGiven() {
    assertAlways(r -> r.gaussian(3, 0), 3.0);
    assertAlways(r -> r.logNormal(0, 0), 1.0);
    assertAlways(r -> r.exponential(0), 0.0);
    assertAlways(r -> r.gamma(2, 0), 0.0);
    assertAlways(r -> r.gamma(MIN_VALUE, 1), 0.0);
    assertAlways(r -> r.weibull(MIN_VALUE, 0), 0.0);
    assertAlways(r -> r.triangular(2, 2, 2), 2.0);
    assertAlways(r -> r.poisson(0), 0);
    assertAlways(r -> r.binomial(0, 0.5), 0);
    assertAlways(r -> r.binomial(Integer.MAX_VALUE, 0), 0);
    assertAlways(r -> r.binomial(Integer.MAX_VALUE, 1), Integer.MAX_VALUE);
    assertAlways(r -> r.geometric(1), 0L);
    assertAlways(r -> r.geometric(0), Long.MAX_VALUE);
    assertAlways(r -> r.geometric(-0.0), Long.MAX_VALUE);
    assertAlways(r -> r.weighted(0, MIN_VALUE, 0), 1);
    assertAlways(r -> r.weighted(Weights.of(0, MIN_VALUE, 0)), 1);
    assertAlways(r -> shuffled(r), List.of());
  }

  @Test
  void extremeArgumentsGiveNoNan() {
    double[] extremes = {MIN_VALUE, 1e-300, 1e-3, 1, 1e300, MAX_VALUE};
    for (double a : extremes) {
      for (double b : extremes) {
        assertThat(draws(30, r -> r.gaussian(-a, b))).doesNotContain(NaN);
        assertThat(draws(30, r -> r.logNormal(-a, b))).allMatch(x -> x >= 0);
        assertThat(draws(30, r -> r.gamma(a, b))).allMatch(x -> x >= 0);
        assertThat(draws(30, r -> r.beta(a, b))).allMatch(x -> x >= 0 && x <= 1);
        assertThat(draws(30, r -> r.weibull(a, b))).allMatch(x -> x >= 0);
        assertThat(draws(30, r -> r.pareto(a, b))).allMatch(x -> x >= a);
      }
    }
  }

  @Test
  void listFieldIsShuffledInPlace() {
    run(
        dim -> {
          List<Entity> friends = walker(dim, -1).get(FRIENDS);
          friends.addAll(walkers(dim, 20));
          List<Integer> before = numbers(friends);
          dim.random("r").shuffle(friends);
          assertThat(numbers(friends)).isNotEqualTo(before).hasSameElementsAs(before);
        });
  }

  @Test
  void badArgumentIsNamedBeforeAnyDraw() {
    String notNegative = " must be finite and 0 or more, not ";
    String positive = " must be finite and more than 0, not ";
    assertRefused(r -> r.gaussian(NaN, 1), "mean must be finite, not NaN");
    assertRefused(r -> r.gaussian(0, -1), "deviation" + notNegative + "-1.0");
    assertRefused(r -> r.logNormal(POSITIVE_INFINITY, 1), "mu must be finite, not Infinity");
    assertRefused(r -> r.logNormal(0, NaN), "sigma" + notNegative + "NaN");
    assertRefused(r -> r.exponential(POSITIVE_INFINITY), "mean" + notNegative + "Infinity");
    assertRefused(r -> r.gamma(0, 1), "shape" + positive + "0.0");
    assertRefused(r -> r.gamma(1, -1), "scale" + notNegative + "-1.0");
    assertRefused(r -> r.beta(NaN, 1), "a" + positive + "NaN");
    assertRefused(r -> r.beta(1, 0), "b" + positive + "0.0");
    assertRefused(r -> r.weibull(-1, 1), "shape" + positive + "-1.0");
    assertRefused(r -> r.weibull(1, NaN), "scale" + notNegative + "NaN");
    assertRefused(r -> r.pareto(0, 1), "minimum" + positive + "0.0");
    assertRefused(r -> r.pareto(1, POSITIVE_INFINITY), "shape" + positive + "Infinity");
    assertRefused(r -> r.triangular(NaN, 0, 1), "min must be finite, not NaN");
    assertRefused(r -> r.triangular(0, 2, 1), "mode must be from 0.0 to 1.0, not 2.0");
    assertRefused(r -> r.triangular(1, 1, 0), "max - min" + notNegative + "-1.0");
    assertRefused(r -> r.poisson(-1), "mean must be from 0 to 2,000,000,000, not -1.0");
    assertRefused(r -> r.poisson(3e9), "mean must be from 0 to 2,000,000,000, not 3.0E9");
    assertRefused(r -> r.binomial(-1, 0.5), "trials must be 0 or more, not -1");
    assertRefused(r -> r.binomial(1, NaN), "probability must be from 0 to 1, not NaN");
    assertRefused(r -> r.geometric(1.5), "probability must be from 0 to 1, not 1.5");
    assertRefused(r -> r.pick(List.of()), "list must have an element to pick, and is empty");
  }

  @Test
  void badWeightsAreNamedBeforeAnyDraw() {
    String none = "weights must have one that is more than 0, and ";
    assertRefused(r -> r.weighted(), none + "there are none");
    assertRefused(r -> r.weighted(0, 0), none + "all are 0");
    assertRefused(r -> r.weighted(1, -2), "weights[1] must be finite and 0 or more, not -2.0");
    assertRefused(r -> Weights.of(0), none + "all are 0");
    assertRefused(r -> Weights.of(NaN, 1), "weights[0] must be finite and 0 or more, not NaN");
  }
}
