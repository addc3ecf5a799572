package dev.orrery.lua.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import party.iroiro.luajava.Lua;
import party.iroiro.luajava.lua51.Lua51;

class ValuePathTest {
  private static String printf(Lua lua, int digits, double number) {
    lua.getGlobal("string");
    lua.getField(-1, "format");
    lua.push("%." + digits + "g");
    lua.push(number);
    lua.pCall(2, 1);
    String text = Objects.requireNonNull(lua.toString(-1));
    lua.pop(2);
    return text;
  }

  @Test
  void numbersHaveTheDigitsThatLuaPrints() {
    try (Lua lua = new Lua51()) {
      lua.openLibraries();
      Graphs.forSeeds(
          10_000,
          random -> {
            double number = Graphs.number(random);
            if (Double.isFinite(number)) {
              assertThat(LuaNumbers.asInLua(number)).isEqualTo(printf(lua, 14, number));
              assertThat(LuaNumbers.exact(number))
                  .isEqualTo(
                      Stream.of(15, 16, 17)
                          .map(digits -> printf(lua, digits, number))
                          .filter(text -> Double.parseDouble(text) == number)
                          .findFirst()
                          .orElseThrow());
            }
          });
    }
  }

  @Test
  void stepsAreShortAndOnOneLine() {
    assertThat(
            Stream.of("name", 3.0, "a b", "x\n\33", true, new LuaTable(), "k".repeat(99))
                .map(ValuePath::step))
        .containsExactly(
            ".name",
            "[3]",
            "[\"a b\"]",
            "[\"x\\n\\027\"]",
            "[true]",
            "[a table]",
            "[\"" + "k".repeat(40) + "\"...]");
  }

  @Test
  void longPathLosesItsMiddle() {
    ValuePath path = ValuePath.named("value");
    for (int i = 1; i <= 100; i++) {
      path = path.at(i);
    }
    assertThat(path)
        .hasToString("value[1][2][3][4][5][6][7][8]<84 more>[93][94][95][96][97][98][99][100]");
  }

  @Test
  void typesHaveLuasNames() {
    assertThat(
            Stream.of(null, true, 1.0, "", new LuaTable(), new CompiledFunction(""))
                .map(ValuePath::typeOf))
        .containsExactly("nil", "boolean", "number", "string", "table", "function");
  }
}
