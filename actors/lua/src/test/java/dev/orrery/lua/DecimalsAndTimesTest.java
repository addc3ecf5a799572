package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.ValueField;
import dev.orrery.ValueMap;
import dev.orrery.runtime.Simulation;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DecimalsAndTimesTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  record Offer(ValueMap<Integer, BigDecimal> prices, Instant since, Duration lasts) {}

  @Test
  void aRunningScriptReadsAndWritesThemInFields() {
    Offer first =
        new Offer(
            ValueMap.of(5, new BigDecimal("12.50")),
            Instant.ofEpochSecond(1_900_000_000, 1),
            Duration.ofMillis(1500));
    ValueField<Offer> offer = Field.ofValue("offer", Offer.class, first);
    ValueField<Instant> ends = Field.ofValue("ends", Instant.class, Instant.EPOCH);
    Kind shop = Kind.of("shop", offer, ends);
    String text =
        """
        orrery.on_tick(function()
          local shop = dim.spawn("shop")
          local offer = shop.offer
          offer.prices[-1] = ("%.2f"):format(offer.prices[5] * 2)
          shop.offer, shop.ends = offer, math.floor(offer.since) + offer.lasts
        end)
        """;
    LuaScript script = scripts.engine().script(LuaSource.of(Scripts.FILE, text));
    Simulation world =
        scripts.start(Model.builder().kinds(shop).dimension("town", script::attachTo).build());

    world.step();

    var only = world.snapshot().dimension("town").all(shop).iterator().next();
    assertThat(only.get(offer))
        .isEqualTo(
            new Offer(
                first.prices().with(-1, new BigDecimal("25.00")), first.since(), first.lasts()));
    assertThat(only.get(ends)).isEqualTo(Instant.ofEpochMilli(1_900_000_001_500L));
  }

  @Test
  void theyAreStringsOfDigitsThatComeBackEqual() {
    ValueMap<Integer, BigDecimal> prices =
        ValueMap.of(1, new BigDecimal("12.50"), 5, new BigDecimal("1E+3"));
    Offer usual = new Offer(prices, Instant.ofEpochSecond(100, 1), Duration.ofMillis(-500));
    Offer extreme = new Offer(ValueMap.of(), Instant.MAX, Duration.ofSeconds(Long.MIN_VALUE));

    assertThat(LuaValue.of(usual).literal())
        .isEqualTo("{lasts=\"-0.5\",prices={\"12.50\",[5]=\"1E+3\"},since=\"100.000000001\"}");
    assertThat(LuaValue.of(usual).as(Offer.class)).isEqualTo(usual);
    assertThat(LuaValue.of(extreme).as(Offer.class)).isEqualTo(extreme);
  }

  @Test
  void luaMayGiveNumbersOrIsoText() {
    assertThat(new LuaValue("{lasts=0.1,prices={0.1},since=60}").as(Offer.class))
        .isEqualTo(
            new Offer(
                ValueMap.of(1, new BigDecimal("0.1")),
                Instant.ofEpochSecond(60),
                Duration.ofMillis(100)));
    assertThat(new LuaValue("{lasts=\"PT1M\",since=\"1970-01-01T00:00:02Z\"}").as(Offer.class))
        .isEqualTo(new Offer(ValueMap.of(), Instant.ofEpochSecond(2), Duration.ofMinutes(1)));
  }

  @Test
  void whatIsHugeOrNoNumberIsRefused() {
    for (Class<?> type : new Class<?>[] {BigDecimal.class, Instant.class, Duration.class}) {
      Stream.of("1e999999999", "0e-999999999", "9".repeat(1_000_000), "", true, Double.NaN)
          .map(LuaValue::of)
          .forEach(
              bad ->
                  assertThatThrownBy(() -> bad.as(type))
                      .isInstanceOf(IllegalArgumentException.class)
                      .hasMessageContaining("and must be"));
    }
    assertThatThrownBy(() -> LuaValue.of(1e18).as(Instant.class)).hasMessageContaining("1970");
    assertThatThrownBy(() -> LuaValue.of(1e19).as(Duration.class)).hasMessageContaining("seconds");
    assertThatThrownBy(() -> LuaValue.of(new BigDecimal("1e1000")))
        .hasMessageContaining("at most 1000 digits");
  }
}
