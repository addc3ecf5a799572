package dev.orrery.lua.internal.pattern;

import static dev.orrery.lua.internal.pattern.Harness.literal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.lua.internal.pattern.Harness.Route;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class SameAsNativeTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 10);
  private static final List<String> NUMBERS =
      Samples.words(
          "nil nil nil nil 0 1 2 3 5 -1 -3 -100 100 1.9 -0.5 -1.5 '2' 2^31 2^32+1 -2^32+2 1/0"
              + " -1/0");
  private static final List<String> CALLBACKS =
      Samples.words("echo echo keep count invalid lookup indexed");

  private final Samples samples = new Samples();

  @ParameterizedTest
  @EnumSource(Route.class)
  void randomCallsHaveTheSameResultsAndErrors(Route route) {
    try (Harness lua = comparing(route)) {
      for (int round = 0; round < ROUNDS; round++) {
        StringBuilder script = new StringBuilder();
        for (int i = 0; i < 300; i++) {
          script.append(calls(samples.subject(samples.below(14)), samples.pattern()));
        }
        assertThat(lua.run(script.toString())).as("seed %d", samples.seed).isEqualTo("nil");
      }
    }
  }

  @Test
  void subjectsOfManySlicesHaveTheSameResults() {
    try (Harness lua = comparing(Route.AS_IF_LONG)) {
      int compared = 0;
      while (compared < 4 * ROUNDS) {
        String pattern = samples.pattern();
        if (WorstCase.nativeLimit(pattern) > 2000) {
          compared++;
          assertThat(lua.run(calls(samples.subject(10_000), pattern)))
              .as("seed %d", samples.seed)
              .isEqualTo("nil");
        }
      }
    }
  }

  @Test
  void everyClassHasTheSameBytes() {
    assertSame(
        Route.JAVA_ONLY,
        """
        local all = ""
        for b = 0, 255 do all = all .. string.char(b) end
        for b = 0, 255 do
          local c = string.char(b)
          for _, p in ipairs { c, "%" .. c, "[%" .. c .. "]", "[^A-" .. c .. "]", "[" .. c .. "-z]" } do
            same("gsub", all, p, "")
          end
        end
        """);
  }

  @Test
  void plainSearchInJavaFindsTheSameText() {
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      script.append(
          "same_plain(%s, %s, %d)\n"
              .formatted(
                  literal(samples.subject(samples.below(20))),
                  literal(samples.subject(samples.below(4))),
                  samples.below(50) - 25));
    }
    assertSame(Route.JAVA_ONLY, script.toString());
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void argumentsAreCoercedAndRefusedAlike(Route route) {
    assertSame(
        route,
        """
        local values = { "a121", 12, 1.5, "1", false, true, {}, echo, nil }
        for _, name in ipairs { "find", "match", "gmatch", "gfind", "gsub", "method", "self" } do
          same(name)
          for a = 1, 9 do
            same(name, values[a])
            for b = 1, 9 do
              same(name, values[a], values[b])
              same(name, "a121", values[a], values[b])
              same(name, "a121", "1", values[a], values[b])
              same(name, 121, values[a], 2, values[b])
            end
          end
        end
        """);
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void thirtyTwoCapturesAreTheMost(Route route) {
    assertSame(
        route,
        """
        for n = 31, 33 do
          for _, p in ipairs { string.rep("(a)", n), string.rep("()", n), "b" .. string.rep("(", n) } do
            for _, name in ipairs { "find", "match", "gmatch" } do same(name, string.rep("a", 70), p) end
            same("gsub", string.rep("a", 70), p, echo)
          end
        end
        """);
  }

  @ParameterizedTest
  @EnumSource(Route.class)
  void errorsOfCallbacksComeThroughUnchanged(Route route) {
    assertSame(
        route,
        """
        for level = 0, 2 do same("gsub", "a", "a", function() error("no", level) end) end
        local problem = {}
        same("gsub", "a", "a", function() error(problem) end)
        same("gsub", "999", "%d+", string.char)
        coroutine.wrap(function() same("gsub", "a", "a", coroutine.yield) end)()
        """);
  }

  private void assertSame(Route route, String script) {
    try (Harness lua = comparing(route)) {
      assertThat(lua.run(script)).as("seed %d", samples.seed).isEqualTo("nil");
    }
  }

  private String calls(String subject, String pattern) {
    return """
    s, p, n = %s, %s, %s
    same("find", s, p, n, %b) same("match", s, p, n) same("gmatch", s, p)
    same("gsub", s, p, %s, n) same("gsub", s, p, %s, n)
    """
        .formatted(
            literal(subject),
            literal(pattern),
            samples.oneOf(NUMBERS),
            samples.below(8) == 0,
            literal(samples.template()),
            samples.oneOf(CALLBACKS));
  }

  private static Harness comparing(Route route) {
    Harness lua = new Harness(route);
    assertThat(lua.run(Harness.resource("compare.lua"))).isEqualTo("nil");
    return lua;
  }
}
