package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Command;
import dev.orrery.Commands;
import dev.orrery.HookException;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Stepper;
import dev.orrery.Upgrade;
import dev.orrery.WorldView;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModsTest {
  /** Counts in its storage, a local and a module, and adds its step to each. */
  private static final String COUNTER =
      """
      orrery.declare { dimensions = { "a", "b" } }
      local n, tally = 0, require("tally")
      orrery.on_tick(function()
        n, tally.n = n + %1$s, tally.n + %1$s
        storage.n = (storage.n or 0) + %1$s
        storage.all = { n, require("tally").n, math.random(1000) }
        if dim.name() == "a" then print(n, tally.n, storage.n) end
      end)
      """;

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

  private void counter(int step) {
    folder.mod("count", COUNTER.formatted(step)).file("count/tally.lua", "return { n = 0 }");
  }

  private static String hashOf(Stepper world) {
    return world.read(WorldView::stateHash);
  }

  private static Outcome<Void> send(Stepper world, String name) {
    CompletableFuture<Outcome<Void>> outcome =
        world.send("world", new LuaMessage(name, LuaValue.NIL));
    world.step();
    return outcome.join();
  }

  @Test
  void eachModHasItsOwnStorageGlobalsTimersJobsAndCommands() {
    String init =
        """
        orrery.declare {
          jobs = { work = function() return require("me") end },
          commands = { ask = function() return require("me") end },
        }
        local me = core.get_current_modname()
        orrery.on_create(function()
          print(me, storage.owner, owner)
          storage.owner, owner = me, me
          dim.set_timer(2, "ring")
          dim.start_job("work", nil, 3)
          dim.submit("ask")
          do_async(function() return require("me") end, nil, function(r) print(me, "async", r) end, 4)
        end)
        orrery.on_outcome("ask", function(result) print(me, "command", result) end)
        orrery.on_timer("ring", function() print(me, "timer", storage.owner) end)
        orrery.on_job("work", function(result) print(me, "job", result) end)
        orrery.on_message("hello", function() print(me, "message") end)
        """;
    folder.mod("a", "depends = b", init).mod("b", init);
    folder.file("a/me.lua", "return 'A'").file("b/me/init.lua", "return 'B'");
    Simulation world = scripts.start(read().model());
    world.step(4);

    assertThat(send(world, "hello").succeeded()).isTrue();
    assertThat(String.join(",", scripts.printed()).replace('\t', ' '))
        .isEqualTo(
            "b nil nil,a nil nil,b command B,a command A,b timer b,a timer a,b job B,a job A,"
                + "b async B,a async A,b message,a message");
    assertThat(world.execute(new LuaCommand("a:ask", LuaValue.NIL)).as(String.class))
        .isEqualTo("A");
    assertThat(send(world, "nobody").status()).isEqualTo(Outcome.Status.NO_ADDRESSEE);
  }

  @Test
  void modReachesOnlyItsOwnFiles() throws IOException {
    folder.mod("other", "").file("other/secret.lua", "return 1").file("a/own.lua", "return 'own'");
    Files.createSymbolicLink(
        folder.path().resolve("a/link.lua"), folder.path().resolve("other/secret.lua"));
    folder.mod(
        "a",
        """
        print(dofile(core.get_modpath("a") .. "/own.lua"), core.get_modpath("absent"))
        print(table.concat(core.get_modnames(), " "))
        print(pcall(dofile, core.get_modpath("other") .. "/secret.lua"))
        print(pcall(dofile, "../other/secret.lua"))
        print(pcall(require, "../other/secret"))
        print(pcall(require, "link"))
        """);

    List<String> lines = scripts.run(read().model());

    assertThat(lines).startsWith("own\tnil", "a other").hasSize(6);
    assertThat(lines.subList(2, 6)).allMatch(line -> line.startsWith("false\ta/init.lua:"));
  }

  @Test
  void reloadKeepsStorageAndVariablesAndOutlastsASnapshot() {
    counter(1);
    LuaMods mods = read();
    try (LocalSimulation world = LocalSimulation.start(mods.model())) {
      List<ModReloaded> events = new ArrayList<>();
      world.listen(ModReloaded.class, event -> events.add(event.value()));
      world.step(2);
      world.execute(mods.reloadChanged());
      counter(10);
      world.execute(mods.reloadChanged());
      world.step();

      assertThat(scripts.printed()).containsExactly("1\t1\t1", "2\t2\t2", "12\t12\t12");
      assertThat(events).containsExactly(new ModReloaded("count"));
      Simulation fork = Simulation.start(world.snapshot(), scripts.settings().build());
      try (fork) {
        fork.step(2);
        world.step(2);
        assertThat(hashOf(fork)).isEqualTo(hashOf(world));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "init.lua | if then | count/init.lua:1:",
        "unused.lua | if then | count/unused.lua:1:",
        "tally.lua | storage.n = 99 assert(dim.name() == 'a', 'no') return {} | in dimension \"b\"",
        "tally.lua | orrery.on_start(function() storage.n = 99 error('late') end) | late",
        "init.lua | orrery.declare { kinds = { ant = {} } } | needs a restart",
        "mod.conf | depends = later | needs a restart"
      })
  void versionThatDoesNotLoadLeavesTheOldOneRunning(String file, String text, String reason) {
    counter(1);
    folder.mod("later", "");
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());
    world.step();
    folder.file("count/" + file, text);

    Outcome<Void> outcome = world.submit(mods.reload("count")).join();
    world.step();

    assertThat(outcome.reason()).contains("stays as it was", reason);
    assertThat(scripts.printed()).containsExactly("1\t1\t1", "2\t2\t2");
  }

  @Test
  void replayAfterACrashNeedsNoneOfTheFilesThatRan() throws IOException {
    counter(1);
    LuaMods mods = read();
    scripts.settings().saveFolder(home.resolve("saves"));
    Simulation world = scripts.start(mods.model());
    world.step(2);
    counter(10);
    world.execute(mods.reload("count"));
    world.step();
    folder.file("count/tally.lua", "storage.n = 0 assert(dim.name() == 'a') return {}");
    assertThat(world.submit(mods.reload("count")).join().succeeded()).isFalse();
    world.step();
    Path copy = Scripts.crashCopy(world, home.resolve("saves"), home.resolve("copy"));
    counter(100);

    scripts.settings().saveFolder(copy);
    LuaMods edited = read();
    Simulation again = scripts.start(edited.model());
    world.step();
    again.step();

    assertThat(hashOf(again)).isEqualTo(hashOf(world));
    scripts.printed();
    again.execute(edited.reloadChanged());
    again.step();
    assertThat(scripts.printed()).containsExactly("132\t132\t132");
  }

  @Test
  void namedJobThatAReloadOvertakesRunsAgainInTheNewVersion() {
    String init =
        """
        orrery.declare { jobs = { work = function(n) return n * %s end } }
        orrery.on_create(function() dim.start_job("work", 7, 2) end)
        orrery.on_job("work", function(result) print(dim.tick(), result) end)
        """;
    folder.mod("a", init.formatted(1));
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());
    folder.mod("a", init.formatted(2));

    world.execute(mods.reload("a"));
    world.step(5);

    assertThat(scripts.printed()).containsExactly("4\t14");
  }

  @ParameterizedTest
  @CsvSource({
    "error(tostring({})), table: ?",
    "while true do storage.n = (storage.n or 0) + 1 end, timed out",
    "storage.f = { print }, storage.f"
  })
  void failingModIsSwitchedOffAloneAndStaysOffAfterACrash(String mistake, String reason)
      throws IOException {
    counter(1);
    String bad = "orrery.on_tick(function(t) if t >= 2 and dim.name() == 'b' then %s end end)";
    folder.mod("bad", bad.formatted(mistake));
    LuaMods mods = read().switchOffOnFailure();
    scripts.with("script.timeout", "500ms").settings().saveFolder(home.resolve("saves"));
    Simulation world = scripts.start(mods.model());
    CompletableFuture<ModSwitchedOff> event = new CompletableFuture<>();
    world.listen(ModSwitchedOff.class, heard -> event.complete(heard.value()));
    try (CapturedLog log = new CapturedLog()) {
      world.step(4);
      assertThat(log.text()).containsOnlyOnce("mod \"bad\" is switched off");
    }

    assertThat(event.join().reason()).contains("in dimension \"b\" in tick 2", reason);
    assertThat(scripts.printed()).endsWith("4\t4\t4");
    scripts
        .settings()
        .saveFolder(Scripts.crashCopy(world, home.resolve("saves"), home.resolve("copy")));
    LuaMods same = read().switchOffOnFailure();
    Simulation again = scripts.start(same.model());
    world.step();
    again.step();
    assertThat(hashOf(again)).isEqualTo(hashOf(world));
    assertThat(same.switchedOff(again.snapshot())).containsOnlyKeys("bad");

    folder.mod("bad", "orrery.on_tick(function() print('mended') end)");
    again.execute(same.reload("bad"));
    again.step();
    assertThat(scripts.printed()).contains("mended");
  }

  @Test
  void failureIsTheDimensionsUnlessTheOwnerSaysOtherwise() {
    folder.mod("bad", "orrery.on_tick(function() error('no') end)");
    try (LocalSimulation world = LocalSimulation.start(read().model())) {
      assertThatThrownBy(world::step)
          .isInstanceOf(HookException.class)
          .hasMessageContaining("bad/init.lua:1: no");
    }
  }

  @Test
  void badMessageFromTheHostIsUndoneInAllModsAndSwitchesOffNone() {
    folder.mod(
        "a",
        "orrery.on_message('m', function() storage.n = 1 end) orrery.on_tick(function()"
            + " print(storage.n) end)");
    folder.mod("b", "orrery.on_message('m', function() error('no') end)");
    LuaMods mods = read().switchOffOnFailure();
    Simulation world = scripts.start(mods.model());

    assertThat(send(world, "m").status()).isEqualTo(Outcome.Status.FAILED);
    assertThat(mods.switchedOff(world.snapshot())).isEmpty();
    world.execute(mods.switchOff("b"));
    assertThat(send(world, "m").succeeded()).isTrue();
    assertThat(scripts.printed()).containsExactly("nil", "1");
  }

  @Test
  void whatIsMeantForAModThatIsOffStopsNothingElse() {
    folder.mod("a", "orrery.on_tick(function(t) dim.send('world', 'm') print(t) end)");
    folder.mod(
        "b",
        """
        orrery.declare { commands = { c = function() end }, kinds = { ant = {} } }
        orrery.on_create(function() dim.spawn("ant"):set_timer(2, "t") end)
        orrery.on_message("m", function() print("heard") end)
        orrery.on_entity_timer("t", function() print("rung") end)
        """);
    LuaMods mods = read();
    Simulation world = scripts.start(mods.model());

    world.execute(mods.switchOff("b"));
    world.step(3);

    assertThat(scripts.printed()).containsExactly("1", "2", "3");
    assertThat(world.submit(new LuaCommand("b:c", LuaValue.NIL)).join().reason())
        .contains("is switched off");
  }

  @Test
  void reloadReachesLaterDimensionsAndWakesNoneWithoutMods() {
    folder.mod("a", "orrery.on_create(function() print('old') end)");
    LuaMods mods = read();
    Model model =
        Model.builder()
            .dimension("world", mods::attachTo)
            .dimension("java", d -> d.onTick(dim -> dim.sleep()))
            .build();
    Simulation world = scripts.start(model);
    world.step();
    folder.mod("a", "orrery.on_create(function() print('new') end)");
    Command<Void> reload = mods.reload("a");

    world.execute(reload);
    world.execute(Commands.addDimension("more", "world"));

    assertThat(scripts.printed()).containsExactly("old", "new");
    assertThat(world.snapshot().dimension("java").isAsleep()).isTrue();
  }

  @Test
  void modWithPendingWorkIsRemovedByDroppingItsStorage() throws IOException {
    String init =
        """
        orrery.declare { jobs = { work = function() end } }
        orrery.on_create(function() dim.set_timer(2, "ring") dim.start_job("work", nil, 2) end)
        orrery.on_timer("ring", function() end)
        orrery.on_job("work", function() end)
        orrery.on_tick(function(t) storage.t, last = t, t print(t) end)
        """;
    folder.mod("a", init).mod("b", init);
    scripts.settings().saveFolder(home.resolve("saves"));
    try (Simulation world =
        scripts.start(Model.builder().dimension("world", read()::attachTo).build())) {
      world.step();
    }
    Files.move(folder.path().resolve("a"), folder.path().resolve(".a"));
    Model.Builder without = Model.builder().dimension("world", read()::attachTo);
    assertThatThrownBy(() -> scripts.start(without.build())).hasMessageContaining("orrery.lua.a");

    without.version(2, upgrade -> upgrade.drop(Upgrade.Part.STORAGE, "orrery.lua.a"));
    scripts.start(without.build()).step();

    assertThat(scripts.printed()).containsExactly("1", "1", "2");
  }

  @Test
  void savedVersionThatCannotStartIsSwitchedOffSoThatItCanBeReplaced() {
    folder.mod("a", "orrery.on_start(function() assert(dim.tick() == 0, 'stale') end)");
    scripts.settings().saveFolder(home.resolve("saves"));
    try (Simulation world = scripts.start(read().model())) {
      world.step();
    }
    folder.mod("a", "orrery.on_start(function() print('mended') end)").mod("b", "print('added')");
    LuaMods mods = read();

    Simulation again = scripts.start(mods.model());
    assertThat(mods.switchedOff(again.snapshot())).containsOnlyKeys("a");
    again.execute(mods.reloadChanged());

    assertThat(scripts.printed()).containsExactly("added", "mended");
  }
}
