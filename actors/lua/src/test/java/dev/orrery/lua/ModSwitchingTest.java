package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a mod's pending work when it is switched off or reloaded. */
class ModSwitchingTest {
  @RegisterExtension final Scripts scripts = new Scripts();
  @TempDir Path home;
  private ModFolder folder;

  @BeforeEach
  void makeFolder() {
    folder = new ModFolder(home.resolve("mods"));
  }

  private LuaMods read() {
    return scripts.engine().mods(folder.path());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fail()",
        "orrery.on_create(fail)",
        "orrery.on_start(fail)",
        "orrery.admit(fail)",
        "orrery.on_arrival(fail)",
        "orrery.on_entity_end('ant', fail)",
        "orrery.on_timer('t', fail) once(function() dim.set_timer(1, 't') end)",
        "orrery.on_job('j', fail) once(function() dim.start_job('j', nil, 1) end)",
        "orrery.on_outcome('c', fail) once(function() dim.submit('c') end)",
        "once(function() do_async(function() return 1 end, nil, fail, 1) end)"
      })
  void failureOfAnyHookSwitchesOffOnlyItsMod(String mistake) {
    folder.mod(
        "ants",
        """
        orrery.declare { dimensions = { "a", "b" }, kinds = { ant = {} } }
        orrery.on_tick(function(t)
          if dim.name() == "b" then return end
          dim.spawn("ant"):teleport("b")
          dim.spawn("ant"):remove()
          print(t)
        end)
        """);
    folder.mod(
        "bad",
        """
        orrery.declare {
          ends = { "ant" }, jobs = { j = function() end }, commands = { c = function() end },
        }
        local once, fail = orrery.on_create, function() error("a mistake") end
        """
            + mistake);
    LuaMods mods = read().switchOffOnFailure();
    Simulation world = scripts.start(mods.model());

    world.step(4);

    assertThat(scripts.printed()).containsExactly("1", "2", "3", "4");
    assertThat(mods.switchedOff(world.snapshot()).get("bad")).contains("a mistake");
  }

  @Test
  void modThatFailsToStopAndThenToStartAgainIsSwitchedOff() {
    folder.mod(
        "bad",
        """
        orrery.on_stop(function() error("a mistake") end)
        orrery.on_start(function() assert(dim.tick() == 0, "a mistake") end)
        """);
    folder.mod("good", "orrery.on_tick(print) orrery.on_stop(function() print('stop') end)");
    scripts.settings().saveFolder(home.resolve("saves"));
    try (Simulation world = scripts.start(read().switchOffOnFailure().model())) {
      world.step();
    }

    LuaMods mods = read().switchOffOnFailure();
    Simulation again = scripts.start(mods.model());
    again.step();

    assertThat(scripts.printed()).containsExactly("1", "stop", "2");
    assertThat(mods.switchedOff(again.snapshot())).containsOnlyKeys("bad");
  }

  @Test
  void modThatIsOffGetsNoCallback() {
    folder.mod(
        "a", "orrery.on_create(function() do_async(function() return 1 end, nil, print, 2) end)");
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());

    world.execute(mods.switchOff("a"));
    world.step(3);

    assertThat(scripts.printed()).isEmpty();
    assertThat(world.snapshot().isExact()).isTrue();
  }

  @Test
  void timersAndNamedJobsWaitForTheReloadEvenThroughACrash() throws IOException {
    folder.mod(
        "a",
        """
        orrery.declare { kinds = { ant = {} }, jobs = { work = function(n) return 2 * n end } }
        orrery.on_create(function()
          dim.set_timer(2, "ring", "bell")
          dim.spawn("ant"):set_timer(3, "hatch", "egg")
          dim.start_job("work", 7, 2)
        end)
        orrery.on_timer("ring", print)
        orrery.on_entity_timer("hatch", function(ant, data) print(ant:kind(), data) end)
        orrery.on_job("work", function(result) print(result) end)
        """);
    scripts.settings().saveFolder(home.resolve("saves"));
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());
    world.execute(mods.switchOff("a"));
    world.step(30);
    scripts
        .settings()
        .saveFolder(Scripts.crashCopy(world, home.resolve("saves"), home.resolve("copy")));
    LuaMods same = read();
    Simulation again = scripts.start(same.model());
    assertThat(scripts.printed()).isEmpty();

    again.execute(same.reload("a"));
    again.step(45);

    assertThat(scripts.printed()).containsExactlyInAnyOrder("bell", "ant\tegg", "14");
  }

  @Test
  void timerWhoseFunctionAReloadHasRemovedIsDroppedWithAWarning() {
    folder.mod(
        "a", "orrery.on_timer('t', print) orrery.on_create(function() dim.set_timer(2, 't') end)");
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());
    folder.mod("a", "orrery.on_tick(print)");
    world.execute(mods.reload("a"));

    try (CapturedLog log = new CapturedLog()) {
      world.step(3);
      assertThat(log.text()).contains("timer \"a:t\" is dropped");
    }
    assertThat(scripts.printed()).containsExactly("1", "2", "3");
  }

  @Test
  void reloadTakesTheSameSpaceAndRefusesAnother() {
    String init =
        """
        local sea = orrery.space {
          type = "continuous", width = 20, height = 20, origin_x = %s, origin_y = -10, wrapping = true,
        }
        orrery.declare { kinds = { fish = { sea = sea }, crab = { sea = sea } } }
        orrery.on_create(function() dim.move_to(dim.spawn("fish"), "sea", -9, -9) end)
        orrery.on_tick(function()
          for fish in dim.all("fish") do
            dim.move_by(fish, "sea", -2, 0)
            print(#dim.within({ x = -10, y = -9 }, "sea", 1.5), dim.position(fish, "sea"))
          end
        end)
        """;
    folder.mod("a", init.formatted(-10));
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());
    world.execute(mods.reload("a"));
    folder.mod("a", init.formatted(-11));

    assertThat(world.submit(mods.reload("a")).join().reason()).contains("needs a restart");
    world.step();
    assertThat(scripts.printed()).containsExactly("1\t9\t-9");
  }
}
