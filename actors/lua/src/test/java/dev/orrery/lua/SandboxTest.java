package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.runtime.Simulation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a job can reach, and what it leaves behind. */
class SandboxTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  private static final String HELPERS =
      """
      settings = {depth = {3}}
      local count = 0
      function bump() count = count + 1 return count end
      Class = {size = 1}
      core.register_portable_metatable("test:class", Class)
      """;

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void noWayLeadsToJavaOrToTheSystem(String runtime) {
    assertThat(
            scripts
                .with("runtime", runtime)
                .run(
                    """
                    local function reachable()
                      local found = {}
                      for name in ([[java io os debug package module loadfile getfenv setfenv
                          newproxy jit ffi gcinfo tostring]]):gmatch("%S+") do
                        found[#found + 1] = (_G[name] or loadstring("return " .. name)()) and name or nil
                      end
                      return table.concat(found, " "), string.dump, ("").dump, getmetatable("")
                    end
                    print(reachable())
                    core.handle_async(reachable, print)
                    """))
        .hasSize(2)
        .containsOnly("tostring\tnil\tnil\tstring");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          leak = 1                                   | leak                              | nil
          rawset(_G, 'leak', 1)                      | leak                              | nil
          loadstring('leak = 1')()                   | leak                              | nil
          tostring = nil                             | tostring(1)                       | 1
          string.upper = string.lower                | ('a'):upper()                     | A
          string.leak = 1 error('x')                 | ('').leak                         | nil
          setmetatable(math, {__index = {leak = 1}}) | math.leak                         | nil
          minetest.leak = 1                          | core.leak                         | nil
          getmetatable(v).leak = 1                   | getmetatable(v).leak              | nil
          vector.length = nil                        | v:length()                        | 2
          settings.depth[1] = 9                      | settings.depth[1]                 | 3
          bump()                                     | bump()                            | 1
          getmetatable(object).size = 9              | _G.Class.size                      | 1
          core.register_portable_metatable('a', {})  | pcall(core.register_portable_metatable, 'a', {}) | true
          math.randomseed(1) core.ipc_set('n', math.random(1e9)) math.randomseed(1) | math.random(1e9) == core.ipc_get('n') | false
          """)
  void noLaterJobSeesAChange(String change, String look, String seen) {
    String script =
        """
        local Class = {}
        core.register_portable_metatable("test:class", Class)
        local v, object = vector.new(0, 2, 0), setmetatable({}, Class)
        core.handle_async(function(v, object) %s end, function() end, v, object)
        core.handle_async(function(v) return (%s) end, print, v)
        """
            .formatted(change, look);

    for (String runtime : List.of("lua51", "luajit")) {
      AsyncEngine engine = scripts.with("workers", 1).with("runtime", runtime).engine();
      engine.preload(LuaSource.of("helpers.lua", HELPERS));

      assertThat(scripts.run(engine.script(LuaSource.of(Scripts.FILE, script)).model()))
          .as(runtime)
          .containsExactly(seen);
    }
  }

  @Test
  void vectorThatCoreMadeIsNoWayToALaterJob() {
    String script =
        """
        do_async(function()
          getmetatable(core.string_to_pos("1,2,3")).leak = 1
          return 1
        end, nil, type)
        do_async(function() return tostring(getmetatable(vector.zero()).leak) end, nil, print)
        """;

    assertThat(scripts.with("workers", 1).run(script)).containsExactly("nil");
  }

  @Test
  void withNoPreloadsTooAJobKeepsItsChangesToItself() {
    assertThat(
            scripts
                .with("workers", 1)
                .run(
                    """
                    local function job()
                      count, string.count = (count or 0) + 1, (string.count or 0) + 1
                      return count .. " " .. ("").count
                    end
                    for i = 1, 3 do do_async(job, nil, print) end
                    """))
        .containsExactly("1 1", "1 1", "1 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void endlessRecursionThroughGsubOrSortIsAnError(String runtime) {
    assertThat(
            scripts
                .with("runtime", runtime)
                .run(
                    """
                    local function expand(s) return (s:gsub(".", expand)) end
                    local function before() table.sort({1, 2}, before) end
                    print(pcall(expand, "a"))
                    print(pcall(before))
                    """))
        .hasSize(2)
        .allMatch(line -> line.matches("false.*stack overflow.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void precompiledChunksAreRefused(String runtime) {
    assertThat(
            scripts
                .with("runtime", runtime)
                .run(
                    """
                    print(loadstring("\\27LuaQ"))
                    local pieces = {"\\27", "LJ"}
                    print(load(function() return table.remove(pieces, 1) end))
                    print(loadstring("\\239\\187\\191\\27LJ\\2\\0") == nil, select(2, loadstring("#\\n\\27LJ\\2\\0")))
                    """))
        .startsWith("nil\tprecompiled chunks are refused", "nil\tprecompiled chunks are refused")
        .last()
        .asString()
        .startsWith("true");
    assertThatThrownBy(() -> LuaSource.of("a.luac", "#!/usr/bin/lua\n\033LuaQ"))
        .hasMessageContaining("a.luac is a precompiled chunk");
  }

  @Test
  void scriptsFromAnyEditorLoadAndKeepTheirLines(@TempDir Path folder) throws IOException {
    String text = "#!/usr/bin/env lua\nprint('Zoë')\nprint(pcall(function() error('x') end))";
    for (String end : List.of("\n", "\r\n", "\r")) {
      for (Charset charset :
          List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
        Path file =
            Files.writeString(
                folder.resolve("my mod.lua"), "\ufeff" + text.replace("\n", end), charset);

        assertThat(scripts.run(scripts.engine().script(LuaSource.file(file)).model()))
            .containsExactly("Zoë", "false\tmy mod.lua:3: x");
      }
    }
  }

  @Test
  void bytesOfAFileInAnotherEncodingStayAsTheyAre(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("old.lua"), "print(('ë'):byte(1, -1))", StandardCharsets.ISO_8859_1);

    assertThat(scripts.run(scripts.engine().script(LuaSource.file(file)).model()))
        .containsExactly("235");
  }

  @Test
  void luaJitLosesAJobsLimitsButStillStopsAScript() {
    Simulation simulation =
        scripts
            .with("runtime", "luajit")
            .with("job.instructions", 10_000)
            .with("script.timeout", "200ms")
            .start(
                """
                do_async(function()
                  local sum = 0
                  for i = 1, 1e6 do sum = sum + i % 2 end
                  return sum
                end, nil, function(sum) print(sum) while true do end end)
                """);

    assertThatThrownBy(simulation::drain).hasMessageContaining("test.lua:5: timed out");
    assertThat(scripts.printed()).containsExactly("500000");
  }
}
