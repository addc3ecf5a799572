package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.Commands;
import dev.orrery.DimensionBuilder;
import dev.orrery.FailurePolicy;
import dev.orrery.HookException;
import dev.orrery.Model;
import dev.orrery.persistence.SaveStore;
import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptHooksTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  @Test
  void createRunsOnceAndTheFileAndTheOtherHooksAtEveryStart() {
    scripts.settings().saveStore(SaveStore.inMemory());
    String script =
        """
        print("file")
        for _, name in ipairs{"create", "start", "stop", "tick"} do
          orrery["on_" .. name](function(tick) print(name .. (tick or "")) end)
        end
        """;
    for (int run = 0; run < 2; run++) {
      try (Simulation simulation = scripts.start(script)) {
        simulation.step(1);
      }
    }

    assertThat(String.join(" ", scripts.printed()))
        .isEqualTo("file create start tick1 stop file start tick2 stop");
  }

  @Test
  void timersFireOnTimeUnlessCancelled() {
    scripts
        .start(
            """
            orrery.on_timer("bell", function(data) print(dim.tick(), data and data.note) end)
            orrery.on_create(function()
              dim.set_timer(3, "bell", {note = "C"})
              dim.set_timer(1, "bell")
              local id = dim.set_timer(2, "bell", {note = "D"})
              print(dim.cancel_timer(id), dim.cancel_timer(id))
            end)
            """)
        .step(5);

    assertThat(scripts.printed()).containsExactly("true\tfalse", "1\tnil", "3\tC");
  }

  @Test
  void messagesEventsAndScoresPassBetweenDimensionsAndTheHost() {
    Simulation simulation =
        scripts.start(
            """
            orrery.declare{dimensions = {"a", "b"}, objectives = {"pings"}}
            orrery.on_message("ping", function(n)
              dim.add_score("pings", dim.name(), n)
              if n < 3 then return dim.send(dim.name() == "a" and "b" or "a", "ping", n + 1) end
              dim.emit("done", {score = dim.score("pings", "b"), top = dim.top_scores("pings", 1)[1].holder})
            end)
            """);
    List<LuaEvent> events = new CopyOnWriteArrayList<>();
    simulation.listen(LuaEvent.class, event -> events.add(event.value()));

    simulation.send("a", new LuaMessage("ping", LuaValue.of(1)));
    simulation.step(4);

    await().until(() -> !events.isEmpty());
    assertThat(events)
        .containsExactly(new LuaEvent("done", LuaValue.of(Map.of("score", 2, "top", "b"))));
    assertThat(simulation.<Long>read(world -> world.scores("pings").get("a"))).isEqualTo(4);
  }

  @Test
  void namedJobsGiveTheirResultOrErrorWithTheirData() {
    assertThat(
            scripts.run(
                """
                orrery.declare{jobs = {root = function(n) assert(n >= 0, "negative") return n ^ 0.5 end}}
                orrery.on_job("root", function(result, problem, n) print(dim.tick(), result, problem, n) end)
                orrery.on_create(function()
                  dim.start_job("root", 9, 2)
                  dim.start_job("root", -1, 3)
                  print(dim.cancel_job(dim.start_job("root", 4)), dim.pending_jobs())
                end)
                """))
        .containsExactly("true\t2", "2\t3\tnil\t9", "3\tnil\ttest.lua:1: negative\t-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          error('boom')                   | boom
          dim.set_timer(1, 'unheard')     | no orrery.on_timer function for 'unheard'
          dim.start_job('unheard')        | no orrery.on_job function for 'unheard'
          dim.submit('unheard')           | unheard
          dim.add_score('none', 'me', 1)  | none
          dim.send('world', 5)            | must be a string
          orrery.on_tick(print)           | too late
          dofile('other.lua')             | too late
          orrery .declare{}               | once
          while true do end               | orrery.lua.script.instructions
          """)
  void mistakeInAHookStopsTheWorldWithItsLine(String code, String cause) {
    Simulation simulation =
        scripts
            .with("script.instructions", 1_000_000)
            .start("\norrery.on_tick(function() %s end)".formatted(code));

    assertThatThrownBy(simulation::step)
        .isInstanceOf(HookException.class)
        .hasMessageContaining("test.lua:2: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          if then                                                  | unexpected symbol
          orrery.declare{kind = {}}                                | kinds
          orrery.declare{kinds = {'ant'}}                          | name = value
          orrery.declare{kinds = {ant = {id = 0}}}                 | method
          orrery.declare{kinds = {a = {x = 0}, b = {x = false}}}   | different types
          orrery.declare{addressable = {'ant'}}                    | ant
          orrery.declare{dimensions = {'a', 'a'}}                  | twice
          orrery.declare{shared = {king = orrery.ref}}             | references
          local n = 1 orrery.declare{jobs = {f = function() return n end}} | local 'n'
          dim.tick() orrery.declare{}                              | before any use of dim
          """)
  void mistakeInTheFileStopsTheStartWithItsLine(String code, String cause) {
    assertThatThrownBy(() -> scripts.start("\n" + code))
        .hasMessageContaining("test.lua:2: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          script.timeout | 1s    | while true do pcall(function() while true do end end) end | timed out
          script.memory  | 16MiB | local s = 'x' while true do s = s .. s end            | out of memory
          """)
  void runawayDimensionIsQuarantinedAloneAndCanBeResumed(
      String key, String limit, String runaway, String cause) {
    scripts.with(key, limit).settings().onFailure(FailurePolicy.QUARANTINE);
    Simulation simulation =
        scripts.start(
            """
            orrery.declare{dimensions = {"bad", "good"}}
            orrery.on_tick(function(tick)
              if dim.name() == "bad" and tick == 2 then %s end
              storage.ticks = (storage.ticks or "") .. tick
            end)
            orrery.on_stop(function() print(dim.name(), storage.ticks) end)
            """
                .formatted(runaway));

    simulation.step(3);
    assertThat(simulation.<String>read(w -> w.dimension("bad").quarantineReason().orElseThrow()))
        .contains("test.lua:3: ", cause, key);
    simulation.execute(Commands.endQuarantine("bad"));
    simulation.step(1);
    simulation.close();

    assertThat(scripts.printed()).containsExactlyInAnyOrder("bad\t14", "good\t1234");
  }

  @Test
  void scriptLoadsFilesFromItsOwnFolderOnly(@TempDir Path root) throws IOException {
    Path folder = Files.createDirectories(root.resolve("mon monde/lib"));
    Files.writeString(folder.resolve("util.lua"), "return 42");
    Files.writeString(root.resolve("outside.lua"), "return 0");
    Path main =
        Files.writeString(
            folder.resolveSibling("main.lua"),
            "print(dofile('lib/util.lua')) print(pcall(dofile, '../outside.lua'))");

    List<String> printed = scripts.run(scripts.engine().script(LuaSource.file(main)).model());

    assertThat(printed.get(0)).isEqualTo("42");
    assertThat(printed.get(1)).startsWith("false").contains("folder");
  }

  @Test
  void twoScriptsShareAKindThatBothDeclare() {
    AsyncEngine engine = scripts.engine();
    String kinds = "orrery.declare{kinds = {ant = {load = 0}}, shared = {rain = false}}\n";
    LuaScript nest =
        engine.script(
            LuaSource.of("nest.lua", kinds + "dim.spawn('ant', {load = 3}):teleport('field')"));
    LuaScript field =
        engine.script(
            LuaSource.of("field.lua", kinds + "orrery.on_arrival(function(e) print(e.load) end)"));

    scripts
        .start(
            Model.builder()
                .dimension("nest", nest::attachTo)
                .dimension("field", field::attachTo)
                .build())
        .step(2);

    assertThat(scripts.printed()).containsExactly("3");
  }

  @Test
  void misassembledModelSaysWhatIsWrong() {
    AsyncEngine engine = scripts.engine();
    LuaScript a = engine.script(LuaSource.of("a.lua", "orrery.declare{kinds = {ant = {n = 0}}}"));
    LuaScript b = engine.script(LuaSource.of("b.lua", "orrery.declare{kinds = {ant = {m = 0}}}"));
    Consumer<DimensionBuilder> attach = a::attachTo;

    assertThatThrownBy(() -> Model.builder().dimension("a", attach).with(new AsyncEngine()::addTo))
        .hasMessageContaining("one Lua engine");
    assertThatThrownBy(() -> Model.builder().dimension("a", attach.andThen(attach)))
        .hasMessageContaining("one script");
    assertThatThrownBy(() -> Model.builder().dimension("a", attach).dimension("b", b::attachTo))
        .hasMessageContaining("b.lua declares the kind \"ant\"");
  }
}
