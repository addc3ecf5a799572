package dev.orrery.samples.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class JsonTest {
  /** Shell scripts find members by this spacing. */
  @Test
  void resultIsOneLineWithASpaceAfterEachColonAndComma() {
    Json result =
        new Json()
            .with("tick", 20L)
            .with("a \"name\"", "x")
            .with("none", new Json())
            .with("results", Json.of(Map.of("mean", Double.NaN)).with("rate", 0.5));

    assertThat(result)
        .hasToString(
            """
            {"tick": 20, "a \\"name\\"": "x", "none": {}, "results": {"mean": null, "rate": 0.5}}\
            """);
  }
}
