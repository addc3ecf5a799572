package dev.orrery.lua.internal.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.lua.internal.pattern.Harness.Route;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class RunawayPatternTest {
  private static final int BUDGET = 3_000_000;

  private final Harness lua = new Harness(Route.AS_CHOSEN);

  @AfterEach
  void close() {
    lua.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "('a'):rep(30):find(('a*'):rep(30) .. 'b')",
        "('a'):rep(30):match(('a?'):rep(30) .. ('a'):rep(30))",
        "('a'):rep(100):gsub(('.-'):rep(10) .. 'x', '')",
        "('a'):rep(100):gsub(('.-'):rep(10) .. 'x', print)",
        "('a'):rep(100):gmatch(('.-'):rep(10) .. 'x')()",
        "('^'):rep(1e5):gmatch('^.*x')()",
        "('a'):rep(1e6):find(('a'):rep(1e5) .. 'b', 1, true)",
        "('a'):rep(1e6):find(('a'):rep(1e5) .. 'b')",
        "('a\\0'):rep(1e6):find(('a\\0'):rep(400) .. 'b')",
        "('('):rep(1e6):find('%b()')",
        "('a'):rep(1e4):find('(a*)%1b')",
        "((' '):rep(1e6) .. 'x'):find('%s+$')",
        "local s = ('a'):rep(1e6) while true do s:find('b', 1, true) end"
      })
  void catastrophicCallRunsOutOfSteps(String call) {
    lua.setBudget(BUDGET);
    assertThat(lua.run("local _; " + call)).isEqualTo("script:1: out of steps");
    assertThat(lua.steps()).isLessThan(BUDGET + 1_100_000);
  }

  @Test
  void gmatchDoesNotPayForMatchesThatAreNeverAskedFor() {
    lua.setBudget(100_000);
    assertThat(lua.run("return ('b' .. ('a'):rep(99)):gmatch(('a*'):rep(30) .. 'b')()"))
        .isEqualTo("b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"big", "{ a = big }", "function() return big end"})
  void hugeResultIsRefusedBeforeItIsBuilt(String replacement) {
    assertThat(lua.run("local big = ('b'):rep(1e5); ('a'):rep(700):gsub('a', " + replacement + ")"))
        .isEqualTo("script:1: out of memory");
  }

  @Test
  void terabyteResultIsRefusedWithoutMeasuringAllOfIt() {
    lua.setBudget(500_000_000);
    assertThat(lua.run("local big = ('a'):rep(1e6); big:gsub('a', big)"))
        .isEqualTo("script:1: out of memory");
  }

  @Test
  void resultMuchLongerThanItsSubjectIsBuiltIfItFits() {
    assertThat(lua.run("return #('a'):rep(1000):gsub('a', ('%0b'):rep(200))")).isEqualTo("400000");
  }

  @Test
  void millionCharacterPatternsEndOnASmallStack() throws Exception {
    assertThat(onSmallStack("return #('a'):rep(5e5):match(('a?'):rep(5e5))")).isEqualTo("500000");
    assertThat(onSmallStack("return #('a'):match(('b*'):rep(5e5))")).isEqualTo("0");
    assertThat(onSmallStack("('a'):find(('('):rep(1e6))")).isEqualTo("script:1: too many captures");
    assertThat(onSmallStack("('a'):rep(2e6):find(('.'):rep(2e6))"))
        .isEqualTo("script:1: pattern too complex (over 1048576 items)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "f",
        "setmetatable({}, { __index = f })",
        "coroutine.wrap(f)",
        "function() local ok, v = pcall(f) if not ok then error(v, 0) end return v end"
      })
  void tenThousandNestedCallbacksEndOnASmallStack(String replacement) throws Exception {
    String script =
        """
        local left = %d
        local function f()
          left = left - 1
          return left < 0 and "done" or (string.gsub("a", "a", %s))
        end
        return f()
        """;
    assertThat(onSmallStack(script.formatted(10_000, replacement)))
        .matches("done|.*stack overflow");
    assertThat(onSmallStack(script.formatted(60, replacement))).isEqualTo("done");
  }

  @Test
  void errorsInCallbacksLeaveLaterCallsNative() {
    lua.run("for i = 1, 100 do pcall(string.gsub, 'a', 'a', error) end; ('a'):gsub('a', {})");
    assertThat(lua.steps()).isZero();
  }

  private String onSmallStack(String script) throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> lua.run(script));
    Thread thread = new Thread(null, task, "small stack", 1 << 20);
    thread.start();
    return task.get();
  }
}
