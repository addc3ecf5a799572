package dev.orrery.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Commands;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.persistence.SaveStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParameterSettingsTest {
  enum Diet {
    GRASS,
    DRY_HAY
  }

  private static final Parameter<Integer> HERD = Parameter.ofInt("herd.size", 3, 0, 1000);
  private static final Parameter<Double> RATE = Parameter.ofDouble("birth rate", 0.5, 0, 1);
  private static final Parameter<Long> KEY =
      Parameter.ofLong("key", 0, Long.MIN_VALUE, Long.MAX_VALUE);
  private static final Parameter<Boolean> FENCED = Parameter.ofBoolean("fenced", false);
  private static final Parameter<Diet> DIET = Parameter.ofEnum("diet", Diet.GRASS);
  private static final Parameter<String> LABEL = Parameter.ofString("label", "");
  private static final Parameters ALL =
      Parameters.of(HERD, 1000)
          .with(RATE, 0.1)
          .with(KEY, Long.MAX_VALUE)
          .with(FENCED, true)
          .with(DIET, Diet.DRY_HAY)
          .with(LABEL, "Zoë 1.50");
  private static final Model MODEL =
      Model.builder().parameters(HERD, RATE, KEY, FENCED, DIET, LABEL).build();

  private static String hashWith(Settings.Builder settings) {
    try (Simulation simulation = Simulation.start(MODEL, settings.threads(1).build())) {
      return simulation.snapshot().stateHash();
    }
  }

  @Test
  void aFileAndABuilderGiveTheSameWorldAsALocalStart(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("farm.conf"),
            """
            orrery.parameters {
              herd.size = 1e3
              birth rate = 0.1
              key = 9223372036854775807
              fenced = on
              diet = dry-hay
              label = Zoë 1.50
            }
            """);

    assertThat(LocalSimulation.start(MODEL, 1, ALL).snapshot().stateHash())
        .isEqualTo(hashWith(Settings.builder().file(file)))
        .isEqualTo(hashWith(Settings.builder().parameters(ALL)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          herd | 1 | there is no parameter "herd"; there are "herd.size", "birth rate"
          herd.size | 2.5 | must be a whole number from 0 to 1000, not "2.5"
          herd.size | 1001 | not "1001"
          birth rate | 0,5 | must be a number from 0.0 to 1.0, not "0,5"
          birth rate | NaN | not "NaN"
          birth rate | 1d | not "1d"
          fenced | maybe | must be on or off
          diet | meat | one of "GRASS", "DRY_HAY"
          """)
  void aBadSettingIsNamed(String name, String value, String message) {
    assertThatThrownBy(() -> hashWith(Settings.builder().set("orrery.parameters." + name, value)))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSavedWorldKeepsItsValuesWithThoseOfItsJournalAndSaysSo() throws IOException {
    SteeredStore store = new SteeredStore();
    SaveStore crashed;
    Settings first =
        Settings.builder()
            .parameters(ALL)
            .saveStore(store)
            .journal(SaveSettings.Journal.ON)
            .build();
    try (Simulation simulation = Simulation.start(MODEL, first)) {
      simulation.execute(Commands.setParameter(DIET, Diet.GRASS));
      crashed = store.copy();
    }

    try (CapturedLog log = new CapturedLog()) {
      assertThat(hashWith(Settings.builder().saveStore(crashed).parameters(Parameters.of(HERD, 5))))
          .isEqualTo(
              LocalSimulation.start(MODEL, 1, ALL.with(DIET, Diet.GRASS)).snapshot().stateHash());
      assertThat(log.lines).anyMatch(line -> line.contains("\"herd.size\" is for new worlds"));
    }
  }
}
