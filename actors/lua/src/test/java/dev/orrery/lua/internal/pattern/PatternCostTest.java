package dev.orrery.lua.internal.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.lua.internal.pattern.Harness.Route;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class PatternCostTest {
  private final Samples samples = new Samples();

  @Test
  void randomPatternsStayUnderTheirBounds() {
    for (int i = 0; i < 30 * Integer.getInteger("rounds", 10); i++) {
      assertBounded(samples.pattern() + samples.pattern());
    }
  }

  @Test
  void adversarialPatternsStayUnderTheirBounds() {
    Samples.words("a*a*a*b .-.-.-x (a*)%1b %b() a+$ ^a*(.-)a*$ (.*)a*$ a*%f[b] a*b?a*c a-()a-b")
        .forEach(this::assertBounded);
    assertBounded("a?".repeat(12) + "a".repeat(12) + "b");
    assertBounded("a*".repeat(30) + "b");
    assertBounded("a".repeat(500) + "b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s+",
        "[^,]*",
        "(%w+)=(%w+)",
        "^%s*(.-)%s*$",
        "^(%S+) (%S+) (%S+) (%S+)$",
        "(%d+)%-(%d+)%-(%d+)",
        "^-?%d+%.?%d*",
        "%b()",
        "([^/]+)$"
      })
  void everydayPatternIsNativeOnALineOfText(String pattern) {
    assertThat(WorstCase.nativeLimit(pattern)).isGreaterThan(120);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for word in s:gmatch('%a+') do n = n + 1 end",
        "n = select(2, s:gsub('%s+', '_'))",
        "n = select(2, s:gsub('%a+', {}))",
        "local at = 0 repeat _, at = s:find('%a+', at + 1) n = n + 1 until at > #s - 2",
        "local at = 0 repeat at = s:find(' ', at + 1, true) n = n + 1 until at == #s"
      })
  void ordinaryWorkOnFiveMegabytesIsLinear(String work) {
    try (Harness lua = new Harness(Route.AS_CHOSEN)) {
      lua.setBudget(3 * 5_000_000);
      assertThat(lua.run("local s, n = (('a'):rep(49) .. ' '):rep(1e5), 0 " + work + " return n"))
          .isEqualTo("100000");
    }
  }

  @Test
  void instructionsAndStepsDoNotDependOnTheCaches() {
    String script =
        """
        local count = 0
        debug.sethook(function() count = count + 1 end, "", 1)
        for _, s in ipairs { "k=v", ("k=v "):rep(500) } do
          s:find("(%w+)=") s:match("%w+=%d") s:gsub("%w+=", "%0") s:gsub("(%w+)=%w", {})
          for _ in s:gmatch("%w+=%w+") do end
        end
        debug.sethook()
        return count
        """;
    try (Harness lua = new Harness(Route.AS_CHOSEN)) {
      String instructions = lua.run(script);
      long steps = lua.steps();
      assertThat(lua.run(script)).containsOnlyDigits().isEqualTo(instructions);
      assertThat(lua.steps()).isEqualTo(2 * steps);
    }
  }

  private void assertBounded(String pattern) {
    int limit = Math.min(WorstCase.nativeLimit(pattern), 30_000);
    if (limit < 0) {
      return;
    }
    CompiledPattern compiled = PatternParser.parse(pattern);
    WorstCase.Cost bound = WorstCase.of(compiled);
    for (int length : new int[] {limit, Math.min(limit, samples.below(20))}) {
      List<String> subjects = new ArrayList<>(List.of(samples.subject(length)));
      for (String unit : List.of("a", "(", "ab", samples.subject(1), samples.subject(3))) {
        subjects.add(unit.repeat(length).substring(0, length));
      }
      for (String subject : subjects) {
        assertThat((double) stepsToFindAll(compiled, subject))
            .as("%s on %d bytes, seed %d", Harness.literal(pattern), length, samples.seed)
            .isLessThanOrEqualTo(bound.at(length))
            .isLessThanOrEqualTo(WorstCase.NATIVE_STEPS);
      }
    }
  }

  private static long stepsToFindAll(CompiledPattern compiled, String subject) {
    StepCounter counter = new StepCounter(steps -> {});
    PatternMatcher matcher = new PatternMatcher(compiled, Harness.direct(subject), counter);
    boolean found = matcher.find(0);
    while (found && !compiled.anchored) {
      found = matcher.find(matcher.next());
    }
    return counter.spent();
  }
}
