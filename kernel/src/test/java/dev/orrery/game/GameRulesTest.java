package dev.orrery.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.LocalSimulation;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GameRulesTest {
  private static final GameRule<Boolean> PVP = GameRule.ofBoolean("pvp", true);
  private static final GameRule<Integer> CAP = GameRule.ofInt("mobCap", 10, 0, 100);
  private static final GameRule<Double> PULL =
      GameRule.ofDouble("gravity", 9.8, 0, Double.POSITIVE_INFINITY);
  private static final GameRules RULES = GameRules.of(PVP, CAP, PULL);

  private final List<Integer> seen = new ArrayList<>();
  private final LocalSimulation world = Games.start(RULES::addTo, dim -> seen.add(CAP.get(dim)));

  @Test
  void ruleHasItsDefaultUntilItIsSet() {
    world.step();
    world.execute(CAP.set(100));
    world.step();

    assertThat(seen).containsExactly(10, 100);
    assertThat(CAP.defaultValue()).isEqualTo(10);
    assertThat(RULES.all()).containsExactly(PULL, CAP, PVP);
  }

  @ParameterizedTest
  @CsvSource({"PVP, False, false", "mobcap, ' +7 ', 7", "gravity, 25e-1, 2.5"})
  void ruleIsFoundAndSetFromText(String name, String text, String value) {
    world.execute(RULES.named(name).setFromText(text));

    assertThat(RULES.named(name).get(world.snapshot())).hasToString(value);
  }

  @ParameterizedTest
  @CsvSource({
    "pvp, 1, true or false",
    "mobCap, 1.5, a whole number from 0 to 100",
    "mobCap, 101, a whole number from 0 to 100",
    "mobCap, 4294967297, a whole number",
    "gravity, NaN, a number",
    "gravity, 1e999, a number",
    "gravity, 1f, a number",
    "gravity, -1, a number from 0.0"
  })
  void wrongTextIsRefusedWithWhatTheRuleTakes(String name, String text, String takes) {
    assertThatThrownBy(() -> RULES.named(name).setFromText(text))
        .hasMessageStartingWith("game rule " + name + " takes " + takes)
        .hasMessageEndingWith("not \"" + text + "\"");
  }

  @Test
  void mistakesInCodeAreNamed() {
    assertThatThrownBy(() -> RULES.named("pv\np"))
        .hasMessage("there is no game rule \"pv?p\"; there are gravity, mobCap, pvp");
    assertThatThrownBy(() -> PULL.set(Double.NaN)).hasMessageContaining("not NaN");
    assertThatThrownBy(() -> GameRule.ofInt("cap", 5, 0, 4)).hasMessageContaining("0 to 4, not 5");
    assertThatThrownBy(() -> GameRule.ofBoolean("two words", true))
        .hasMessageContaining("one word");
    assertThatThrownBy(() -> GameRules.of(PVP, GameRule.ofBoolean("PvP", true)))
        .hasMessageContaining("two game rules");
  }

  @Test
  void ruleThatTheModelLacksIsNamed() {
    GameRule<Boolean> stray = GameRule.ofBoolean("stray", true);

    assertThatThrownBy(() -> stray.get(world.snapshot()))
        .hasMessageContaining("no game rule stray");
    assertThatThrownBy(() -> world.execute(stray.set(false)))
        .hasMessageContaining("game-rule.stray");
  }
}
