package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueMapTest {
  sealed interface Key {}

  enum Side implements Key {
    RIGHT,
    LEFT {}
  }

  record At(int x, String name) implements Key {}

  record Route(ValueList<Key> steps) implements Key {}

  record Chain(Chain next, int last) {}

  record Stock(ValueMap<String, BigDecimal> prices, Instant since, Duration lasts) {}

  record Plain(Map<String, Integer> counts) {}

  record Leaky(ValueMap<String, List<String>> lists) {}

  record Plot(Region land) {}

  record Plots(Plot first, ValueMap<Plot, String> owners) {}

  @Test
  void editsAgreeWithATreeMapAndLeaveTheOriginalAlone() {
    Random random = new Random(1);
    Map<Integer, Integer> expected = new TreeMap<>();
    ValueMap<Integer, Integer> map = ValueMap.of();
    for (int step = 0; step < 500; step++) {
      Map<Integer, Integer> before = Map.copyOf(expected);
      ValueMap<Integer, Integer> original = map;
      int key = random.nextInt(-20, 20);
      if (random.nextBoolean()) {
        expected.put(key, step);
        map = map.with(key, step);
      } else {
        expected.remove(key);
        map = map.without(key);
      }
      assertThat(map).containsExactlyEntriesOf(expected).hasSameHashCodeAs(expected);
      assertThat(original).isEqualTo(before);
    }
  }

  @Test
  void keysHaveOneOrderHoweverTheyAreGiven() {
    assertOrder(
        List.of(
            new At(-1, "z"),
            new At(2, null),
            new At(2, "a"),
            new At(10, "a"),
            new Route(ValueList.of()),
            new Route(ValueList.of(Side.LEFT)),
            new Route(ValueList.of(Side.LEFT, Side.LEFT)),
            new Route(ValueList.of(Side.RIGHT)),
            Side.LEFT,
            Side.RIGHT));
    assertOrder(Stream.of("-2", "1.0", "1.00", "1E+999999999").map(BigDecimal::new).toList());
    assertOrder(List.of(-0.0, 0.0, Double.NaN));
    assertOrder(List.of(new EntityId(2), new EntityId(10)));
    assertOrder(List.of(ValueMap.of(), ValueMap.of("a", 1), ValueMap.of("a", 2)));
  }

  private static void assertOrder(List<?> sorted) {
    for (int seed = 0; seed < 10; seed++) {
      List<Object> shuffled = new ArrayList<>(sorted);
      Collections.shuffle(shuffled, new Random(seed));
      Map<Object, Integer> given = new LinkedHashMap<>();
      shuffled.forEach(key -> given.put(key, sorted.indexOf(key)));
      ValueMap<Object, Integer> map = ValueMap.copyOf(given);
      assertThat(List.copyOf(map.keySet())).isEqualTo(sorted);
      assertThat(given).isEqualTo(map);
      assertThat(map.get(new Object())).isNull();
    }
  }

  @Test
  void keysOfAnyDepthAreCompared() {
    Chain one = new Chain(null, 1);
    Chain two = new Chain(null, 2);
    for (int link = 0; link < 50_000; link++) {
      one = new Chain(one, 0);
      two = new Chain(two, 0);
    }
    assertThat(ValueMap.of(two, "two", one, "one").values()).containsExactly("one", "two");
  }

  @Test
  void nothingChangesItAndBadEntriesAreRefused() {
    ValueMap<String, Integer> map = ValueMap.of("a", 1);
    Stream.<Runnable>of(
            map::clear,
            () -> map.put("b", 2),
            () -> map.remove("a"),
            () -> map.replaceAll((key, value) -> 2),
            () -> map.values().removeIf(value -> true))
        .forEach(
            edit ->
                assertThatThrownBy(edit::run).isInstanceOf(UnsupportedOperationException.class));
    assertThatThrownBy(() -> map.with("b", null)).hasMessage("a value of a ValueMap is null");
    assertThatThrownBy(() -> ValueMap.of("a", 1, "b", 2, "a", 3)).hasMessageContaining("a twice");
  }

  @Test
  void declarationSaysWhatToUse() {
    assertThatThrownBy(() -> ValueType.of(Plain.class))
        .hasMessageContainingAll("Plain.counts", "use a ValueMap");
    assertThatThrownBy(() -> ValueType.of(Leaky.class))
        .hasMessageContainingAll("Leaky.lists[]", "use a ValueList");
    assertThatThrownBy(() -> ValueType.of(Plots.class))
        .hasMessageContainingAll("Plots.owners[key].land", "no order");
    assertThatThrownBy(() -> ValueType.of(ValueMap.class)).hasMessageContaining("Field.ofMap");
  }

  @Test
  void stateHashSeesEachPartAndNotTheOrderOfInsertion() {
    BigDecimal one = BigDecimal.ONE;
    ValueMap<String, BigDecimal> prices = ValueMap.of("a", one, "b", one);
    Stock stock = new Stock(prices, Instant.EPOCH, Duration.ZERO);
    assertThat(hashOf(new Stock(ValueMap.of("b", one, "a", one), Instant.EPOCH, Duration.ZERO)))
        .isEqualTo(hashOf(stock));
    assertThat(
            Stream.of(
                    stock,
                    new Stock(prices.without("a"), Instant.EPOCH, Duration.ZERO),
                    new Stock(prices.without("b"), Instant.EPOCH, Duration.ZERO),
                    new Stock(prices.with("a", one.negate()), Instant.EPOCH, Duration.ZERO),
                    new Stock(prices.with("a", one.movePointLeft(1)), Instant.EPOCH, Duration.ZERO),
                    new Stock(prices, Instant.ofEpochSecond(1), Duration.ZERO),
                    new Stock(prices, Instant.ofEpochSecond(0, 1), Duration.ZERO),
                    new Stock(prices, Instant.EPOCH, Duration.ofSeconds(1)),
                    new Stock(prices, Instant.EPOCH, Duration.ofNanos(1)))
                .map(ValueMapTest::hashOf))
        .doesNotHaveDuplicates();
  }

  /** Saves depend on it. */
  @Test
  void stateHashIsPinned() {
    ValueMap<String, BigDecimal> prices =
        ValueMap.of("b", new BigDecimal("-1.50"), "a", BigDecimal.TEN);
    assertThat(hashOf(new Stock(prices, Instant.ofEpochSecond(7, 8), Duration.ofMillis(-1))))
        .isEqualTo("c256cddc5835f732");
  }

  private static String hashOf(Stock stock) {
    ValueField<Stock> field = Field.ofValue("stock", Stock.class);
    Model model =
        Model.builder()
            .dimension(
                "shop", d -> d.variables(field).onCreate(dim -> dim.variables().set(field, stock)))
            .build();
    try (LocalSimulation world = LocalSimulation.start(model)) {
      return world.snapshot().stateHash();
    }
  }
}
