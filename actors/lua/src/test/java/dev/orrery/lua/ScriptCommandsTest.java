package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.WorldView;
import dev.orrery.runtime.Simulation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ScriptCommandsTest {
  private static final String REALM =
      """
      orrery.declare{kinds = {knight = {gold = 0}}, addressable = {"knight"}, dimensions = {"keep"},
        shared = {tax = 1}, objectives = {"deeds"}, commands = {
        levy = function(rate)
          world.set_shared("tax", rate)
          world.add_score("deeds", "king", 1)
          assert(rate < 50, "a revolt")
          return {tax = world.shared("tax"), deeds = world.score("deeds", "king"), left = left}
        end,
        litter = function() left = "litter" end,
        banish = function(id)
          world.add_dimension("wilds")
          world.set(id, "gold", world.get(id, "gold") - 1)
          return {(world.teleport(id, "wilds")), world.locate(id), world.dimensions()}
        end,
        raze = function() world.remove_dimension("wilds", "keep") end,
        later = function() world.set_timer(2, "levy", 7) world.send("keep", "news", "soon") end,
        spin = function() world.set_shared("tax", 99) while true do end end,
      }}
      orrery.on_message("news", print)
      orrery.on_message("tax", function(rate) dim.submit("levy", rate) end)
      orrery.on_outcome("levy", function(result, problem, rate)
        print(result and result.tax, problem, rate, dim.shared("tax"))
      end)
      orrery.on_create(function()
        if dim.name() == "keep" then print(dim.spawn("knight", {gold = 5}):id()) end
      end)
      orrery.on_arrival(function(e) print(dim.name(), e.gold) end)
      """;

  @RegisterExtension final Scripts scripts = new Scripts();
  private Simulation realm;
  private String knight;

  @BeforeEach
  void start() {
    realm = scripts.with("script.instructions", 1_000_000).start(REALM);
    knight = scripts.printed().get(0);
  }

  private String execute(String name, Object data) {
    return realm.execute(new LuaCommand(name, LuaValue.of(data))).literal();
  }

  private String hash() {
    return realm.read(WorldView::stateHash);
  }

  @Test
  void commandChangesSharedStateAndSeesNothingOfEarlierOnes() {
    execute("litter", null);

    assertThat(execute("levy", 5)).isEqualTo("{deeds=1,tax=5}");
  }

  @Test
  void failedOrRunawayCommandLeavesNoTrace() {
    String before = hash();

    assertThatThrownBy(() -> execute("levy", 60)).hasMessageContaining("test.lua:6: a revolt");
    assertThatThrownBy(() -> execute("spin", null)).hasMessageContaining("test.lua:17: ran past");
    assertThatThrownBy(() -> execute("levvy", 1)).hasMessageContaining("levy");

    assertThat(hash()).isEqualTo(before);
    assertThat(execute("levy", 2)).isEqualTo("{deeds=1,tax=2}");
  }

  @Test
  void dimensionHearsHowItsCommandsEnded() {
    realm.send("keep", new LuaMessage("tax", LuaValue.of(3)));
    realm.send("keep", new LuaMessage("tax", LuaValue.of(70)));
    realm.step(2);

    assertThat(scripts.printed())
        .containsExactly("3\tnil\t3\t3", "nil\ttest.lua:6: a revolt\t70\t3");
  }

  @Test
  void commandAddsAndRemovesDimensionsAndMovesEntities() {
    assertThat(execute("banish", knight)).isEqualTo("{true,\"wilds\",{\"keep\",\"wilds\"}}");
    execute("raze", null);

    assertThat(scripts.printed()).containsExactly("wilds\t4", "keep\t4");
  }

  @Test
  void commandSetsATimerForAnother() {
    execute("later", null);
    realm.step(3);

    assertThat(scripts.printed()).containsExactly("soon");
    assertThat(realm.<Long>read(world -> world.scores("deeds").get("king"))).isOne();
  }
}
