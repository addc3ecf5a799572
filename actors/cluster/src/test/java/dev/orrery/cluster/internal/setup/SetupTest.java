package dev.orrery.cluster.internal.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Layer;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.runtime.Settings;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetupTest {
  private static ClusterSettings with(String key, String value) {
    return new ClusterSettings(Settings.builder().set(key, value).build());
  }

  /** JDK 17 writes 2e23 as 1.9999999999999998E23, and JDK 25 as 2.0E23. */
  @Test
  void realNumbersAreDescribedAlikeOnEveryJdk() {
    double far = 2e23;
    DoubleField mass = Field.ofDouble("mass", 2e23);
    Model model =
        Model.builder()
            .kinds(Kind.of("star", mass, Field.ofFloat("heat", 0.1f)))
            .parameters(Parameter.ofDouble("reach", 2e23, 0, 1e30))
            .dimension(
                "sky",
                d ->
                    d.layers(Layer.ofDoubles("dust", Box.sized(2, 2)).withBlank(2e23))
                        .onTick(scaledBy(far)))
            .build();

    List<String> lines =
        new NodeFingerprint((ModelDef) model, null, with("orrery.tick-rate", "20")).lines();

    assertThat(lines).filteredOn(line -> line.contains("2E+23")).hasSize(4);
    assertThat(lines)
        .noneMatch(line -> line.contains("E23"))
        .anyMatch(line -> line.contains("float = 0.1]"))
        .contains("20");
  }

  private static Consumer<Dimension> scaledBy(double factor) {
    return dim -> dim.random("x").nextDouble(0, factor);
  }

  @ParameterizedTest
  @CsvSource({"20s, 5000ms", "2m, 30000ms"})
  void unstableClusterIsDownedNoLaterThanAMinorityIs(String lostAfter, String time) {
    assertThat(PekkoSetup.valuesOf(with("orrery.cluster.lost-after", lostAfter)))
        .containsEntry("pekko.cluster.split-brain-resolver.stable-after", time)
        .containsEntry("pekko.cluster.split-brain-resolver.down-all-when-unstable", time);
  }
}
