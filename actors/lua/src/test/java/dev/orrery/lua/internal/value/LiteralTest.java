package dev.orrery.lua.internal.value;

import static dev.orrery.lua.internal.value.Graphs.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LiteralTest {
  private static String write(@Nullable Object value) {
    return Literal.write(value, "value");
  }

  @Test
  void randomGraphsComeBackAsTheyWere() {
    Graphs.forSeeds(
        1_000,
        random -> {
          LuaTable graph = Graphs.random(random);
          String stored =
              new String(write(graph).getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
          Graphs.assertSame(Literal.read(stored), graph, new HashMap<>());
        });
  }

  @Test
  void equalGraphsHaveOneText() {
    Graphs.forSeeds(
        1_000,
        random -> {
          LuaTable graph = Graphs.random(random);
          assertThat(write(Graphs.shuffled(graph, random, new IdentityHashMap<>())))
              .isEqualTo(write(graph));
        });
  }

  @Test
  void damagedTextIsRefusedOrIsTheOneTextOfAnotherValue() {
    Graphs.forSeeds(
        5_000,
        random -> {
          StringBuilder text = new StringBuilder(write(Graphs.random(random)));
          int at = random.nextInt(text.length());
          String junk = "{}[]<>@=,\"\\019-.ea é";
          switch (random.nextInt(3)) {
            case 0 -> text.deleteCharAt(at);
            case 1 -> text.setLength(at);
            default -> text.insert(at, junk.charAt(random.nextInt(junk.length())));
          }
          Object value;
          try {
            value = Literal.read(text.toString());
          } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("the Lua literal is damaged at character");
            return;
          }
          assertThat(write(value)).isEqualTo(text.toString());
        });
  }

  /** Saves hold this form, so this text may never change. */
  @Test
  void theStoredFormStaysAsItIs() {
    LuaTable vector = table("z", -0.0, "y", 0.1 + 0.2, "x", 1e15);
    vector.metatable = "__builtin:vector";
    LuaTable root =
        table(
            "end",
            Double.NaN,
            2.0,
            vector,
            "b",
            vector,
            4.0,
            Double.MIN_VALUE,
            true,
            2e23,
            -0.0,
            Double.NEGATIVE_INFINITY,
            false,
            0.25,
            "B",
            new LuaTable(),
            1.0,
            LuaStrings.toLua("é😀\u2028") + "\0001\377\"\\\n\r\t\177");
    root.put("me", root);
    assertThat(write(root))
        .isEqualTo(
            """
            {"é😀\\226\\128\\168\\0001\\255\\"\\\\\\n\\r\\t\\127",\
            <"__builtin:vector">{x=1e+15,y=0.30000000000000004,z=-0},\
            [false]=0.25,[true]=2e+23,[0]=-inf,[4]=4.94065645841247e-324,\
            B={},b=@2,["end"]=nan,me=@1}\
            """);
    assertThat(write(null)).isEqualTo("nil");
    assertThat(Literal.read("nil")).isNull();
  }

  @Test
  void everyPairOfBytesComesBack() {
    StringBuilder bytes = new StringBuilder();
    IntStream.range(0, 1 << 16)
        .forEach(i -> bytes.append((char) (i >> 8)).append((char) (i & 0xff)));
    assertThat(Literal.read(write(bytes.toString()))).isEqualTo(bytes.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " 1",
        "1.0",
        "01",
        "1d",
        "0x1p0",
        "NaN",
        "{nil}",
        "{1,}",
        "{,1}",
        "{1}}",
        "{b=1,a=2}",
        "{a=1,a=1}",
        "{a=1,2}",
        "{[1]=1}",
        "{1,[1]=1}",
        "{[-0]=1}",
        "{[nan]=1}",
        "{[\"a\"]=1}",
        "{end=1}",
        "{[{}]=1}",
        "{@2}",
        "{@0}",
        "@1",
        "\"a",
        "\"\\97\"",
        "\"\\097\"",
        "\"\\256\"",
        "\"\n\"",
        "<\"a\">1"
      })
  void anyOtherSpellingIsDamage(String text) {
    assertThatThrownBy(() -> Literal.read(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("the Lua literal is damaged at character");
  }

  @Test
  void functionsAndTablesAsKeysAreRefusedByPath() {
    assertThatThrownBy(
            () -> write(table("items", table(3.0, table("f", new CompiledFunction(""))))))
        .hasMessage("value.items[3].f is a function, which cannot be stored");
    assertThatThrownBy(() -> write(table("a b", table(new LuaTable(), true))))
        .hasMessageStartingWith("value[\"a b\"] has a table as a key");
  }

  @Test
  void deepGraphsWithHeavySharingStaySmall() {
    String text = write(Graphs.nested(Graphs.DEEPEST, 2));
    assertThat(text.length()).isLessThan(10 * Graphs.DEEPEST);
    assertThat(write(Literal.read(text))).isEqualTo(text);
  }
}
