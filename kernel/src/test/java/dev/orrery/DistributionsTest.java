package dev.orrery;

import static dev.orrery.Fit.assertBell;
import static dev.orrery.Fit.assertCdf;
import static dev.orrery.Fit.assertMasses;
import static dev.orrery.Fit.gammaCdf;
import static dev.orrery.Fit.normalCdf;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds many draws to the true distribution, on both sides of each change of method. */
class DistributionsTest {
  @Test
  void gaussianAndLogNormalFit() {
    assertCdf(r -> r.gaussian(-3, 2), x -> normalCdf((x + 3) / 2));
    assertCdf(r -> r.logNormal(1, 0.5), x -> normalCdf((Math.log(x) - 1) / 0.5));
  }

  @Test
  void waitsAndPowerLawsFit() {
    assertCdf(r -> r.exponential(4), x -> 1 - Math.exp(-x / 4));
    assertCdf(r -> r.weibull(0.5, 3), x -> 1 - Math.exp(-Math.sqrt(x / 3)));
    assertCdf(r -> r.weibull(5, 2), x -> 1 - Math.exp(-Math.pow(x / 2, 5)));
    assertCdf(r -> r.pareto(2, 1.5), x -> 1 - Math.pow(2 / x, 1.5));
  }

  @Test
  void triangularFitsWhereverItsModeIs() {
    assertCdf(
        r -> r.triangular(1, 2, 5),
        x -> x < 2 ? (x - 1) * (x - 1) / 4 : 1 - (5 - x) * (5 - x) / 12);
    assertCdf(r -> r.triangular(0, 0, 1), x -> 1 - (1 - x) * (1 - x));
    assertCdf(r -> r.triangular(0, 1e300, 1e300), x -> (x / 1e300) * (x / 1e300));
  }

  @ParameterizedTest
  @CsvSource({"0.02, 49.442210163", "0.5, 1.772453851", "1, 1", "2.5, 1.329340388", "11, 3628800"})
  void gammaFits(double shape, double gammaOfShape) {
    assertCdf(r -> r.gamma(shape, 3), x -> gammaCdf(shape, gammaOfShape, x / 3));
  }

  @Test
  void hugeShapesGiveABell() {
    assertCdf(r -> r.gamma(1e16, 1), x -> normalCdf((x - 1e16) / 1e8));
    assertCdf(r -> r.beta(2e12, 2e12), x -> normalCdf((x - 0.5) * 4e6));
  }

  @Test
  void betaFits() {
    assertCdf(r -> r.beta(0.5, 0.5), x -> 2 / Math.PI * Math.asin(Math.sqrt(x)));
    assertCdf(r -> r.beta(0.02, 1), x -> Math.pow(x, 0.02));
    assertCdf(r -> r.beta(1, 0.4), x -> 1 - Math.pow(1 - x, 0.4));
    assertCdf(r -> r.beta(2, 3), x -> x * x * (6 - 8 * x + 3 * x * x));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-9, Double.MIN_VALUE})
  void betaOfTinyShapesIsACoin(double shape) {
    assertMasses(r -> (long) Math.floor(r.beta(shape, 3 * shape) + 0.5), 0, 3, 1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 1, 9.99, 10, 14, 30, 1000, 2e9})
  void poissonFits(double mean) {
    assertBell(r -> r.poisson(mean), mean, mean, k -> mean / (k + 1));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0.3",
    "19, 0.5",
    "20, 0.5",
    "30, 0.9",
    "100, 0.1",
    "1000, 0.7",
    "2147483647, 1e-9",
    "2147483647, 1e-8",
    "2147483647, 0.5"
  })
  void binomialFits(int trials, double p) {
    assertBell(
        r -> r.binomial(trials, p),
        trials * p,
        trials * p * (1 - p),
        k -> p / (1 - p) * Math.max(0, trials - k) / (k + 1));
  }

  @Test
  void geometricCountsTheFailuresBeforeASuccess() {
    double[] masses = IntStream.range(0, 80).mapToDouble(k -> Math.pow(0.7, k)).toArray();

    assertMasses(r -> r.geometric(0.3), 0, masses);
    assertCdf(r -> r.geometric(1e-17), x -> 1 - Math.exp(-x * 1e-17));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, Double.MIN_VALUE, Double.MAX_VALUE / 16})
  void weightsOfAnySizeGiveTheirOdds(double unit) {
    double[] odds = {0, 1, 0, 9, 3, 3, 16, 2, 0};
    double[] weights = IntStream.range(0, odds.length).mapToDouble(i -> odds[i] * unit).toArray();
    Weights prepared = Weights.of(weights);

    assertMasses(r -> r.weighted(weights), 0, odds);
    weights[0] = unit;
    assertMasses(r -> r.weighted(prepared), 0, odds);
    assertThat(prepared.size()).isEqualTo(odds.length);
  }

  @Test
  void manyUnevenWeightsGiveTheirOdds() {
    double[] odds = IntStream.range(0, 1000).mapToDouble(i -> i % 7 / (1.0 + i % 300)).toArray();
    Weights prepared = Weights.of(odds);

    assertMasses(r -> r.weighted(prepared), 0, odds);
  }

  @Test
  void eachElementAndEachOrderIsAsLikely() {
    List<List<Integer>> orders = new ArrayList<>();

    assertMasses(r -> r.pick(List.of(5, 6, 7)), 5, 1, 1, 1);
    assertMasses(
        r -> {
          List<Integer> list = new LinkedList<>(List.of(1, 2, 3));
          r.shuffle(list);
          if (!orders.contains(list)) {
            orders.add(list);
          }
          return orders.indexOf(list);
        },
        0,
        new double[] {1, 1, 1, 1, 1, 1});
  }
}
