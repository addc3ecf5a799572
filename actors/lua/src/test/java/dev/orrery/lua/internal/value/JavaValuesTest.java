package dev.orrery.lua.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Box;
import dev.orrery.EntityId;
import dev.orrery.Region;
import dev.orrery.TimerId;
import dev.orrery.ValueList;
import dev.orrery.lua.LuaValue;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JavaValuesTest {
  enum Mood {
    CALM,
    ANGRY {}
  }

  record Point(int x, int y) {
    Point {
      if (x < 0) {
        throw new IllegalStateException("x is negative");
      }
    }
  }

  sealed interface Step {}

  record Walk(Point to) implements Step {}

  sealed interface Idle extends Step {}

  record Rest() implements Idle {}

  sealed interface Clash {}

  record Typed(String type) implements Clash {}

  sealed interface Maybe<T> {}

  record Some<U>(U value) implements Maybe<U> {}

  record Pair<A, B>(A first, List<B> rest) {}

  record Plan(ValueList<Step> steps, LuaValue note, @Nullable String name) {}

  record Chain(@Nullable Chain next) {}

  record Counts(Map<Integer, ? extends Short> counts) {}

  record Everything(
      boolean flag,
      byte tiny,
      short small,
      long large,
      float rough,
      double fine,
      char letter,
      Integer boxed,
      Mood mood,
      UUID uuid,
      EntityId entity,
      TimerId timer,
      Map<Mood, List<Point>> places,
      Pair<Integer, Mood> pair,
      Maybe<Long> maybe,
      Plan plan,
      Region region) {}

  private static @Nullable Object toJava(@Nullable Object lua, Type type) {
    return LuaToJava.convert(lua, type, "value");
  }

  @Test
  void everyKindOfValueComesBackEqual() {
    Everything value =
        new Everything(
            true,
            Byte.MIN_VALUE,
            Short.MAX_VALUE,
            Long.MIN_VALUE,
            0.1f,
            -0.0,
            '€',
            7,
            Mood.ANGRY,
            new UUID(-1, 2),
            new EntityId(-1),
            new TimerId(17),
            Map.of(Mood.CALM, List.of(new Point(1, 2))),
            new Pair<>(1, List.of(Mood.CALM)),
            new Some<>(3L),
            new Plan(
                ValueList.of(new Rest(), new Walk(new Point(3, 4))),
                new LuaValue("{me=@1}"),
                "é\0😀"),
            Region.of(Box.sized(2, 1), new float[] {0.1f, -2}));
    assertThat(LuaValue.of(value).as(Everything.class)).isEqualTo(value);
  }

  @Test
  void arraysComeBackAndBytesAreAString() {
    assertThat(LuaValue.of(new byte[] {0, -1})).hasToString("\"\\000\\255\"");
    assertThat(LuaValue.of(new byte[] {0, -1}).as(byte[].class)).containsExactly(0, -1);
    assertThat(LuaValue.of(new int[][] {{1, 2}, {}}).as(int[][].class))
        .isDeepEqualTo(new int[][] {{1, 2}, {}});
    assertThat(LuaValue.of(5).as(int.class)).isEqualTo(5);
  }

  @Test
  void variantsIdsAndRegionsHaveTheFormThatScriptsRead() {
    assertThat(LuaValue.of(new Walk(new Point(1, 2)))).hasToString("{to={x=1,y=2},type=\"Walk\"}");
    assertThat(LuaValue.of(new TimerId(17))).hasToString("\"0:17\"");
    Region region = Region.of(Box.sized(2, 1), new byte[] {1, -1});
    assertThat(LuaValue.of(region))
        .hasToString(
            "{box={maxX=1,maxY=0,maxZ=0,minX=0,minY=0,minZ=0},cells={1,-1},type=\"byte\"}");
    assertThat(LuaValue.of(region).as(Region.class)).isEqualTo(region);
  }

  @Test
  void missingKeysAreEmptyAndUnknownOnesAreIgnored() {
    assertThat(
            toJava(
                Graphs.table("other", new CompiledFunction(""), new LuaTable(), 1.0), Plan.class))
        .isEqualTo(new Plan(ValueList.of(), LuaValue.NIL, null));
    assertThat(toJava(new LuaTable(), Void.class)).isNull();
    assertThat(LuaValue.of(null).isNil()).isTrue();
  }

  @Test
  void untypedTablesAreListsOrMapsInOneOrder() {
    Map<Object, Object> map = new LuaValue("{7,[true]={},a={1,\"é\"},b={[2]=1}}").asMap();
    assertThat(map).hasToString("{1.0=7.0, true={}, a=[1.0, é], b={2.0=1.0}}").isUnmodifiable();
    assertThat(new LuaValue("{1}").asList()).containsExactly(1.0).isUnmodifiable();
    assertThat(new LuaValue("{}").asList()).isEmpty();
    assertThat(toJava(Graphs.table(2.0, "b", 1.0, "a"), Object.class)).isEqualTo(List.of("a", "b"));
  }

  @Test
  void neitherTheOrderOfAMapNorTheIdentityOfObjectsShowsInLua() {
    LuaTable table =
        (LuaTable)
            JavaToLua.convert(new TreeMap<>(Map.of("a", 1, "b", 2)).descendingMap(), "value");
    assertThat(Objects.requireNonNull(table).keys).containsExactly("a", "b");
    Point point = new Point(1, 2);
    assertThat(LuaValue.of(List.of(point, point)))
        .isEqualTo(LuaValue.of(List.of(point, new Point(1, 2))));
  }

  @Test
  void deepGraphsConvertAndKeepTheirSharing() {
    List<?> list =
        (List<?>) Objects.requireNonNull(toJava(Graphs.nested(Graphs.DEEPEST, 2), Object.class));
    assertThat(System.identityHashCode(list.get(0)))
        .isEqualTo(System.identityHashCode(list.get(1)));
    LuaValue chain =
        new LuaValue("{next=".repeat(Graphs.DEEPEST - 1) + "{}" + "}".repeat(Graphs.DEEPEST - 1));
    assertThat(LuaValue.of(chain.as(Chain.class))).isEqualTo(chain);
  }

  static Stream<Arguments> misfits() {
    return Stream.of(
        Arguments.of("{x=1}", Point.class, "value.y is nil, and must be a whole number"),
        Arguments.of("{x=1.5}", Point.class, "value.x is 1.5, and must be a whole number"),
        Arguments.of("{x=-1,y=0}", Point.class, "value cannot be made into a Point: x is negative"),
        Arguments.of(
            "128", byte.class, "value is 128, and must be a whole number from -128 to 127"),
        Arguments.of("9.223372036854776e+18", long.class, "value is 9.223372036854776e+18, and"),
        Arguments.of("1e+39", float.class, "value is 1e+39, and must be in the range of a float"),
        Arguments.of("\"1\"", double.class, "value is \"1\", and must be a number"),
        Arguments.of("\"ab\"", char.class, "value is \"ab\", and must be one character"),
        Arguments.of("nil", String.class, "value is nil, and must be a String"),
        Arguments.of(
            "\"calm\"", Mood.class, "value is \"calm\", and must be one of \"CALM\", \"ANGRY\""),
        Arguments.of("\"1-2-3-4-5\"", UUID.class, "value is \"1-2-3-4-5\", and must be a UUID"),
        Arguments.of("17", EntityId.class, "value is 17, and must be an id"),
        Arguments.of(
            "{steps={{}}}",
            Plan.class,
            "value.steps[1].type is nil, and must be one of \"Rest\", \"Walk\""),
        Arguments.of("{type=\"Typed\"}", Clash.class, "value is a Typed, whose component \"type\""),
        Arguments.of(
            "{1,[3]=3}", List.class, "value must be a list, but has the key 3 and nothing at [2]"),
        Arguments.of("{counts={a=1}}", Counts.class, "a key of value.counts is \"a\""),
        Arguments.of("{counts={0.5}}", Counts.class, "value.counts[1] is 0.5"),
        Arguments.of("{next=@1}", Chain.class, "value.next is a table that contains itself"),
        Arguments.of("{type=\"int\"}", Region.class, "value.box is nil"),
        Arguments.of("{}", Set.class, "value cannot be a java.util.Set"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void whatDoesNotFitItsTypeIsRefusedByPath(String literal, Class<?> type, String message) {
    assertThatThrownBy(() -> new LuaValue(literal).as(type))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void whatLuaCannotHoldIsRefusedByPath() {
    assertRefused(
        List.of((1L << 53) + 1), "value[1] is 9007199254740993, which no Lua number holds");
    assertRefused(Long.MAX_VALUE, "value is 9223372036854775807");
    assertRefused(Map.of("a", Set.of()), "value.a is a java.util.");
    assertRefused(Arrays.asList(1, null), "value[2] is nil");
    assertRefused(Map.of(1, "a", 1L, "b"), "value[1] is there twice");
    assertRefused(Map.of(Double.NaN, 1), "value has nan as a key");
    assertRefused(Map.of(new Point(1, 2), 1), "a key of value is a dev.orrery");
    assertThatThrownBy(() -> new LuaValue("hello")).hasMessageContaining("LuaValue.of");
    assertRefused(Collections.nCopies(1_000, "x".repeat(1 << 20)), "over 256 MiB");
    Object[] loop = new Object[2];
    Arrays.fill(loop, loop);
    assertRefused(loop, "is more than 10000 deep, or contains itself");
  }

  private static void assertRefused(Object java, String message) {
    assertThatThrownBy(() -> JavaToLua.convert(java, "value"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "17", "0:", "-1:1", "0:017", "0:1 ", "16777216:1", "0:1099511627776"})
  void idsHaveOneSpelling(String text) {
    assertThatThrownBy(() -> Scalars.parseId(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("is not an id");
  }
}
