package dev.orrery.lua.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
  private static final long ROOM = 1 << 20;

  private static String parsed(String json) {
    return Literal.write(LuaJsonReader.parse(json, null, 10, ROOM), "value");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [10, {"a":false}]             | {10,{a=false}}
          [1, null, 3]                  | {1,[3]=3}
          {"a":1,"b":2,"a":3,"b":null}  | {a=3}
          /* note */ [[], {},] // end   | {{},{}}
          [-0, 1E2, 12345678901234567890] | {-0,100,1.2345678901234567e+19}
          "\\u00e9\\ud83d\\ude00\\u0000"  | "é😀\\000"
          null                          | nil
          """)
  void textBecomesValues(String json, String literal) {
    assertThat(parsed(json)).isEqualTo(literal);
  }

  @Test
  void nullCanHaveAStandInAndAByteOrderMarkIsSkipped() {
    assertThat(
            Literal.write(
                LuaJsonReader.parse("\357\273\277[null,{\"a\":null}]", false, 10, ROOM), "value"))
        .isEqualTo("{false,{a=false}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[1",
        "[1}",
        "{a:1}",
        "1 2",
        "[NaN]",
        "+1",
        "1e999",
        "\"a",
        "[1,,2]",
        "\377",
        "[[[[[[[[[[[]]]]]]]]]]]"
      })
  void mistakeGivesItsPlaceAndNoAdviceOnJackson(String json) {
    assertThatThrownBy(() -> parsed(json))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith("bad JSON at line 1, column")
        .hasMessageNotContaining("Feature")
        .hasMessageNotContaining("Source");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {10,{a=false}}      | [10,{"a":false}]
          {1,[4]=0.5,[6]=6}   | [1,null,null,0.5,null,6]
          {a={},b={1},c=@3}   | {"a":null,"b":[1],"c":[1]}
          "\\001\\n\\"/"      | "\\u0001\\n\\"/"
          nil                 | null
          """)
  void valuesBecomeText(String literal, String json) {
    assertThat(LuaJsonWriter.write(Literal.read(literal), false, ROOM)).isEqualTo(json);
  }

  @Test
  void styledTextHasSortedKeysOnLinesOfTheirOwn() {
    assertThat(
            LuaJsonWriter.write(Graphs.table("b", Graphs.table(1.0, true), "a", 1.0), true, ROOM))
        .isEqualTo("{\n\t\"a\": 1,\n\t\"b\": [\n\t\ttrue\n\t]\n}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {a={1,b=2}}   | value.a has both strings and numbers as keys
          {[0]=1}       | value has the key 0
          {[1.5]=1}     | value has the key 1.5
          {[true]=1}    | value has the key true
          {a=nan}       | value.a is nan
          {inf}         | value[1] is inf
          {a={@1}}      | value.a[1] is a table that contains itself
          {[1e+300]=1}  | value[1e+300] takes the JSON text over
          """)
  void whatJsonCannotHoldIsRefusedByPath(String literal, String message) {
    assertThatThrownBy(() -> LuaJsonWriter.write(Literal.read(literal), false, ROOM))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageStartingWith(message);
  }

  /** A script may store the text, so an upgrade of Jackson must not change it. */
  @Test
  void onlyControlBytesQuotesAndBackslashesAreEscaped() {
    String bytes = "\0\b\t\n\13\f\r\37\"\\/<\177\200\303\251\377";
    String json = "\"\\u0000\\b\\t\\n\\u000b\\f\\r\\u001f\\\"\\\\/<\177\200\303\251\377\"";

    assertThat(LuaJsonWriter.write(Graphs.table(bytes, bytes), false, ROOM))
        .isEqualTo("{" + json + ":" + json + "}");
  }

  @Test
  void escapesCountTowardsTheLimit() {
    LuaTable value = Graphs.table("a", "\0".repeat(10_000));

    assertThat(LuaJsonWriter.write(value, false, 60_008)).hasSize(60_008);
    assertThatThrownBy(() -> LuaJsonWriter.write(value, false, 60_007))
        .hasMessage("value takes the JSON text over 60007 bytes");
    assertThatThrownBy(() -> LuaJsonWriter.write(value, false, 20_000))
        .hasMessage("value.a takes the JSON text over 20000 bytes");
  }

  @Test
  void functionsAreRefused() {
    assertThatThrownBy(
            () -> LuaJsonWriter.write(Graphs.table("f", new CompiledFunction("")), false, ROOM))
        .hasMessage("value.f is a function, which JSON cannot hold");
  }

  @Test
  void bytesAndNumbersComeBackUnchanged() {
    Graphs.forSeeds(
        3_000,
        random -> {
          double number = Graphs.number(random);
          LuaTable list =
              Graphs.table(1.0, Graphs.string(random), 3.0, Double.isFinite(number) ? number : 0);
          LuaTable value = Graphs.table(Graphs.string(random), list);
          Graphs.assertSame(
              LuaJsonReader.parse(
                  LuaJsonWriter.write(value, random.nextBoolean(), ROOM), null, 2, ROOM),
              value,
              new HashMap<>());
        });
  }

  @Test
  void depthNeedsNoStackAndSharingStopsAtTheSize() {
    String json = LuaJsonWriter.write(Graphs.nested(Graphs.DEEPEST, 1), false, ROOM);
    assertThat(
            LuaJsonWriter.write(
                LuaJsonReader.parse(json, null, Graphs.DEEPEST, Long.MAX_VALUE),
                false,
                json.length()))
        .isEqualTo(json);
    assertThatThrownBy(() -> LuaJsonWriter.write(Graphs.nested(100, 2), false, ROOM))
        .hasMessageEndingWith("takes the JSON text over 1048576 bytes");
    assertThatThrownBy(() -> LuaJsonWriter.write("ab", false, 3))
        .hasMessageEndingWith("over 3 bytes");
  }
}
