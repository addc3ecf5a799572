package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random value graphs, through real workers and back. */
class RoundTripTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  @ParameterizedTest
  @ValueSource(strings = {"lua51", "luajit"})
  void graphsComeBackWithTheirShapeSharingBytesAndMetatables(String runtime) {
    LuaSource script = LuaSource.resource(RoundTripTest.class, "round_trip.lua");

    assertThat(scripts.run(scripts.with("runtime", runtime).engine().script(script).model()))
        .containsExactly("500 came back the same, and 500 changed ones did not");
  }

  @Test
  void longestChainThatIsAllowedComesBack() {
    assertThat(
            scripts.run(
                """
                local chain
                for i = 1, 10000 do chain = {next = chain} end
                do_async(function(t) return t end, chain, function(t)
                  local length = 0
                  while t do t, length = t.next, length + 1 end
                  print(length)
                end)
                """))
        .containsExactly("10000");
  }
}
