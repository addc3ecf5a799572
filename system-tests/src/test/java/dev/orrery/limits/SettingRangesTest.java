package dev.orrery.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.inspector.internal.InspectorSettings;
import dev.orrery.lua.internal.library.LuaSettings;
import dev.orrery.runtime.Settings;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each setting takes both ends of the range that the manual gives, and nothing beyond them. */
class SettingRangesTest {
  private static final Pattern ROW_WITH_RANGE =
      Pattern.compile("(?m)^\\| `(orrery\\.[a-z.-]+)`.*, ([0-9.]+) to ([0-9,]*[0-9])");

  /** Each module reads its own keys. Starting it would also start 4,096 threads, or 1,000 nodes. */
  private static void read(String key, String value) {
    Settings settings =
        Settings.builder().set("orrery.cluster.seeds", "127.0.0.1:25520").set(key, value).build();
    LuaSettings.of(settings.config());
    InspectorSettings.of(settings);
    new ClusterSettings(settings);
  }

  @ParameterizedTest
  @CsvSource({
    "orrery.watchdog-after, 999us, 1ms, 365d, 31536000001ms",
    "orrery.cluster.lost-after, 1999ms, 2s, 365d, 31536000001ms",
    "orrery.lua.job.memory, 1023, 1KiB, 1024GiB, 1099511627777",
    "orrery.inspector.port, -1, 0, 65535, 65536",
    "orrery.jobs.due-after, 0, 1, 9223372036854775807, 9223372036854775808",
  })
  void takesItsRangeAndNoMore(String key, String below, String least, String most, String above) {
    read(key, least);
    read(key, most);

    assertThatThrownBy(() -> read(key, below)).hasMessageContaining(key);
    assertThatThrownBy(() -> read(key, above)).hasMessageContaining(key);
  }

  @Test
  void rangesOfTheManualHold() throws IOException {
    List<MatchResult> rows =
        ROW_WITH_RANGE.matcher(Files.readString(Path.of("../docs/settings.md"))).results().toList();

    assertThat(rows).hasSizeGreaterThan(10);
    for (MatchResult row : rows) {
      BigDecimal least = new BigDecimal(row.group(2));
      BigDecimal most = new BigDecimal(row.group(3).replace(",", ""));
      BigDecimal step = least.scale() == 0 ? BigDecimal.ONE : least.movePointLeft(1);
      takesItsRangeAndNoMore(
          row.group(1),
          least.subtract(step).toPlainString(),
          least.toPlainString(),
          most.toPlainString(),
          most.add(step).toPlainString());
    }
  }
}
