package dev.orrery.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.lua.AsyncEngine;
import dev.orrery.lua.LuaMods;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Any node can reload a mod, and the version goes wherever a dimension goes. */
class ModsTest {
  private static final String MOD =
      """
      orrery.declare { dimensions = { "a", "b" }, jobs = { work = function() return %1$s end } }
      assert(%1$s > 0 or dim.name() == "a", "not here")
      local n = 0
      orrery.on_job("work", function(step) storage.jobs = (storage.jobs or 0) + step end)
      orrery.on_tick(function()
        n = n + %1$s
        storage.n = n
        dim.start_job("work", nil, 2)
      end)
      """;

  @Test
  void reloadsAndFailuresGiveTheHashOfOneJvm(@TempDir Path home) throws IOException {
    Path init = Files.createDirectories(home.resolve("mods/count")).resolve("init.lua");
    Files.writeString(init, MOD.formatted(1));
    // It makes each reload larger than any frame between nodes.
    Files.writeString(init.resolveSibling("big.lua"), "-- padding\n".repeat(300_000));
    Files.writeString(
        Files.createDirectories(home.resolve("mods/bad")).resolve("init.lua"),
        "orrery.on_tick(function(t) storage.t = t assert(t < 4 or dim.name() == 'a') end)");
    LuaMods mods = new AsyncEngine().mods(home.resolve("mods")).switchOffOnFailure();
    Settings.Builder settings =
        LocalNodes.settings()
            .saveFolder(home.resolve("saves"))
            .set("orrery.cluster.placement", "b=n1");
    try (Simulation alone = Simulation.start(mods.model(), Settings.builder().build());
        LocalNodes nodes = LocalNodes.of(mods.model(), settings, 2)) {
      for (Simulation world : new Simulation[] {alone, nodes.get(1)}) {
        world.step(2);
        Files.writeString(init, MOD.formatted(10));
        world.execute(mods.reload("count"));
        world.step();
        Files.writeString(init, MOD.formatted(-1));
        assertThat(world.submit(mods.reload("count")).join().reason()).contains("not here");
        world.step(2);
      }
      Simulation first = nodes.get(0);
      nodes.leave(nodes.get(1));
      first.step(3);
      alone.step(3);

      assertThat(mods.switchedOff(first.snapshot())).containsOnlyKeys("bad");
      assertThat(first.snapshot().stateHash()).isEqualTo(alone.snapshot().stateHash());
    }
  }
}
