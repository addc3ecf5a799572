package dev.orrery.persistence;

import static dev.orrery.Upgrade.Part.CLASS;
import static dev.orrery.Upgrade.Part.COMPONENT;
import static dev.orrery.Upgrade.Part.CONSTANT;
import static dev.orrery.persistence.Stores.assertRefused;
import static dev.orrery.persistence.Stores.home;
import static dev.orrery.persistence.Stores.load;
import static dev.orrery.persistence.Stores.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.ValueField;
import dev.orrery.ValueList;
import dev.orrery.ValueMap;
import dev.orrery.internal.format.ByteSource;
import dev.orrery.internal.format.MalformedException;
import dev.orrery.internal.format.ValueReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedMapsAndDecimalsTest {
  record Extremes(ValueList<BigDecimal> numbers, ValueMap<Instant, Duration> times) {}

  record Tree(ValueMap<String, Tree> branches) {}

  enum Ore {
    COAL,
    IRON,
    TIN
  }

  enum Metal {
    TIN,
    ZINC
  }

  record Bag(ValueMap<Ore, Long> ores) {}

  record Purse(ValueMap<Metal, BigDecimal> ores, ValueMap<String, Instant> visits) {}

  record Price(BigDecimal amount) {}

  record Rough(double amount) {}

  private static <T> Model.Builder holding(ValueField<T> field, T value) {
    return home(d -> d.variables(field).onCreate(dim -> dim.variables().set(field, value)));
  }

  private static <T> T read(Saves saves, Model.Builder model, ValueField<T> field) {
    return load(saves, model).dimension("home").variables().get(field);
  }

  @Test
  void extremesComeBackEqual() {
    ValueField<Extremes> field = Field.ofValue("it", Extremes.class);
    Extremes value =
        new Extremes(
            ValueList.of(
                new BigDecimal("0.00"),
                BigDecimal.valueOf(-128, Integer.MIN_VALUE),
                BigDecimal.valueOf(128, Integer.MAX_VALUE),
                new BigDecimal(new BigInteger(20_000_000, new Random(1)), 2)),
            ValueMap.of(
                Instant.MAX, Duration.ofSeconds(Long.MIN_VALUE),
                Instant.MIN, Duration.ofSeconds(Long.MAX_VALUE, 999_999_999)));
    Model.Builder model = holding(field, value);

    assertThat(read(saved(model, 0), model, field).equals(value)).isTrue();
  }

  @Test
  void mapsOfAnyDepthComeBack() {
    ValueField<Tree> field = Field.ofValue("it", Tree.class);
    Tree tree = new Tree(ValueMap.of());
    for (int level = 0; level < 20_000; level++) {
      tree = new Tree(ValueMap.of("on", tree));
    }
    Model.Builder model = holding(field, tree);

    int depth = 0;
    for (Tree at = read(saved(model, 0), model, field); at != null; at = at.branches.get("on")) {
      depth++;
    }
    assertThat(depth).isEqualTo(20_001);
  }

  @Test
  void upgradeRenamesDropsAndWidensInsideAMapAndSortsItAgain() {
    Bag bag = new Bag(ValueMap.of(Ore.COAL, 1L, Ore.IRON, Long.MAX_VALUE, Ore.TIN, 3L));
    Saves saves = saved(holding(Field.ofValue("it", Bag.class), bag), 0);
    ValueField<Purse> field = Field.ofValue("it", Purse.class);

    Purse purse = read(saves, withIronAs("ZINC", field), field);

    assertThat(purse).hasToString("Purse[ores={TIN=3, ZINC=9223372036854775807}, visits={}]");
    assertRefused(saves, withIronAs("TIN", field), "two keys of a map", "TIN");
  }

  private static Model.Builder withIronAs(String name, ValueField<Purse> field) {
    return home(d -> d.variables(field))
        .version(
            2,
            u ->
                u.rename(CLASS, "Bag", "Purse")
                    .rename(CLASS, "Ore", "Metal")
                    .rename(CONSTANT, "Ore.IRON", name)
                    .drop(CONSTANT, "Ore.COAL")
                    .widen(COMPONENT, "Bag.ores"));
  }

  @Test
  void decimalIsNeverRoundedByAnUpgrade() {
    Saves saves = saved(holding(Field.ofValue("it", Price.class), new Price(BigDecimal.TEN)), 0);
    Model.Builder rough =
        home(d -> d.variables(Field.ofValue("it", Rough.class)))
            .version(2, u -> u.rename(CLASS, "Price", "Rough").widen(COMPONENT, "Price.amount"));

    assertRefused(saves, rough, "BigDecimal", "double");
  }

  @ParameterizedTest
  @CsvSource({
    "130000, impossible decimal",
    "1380808080200101, impossible decimal",
    "1300ffffffff0701, oversized",
    "14feffffffffffffff7f00, impossible instant",
    "14008094ebdc03, 1000000000 nanoseconds",
    "1500ffffffffffffffffff01, impossible time",
    "1500, ends too soon"
  })
  void damagedValueIsNamed(String hex, String fault) {
    ValueReader reader = new ValueReader(ByteSource.of(HexFormat.of().parseHex(hex)));

    assertThatThrownBy(reader::read)
        .isInstanceOf(MalformedException.class)
        .hasMessageContaining(fault);
  }
}
