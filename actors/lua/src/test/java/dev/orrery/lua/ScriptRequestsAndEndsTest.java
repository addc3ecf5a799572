package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Commands;
import dev.orrery.EntityId;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Residents;
import dev.orrery.Stepper;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ScriptRequestsAndEndsTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  private static Outcome<LuaValue> ask(Stepper world, Object whom, String name, Object data) {
    LuaRequest request = new LuaRequest(name, LuaValue.of(data));
    CompletableFuture<Outcome<LuaValue>> outcome =
        whom instanceof EntityId id ? world.ask(id, request) : world.ask((String) whom, request);
    world.step();
    return outcome.join();
  }

  @Test
  void scriptAnswersOrRefusesAndARefusalIsUndone() {
    Stepper world =
        scripts.start(
            """
            orrery.declare { kinds = { player = { gold = 5 } }, addressable = { "player" } }
            orrery.on_request("join", function() return dim.spawn("player"):id() end)
            orrery.on_request("no", function() return false end)
            orrery.on_request("code", function() return print end)
            orrery.on_entity_request("pay", function(player, price)
              player.gold, storage.paid = player.gold - price, (storage.paid or 0) + price
              if player.gold < 0 then return nil, "too poor" end
              return player.gold .. " left, " .. storage.paid .. " paid"
            end)
            """);
    EntityId player = ask(world, "world", "join", 0).result().as(EntityId.class);

    assertThat(ask(world, player, "pay", 9)).hasToString("REFUSED: too poor");
    assertThat(ask(world, player, "pay", 2).result()).isEqualTo(LuaValue.of("3 left, 2 paid"));
    assertThat(ask(world, "world", "no", 0).result()).isEqualTo(LuaValue.of(false));
    assertThat(ask(world, "world", "code", 0).status()).isEqualTo(Outcome.Status.FAILED);
    assertThat(ask(world, player, "steal", 0).status()).isEqualTo(Outcome.Status.NO_ADDRESSEE);
  }

  @Test
  void eachModHearsOfAnEndAndTheFirstAnswersARequest(@TempDir Path home) {
    new ModFolder(home)
        .mod(
            "a_mobs",
            """
            orrery.declare {
              kinds = { orc = { gold = 5, map = orrery.space { type = "grid", width = 8, height = 8 } } },
              ends = { "orc" },
            }
            orrery.on_entity_end("orc", function(orc, cause) print("mobs", orc:is_alive(), cause) end)
            orrery.on_request("slay", function()
              dim.move_to(dim.spawn("orc"), "map", 1, 2)
              local orc = dim.spawn("orc", { gold = 7 })
              dim.move_to(orc, "map", 3, 4)
              orc:remove()
              return "mobs"
            end)
            """)
        .mod(
            "b_loot",
            """
            orrery.declare { ends = { "orc" } }
            orrery.on_entity_end("orc", function(orc) print("loot", orc.gold, dim.position(orc, "map")) end)
            orrery.on_request("slay", function() return "loot" end)
            """);
    LuaMods mods = scripts.engine().mods(home);
    try (LocalSimulation world =
        LocalSimulation.start(Model.builder().dimension("cave", mods::attachTo).build())) {
      assertThat(ask(world, "cave", "slay", 0).result()).isEqualTo(LuaValue.of("mobs"));
      world.execute(Commands.removeDimension("cave", Residents.discard()));
    }

    assertThat(scripts.printed())
        .containsExactly(
            "mobs\tfalse\tremoved",
            "loot\t7\t3\t4",
            "mobs\tfalse\tdimension_removed",
            "loot\t5\t1\t2");
  }

  @Test
  void hookThatCouldNeverBeCalledIsAMistake() {
    assertThatThrownBy(() -> scripts.start("orrery.on_entity_end('orc', print)"))
        .hasMessageContaining("listed under ends");
    assertThatThrownBy(() -> scripts.start("orrery.declare { ends = { 'orc' } }"))
        .hasMessageContaining("no such kind");
    assertThatThrownBy(
            () -> scripts.start("orrery.on_request('x', print) orrery.on_request('x', print)"))
        .hasMessageContaining("has a function for 'x'");
  }
}
