package dev.orrery.lua;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DoAsyncTest {
  @RegisterExtension final Scripts scripts = new Scripts();

  @Test
  void callbackGetsTheResultAndSeesTheScriptsOwnState() {
    assertThat(
            scripts.run(
                """
                local greeting = "sum"
                do_async(function(p) return p.a + p.b end, {a = 2, b = 3}, function(result)
                  print(greeting, result, dim.name())
                end)
                """))
        .containsExactly("sum\t5\tworld");
  }
}
