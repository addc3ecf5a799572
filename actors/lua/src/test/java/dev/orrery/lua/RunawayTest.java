package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.HookException;
import dev.orrery.runtime.Simulation;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes that would hang or crash an unguarded Lua. */
class RunawayTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  static Stream<Arguments> mistakes() {
    return """
    error("boom") => boom
    error({code = 7}) => code = 7
    error() => nil
    coroutine.yield() => yield
    while true do end => instructions
    local function f() return f() end return f() => instructions
    while true do pcall(function() while true do end end) end => instructions
    local function f() while true do end end while true do xpcall(f, f) end => instructions
    while true do coroutine.resume(coroutine.create(function() while true do end end)) end => instructions
    while true do pcall(coroutine.wrap(function() repeat until false end)) end => instructions
    local function f() pcall(f) pcall(f) end f() => instructions
    error(setmetatable({}, {__tostring = function() while true do end end})) => instructions
    table.sort({1, 2}, function() while true do end end) => instructions
    local t = {} for i = 1, 1e5 do t[i] = "" end while true do table.concat(t) end => instructions
    while true do collectgarbage() end => instructions
    return ("a"):rep(40):match(("a*"):rep(40) .. "b") => instructions
    return ("a"):rep(1e5):find(".-.-.-b") => instructions
    local t = {} while true do t[#t + 1] = {} end => memory
    local t = {} while true do pcall(function() t = {t, {}, {}, {}, {}, {}, {}} end) end => memory
    local s = "x" while true do s = s .. s end => memory
    return ("x"):rep(1e12) => memory
    local s, t = ("x"):rep(1e5), {} for i = 1, 1e5 do t[i] = s end return table.concat(t) => memory
    local s = ("x"):rep(5e3) return s:gsub(".", s) => memory
    local t = {} while true do t[#t + 1] = coroutine.create(function() end) end => memory
    local function f() return 1 + f() end f() => stack overflow
    local function f() error(select(2, pcall(f)), 0) end f() => stack overflow
    return setmetatable({}, {__index = function(t, k) return t[k] end}).x => stack overflow
    print(setmetatable({}, {__tostring = print})) => stack overflow
    local function f() table.sort({1, 2}, f) end f() => stack overflow
    local function f() coroutine.wrap(f)() end f() => stack overflow
    local function f(s) return (s:gsub(".", f)) end f("a") => stack overflow
    local function f() core.serialize_roundtrip({"é"}) return 1 + f() end f() => stack overflow
    local function f() core.write_json({"é"}) error(select(2, pcall(f)), 0) end f() => stack overflow
    assert(loadstring("return " .. ("("):rep(1e4))) => syntax levels
    table.insert({}, 140739635871744, "x") => out of bounds
    local t = {} for i = 1, 1e5 do t[i] = i end while true do table.insert(t, 1, table.remove(t, 1)) end => instructions
    math.random(nil, 3) => number expected
    return ValueNoiseMap({spread = vector.new(9, 9, 9)}, vector.new(9e3, 9e3, 9e3)) => data-limit
    return ValueNoiseMap({spread = {x = 9, y = 9}}, {x = 2e3, y = 1e3}):get_2d_map_flat({x = 0, y = 0}) => memory
    return ValueNoiseMap({spread = {x = 9, y = 9}}, {x = 2e3, y = 1e3}):get_2d_map_flat({x = 0, y = 0}, {}) => memory
    return ValueNoiseMap({spread = {x = 9, y = 9}, octaves = 200, lacunarity = 1}, {x = 999, y = 999}):get_2d_map({x = 0, y = 0}) => instructions
    return PcgRandom(1):rand_normal_dist(1, 6, 2e9) => instructions
    return string.pack("c2000000000", "") => data-limit
    return unpack({}, -2^31, 2^31 - 1) => too many results
    """
        .lines()
        .map(line -> Arguments.of((Object[]) line.split(" => ")));
  }

  private void limit(String section) {
    scripts.with(section + ".instructions", 50_000_000).with(section + ".memory", "16MiB");
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void jobFailsAloneWithItsLineAndTheNextOneRuns(String code, String cause) {
    limit("job");

    String printed =
        String.join(
            "\n",
            scripts
                .with("workers", 1)
                .run(
                    """
                    do_async(function() return "before" end, nil, print, 1)
                    do_async(function() %s end, nil, print, 1)
                    do_async(function() return "after" end, nil, print, 1)
                    """
                        .formatted(code)));

    assertThat(printed).startsWith("before\nnil\ttest.lua:2: ").contains(cause).endsWith("\nafter");
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void scriptStopsItsWorldWithItsLine(String code, String cause) {
    limit("script");
    Simulation simulation = scripts.start("\norrery.on_tick(function() %s end)".formatted(code));

    assertThatThrownBy(simulation::step)
        .isInstanceOf(HookException.class)
        .hasMessageContaining("test.lua:2: ")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while true do pcall(pcall, function() while true do end end) end",
        "core.ipc_poll('never', 1e9)"
      })
  void clockStopsAJobAtItsLine(String code) {
    assertThat(
            scripts
                .with("job.timeout", "50ms")
                .run("do_async(function()\n%s end, nil, print)".formatted(code)))
        .containsExactly("nil\ttest.lua:2: timed out after 50 ms (orrery.lua.job.timeout)");
  }

  @Test
  void jobThatNoGuardCanStopIsGivenUpOnWithItsLine() {
    Semaphore release = new Semaphore(0);
    AsyncEngine engine =
        scripts
            .with("job.timeout", "50ms")
            .with("workers", 1)
            .engine()
            .function(
                "stick",
                arguments -> {
                  release.acquireUninterruptibly();
                  return null;
                });
    String script =
        """
        do_async(function() return "before" end, nil, print, 1)
        do_async(function() stick() end, nil, print, 1)
        do_async(function() return "after" end, nil, print, 1)
        """;
    try {
      scripts.start(engine.script(LuaSource.of(Scripts.FILE, script)).model()).drain();
    } finally {
      release.release();
    }

    assertThat(scripts.printed())
        .containsExactly("before", "nil\ttest.lua:2: it had not returned after 1050 ms", "after");
  }

  @Test
  void limitOfInstructionsTripsAtOnePointWhateverRanBefore() {
    String script =
        """
        for i = 1, 12 do
          do_async(function(n) local t = {} for j = 1, n do t[j] = {j .. ""} end return 1 end, 99 * i, type)
          do_async(function(key)
            for n = 1, math.huge do
              pcall(string.gsub, "a b", "%s", {}, math.random(1))
              coroutine.wrap(function() core.ipc_set(key, n) end)()
            end
          end, "count" .. i, function() print(core.ipc_get("count" .. i)) end)
        end
        """;
    scripts.with("job.instructions", 100_000);

    List<String> counts = scripts.with("workers", 1).run(script);

    assertThat(counts).hasSize(12).containsOnly(counts.get(0)).doesNotContain("nil", "1");
    assertThat(scripts.with("workers", 4).run(script)).isEqualTo(counts);
  }

  @Test
  void garbageIsNotHeldAgainstAJob() {
    assertThat(
            scripts
                .with("job.memory", "4MiB")
                .run(
                    """
                    do_async(function()
                      for i = 1, 200 do local s = ("x"):rep(2e5) .. i end
                      return "done"
                    end, nil, print)
                    """))
        .containsExactly("done");
  }

  @Test
  void veryLongPatternMatches() {
    assertThat(
            scripts.run(
                "do_async(function(n) return #('a'):rep(n):match(('a?'):rep(n)) end, 3e5, print)"))
        .containsExactly("300000");
  }

  @Test
  void resultThatIsTooLargeOrTooDeepFailsTheJob() {
    assertThat(
            scripts
                .with("data-limit", "1MiB")
                .run(
                    """
                    do_async(function() return ("x"):rep(2e6) end, nil, print, 1)
                    do_async(function() local t for i = 1, 1e5 do t = {t} end return t end, nil, print, 1)
                    """))
        .satisfiesExactly(
            large -> assertThat(large).startsWith("nil\ttest.lua:1: ").contains("data-limit"),
            deep -> assertThat(deep).startsWith("nil\ttest.lua:2: ").contains("data-depth"));
  }
}
