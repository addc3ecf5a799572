package dev.orrery;

import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ValuesTest {
  enum Colour {
    RED,
    GREEN {
      @Override
      public String toString() {
        return "g";
      }
    }
  }

  enum Counter {
    ONLY;
    int count;
  }

  sealed interface Shape {}

  record Circle(double radius, Colour colour) implements Shape {}

  record Group(ValueList<Shape> parts, EntityId maker, UUID player, Group outer) implements Shape {}

  record Listy(List<String> items) {}

  record Setty(Set<String> items) {}

  record Deep(ValueList<Listy> lists) {}

  record Grid(int[] cells) {}

  record Box<T>(T content) {}

  record Holder(Entity entity) {}

  sealed interface Leaky {}

  static final class Open implements Leaky {}

  record Chain(int n, Chain next) {}

  @Test
  void typeThatCouldChangeIsRefusedWithThePathToTheFault() {
    Map<Class<?>, String> faults =
        Map.of(
            StringBuilder.class, "StringBuilder: it is a java.lang.StringBuilder",
            Object.class, "Object: it is a java.lang.Object",
            Listy.class, "Listy.items: it is a java.util.List",
            Setty.class, "Setty.items: it is a java.util.Set",
            Deep.class, "Deep.lists[].items",
            Grid.class, "Grid.cells: it is a int[]",
            Box.class, "Box.content",
            Holder.class, "use an EntityId",
            Leaky.class, "Leaky(Open)",
            Counter.class, "count is not final");
    faults.forEach(
        (type, fault) -> {
          List<Runnable> declarations =
              List.of(
                  () -> Field.ofValue("f", type),
                  () -> Field.ofList("f", type),
                  () -> Field.ofMap("f", type, String.class),
                  () -> Field.ofMap("f", String.class, type));
          declarations.forEach(
              declare ->
                  assertThatThrownBy(declare::run)
                      .isInstanceOf(IllegalArgumentException.class)
                      .hasMessageContaining(fault));
        });
  }

  @Test
  void messagesAndTimersMustBeValuesToo() {
    assertThatThrownBy(() -> model().dimension("a", d -> d.onMessage(Listy.class, (dim, m) -> {})))
        .hasMessageContaining("Listy.items");
    assertThatThrownBy(() -> model().onEntityTimer(Grid.class, (dim, e, m) -> {}))
        .hasMessageContaining("Grid.cells");
  }

  @Test
  void recordsAndSealedTypesAreHashedByTheirContent() {
    ValueField<Shape> field = Field.ofValue("shape", Shape.class);
    Function<Colour, Shape> shape =
        colour ->
            new Group(ValueList.of(new Circle(1, colour)), new EntityId(4), new UUID(1, 2), null);

    Snapshot red = holding(field, shape.apply(Colour.RED));

    assertThat(red.dimension("home").variables().get(field)).isEqualTo(shape.apply(Colour.RED));
    assertThat(red.stateHash())
        .isEqualTo(holding(field, shape.apply(Colour.RED)).stateHash())
        .isNotEqualTo(holding(field, shape.apply(Colour.GREEN)).stateHash());
  }

  @Test
  void valueOfAnyDepthCanBeHashed() {
    ValueField<Chain> field = Field.ofValue("chain", Chain.class);
    IntFunction<String> hashWithInnermost =
        n -> {
          Chain chain = new Chain(n, null);
          for (int i = 0; i < 100_000; i++) {
            chain = new Chain(i, chain);
          }
          return holding(field, chain).stateHash();
        };

    assertThat(hashWithInnermost.apply(1)).isNotEqualTo(hashWithInnermost.apply(2));
  }

  @Test
  void objectWithACodecIsCopiedInAndOut() {
    ValueField<BitSet> field =
        Field.ofValue(
            "bits",
            ValueType.coded(BitSet.class, byte[].class, BitSet::toByteArray, BitSet::valueOf));
    BitSet bits = BitSet.valueOf(new long[] {5});
    Snapshot world = holding(field, bits);
    Fields variables = world.dimension("home").variables();

    bits.set(40);
    variables.get(field).set(41);

    assertThat(variables.get(field)).isEqualTo(BitSet.valueOf(new long[] {5}));
    assertThat(world.stateHash()).isNotEqualTo(holding(field, bits).stateHash());
  }

  @Test
  void codecMustMakeAValue() {
    assertThatThrownBy(() -> ValueType.coded(Date.class, Date.class, d -> d, d -> d))
        .hasMessageContaining("java.util.Date");
    ValueField<Date> field =
        Field.ofValue("date", ValueType.coded(Date.class, long.class, Date::getTime, Date::new));
    assertThat(holding(field, new Date(7)).dimension("home").variables().get(field))
        .isEqualTo(new Date(7));
  }

  private static <T> Snapshot holding(ValueField<T> field, T value) {
    return after(
        model()
            .dimension(
                "home", d -> d.variables(field).onCreate(dim -> dim.variables().set(field, value))),
        0);
  }
}
