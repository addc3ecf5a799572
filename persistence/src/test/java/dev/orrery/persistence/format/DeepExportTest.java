package dev.orrery.persistence.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Commands;
import dev.orrery.Field;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.ValueField;
import dev.orrery.persistence.SaveStore;
import dev.orrery.persistence.Saves;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

/** Values whose shape would defeat a plain recursive export. */
class DeepExportTest {
  record Chain(Chain next) {}

  record Fork(Fork left, Fork right) {}

  @Test
  void valueOfAnyDepthIsOneLine() {
    Chain chain = null;
    for (int i = 0; i < 100_000; i++) {
      chain = new Chain(chain);
    }

    String expected = "{\"@type\":\"Chain\",\"next\":".repeat(100_000) + null + "}".repeat(100_000);
    assertThat(sharedLine(Chain.class, chain).endsWith("{\"value\":" + expected + "}}")).isTrue();
  }

  @Test
  void largeRecordThatIsHeldTwiceIsSpelledOutOnce() {
    Fork fork = null;
    for (int i = 0; i < 60; i++) {
      fork = new Fork(fork, fork);
    }

    String line = sharedLine(Fork.class, fork);

    assertThat(line.length()).isLessThan(100_000);
    // The line is object 0, its values 1, the outermost fork 2, and that one's left 3.
    assertThat(line).endsWith("\"right\":{\"@same\":4}},\"right\":{\"@same\":3}}}}");
  }

  @Test
  void surrogatePairsStayWholeInATextLongerThanAnyBuffer() {
    String text = "a🪐\ud800\b\f\u007f\udc00".repeat(50_001) + "\ud800";

    String expected = "a🪐\\ud800\\u0008\\u000c\\u007f\\udc00".repeat(50_001) + "\\ud800";
    assertThat(sharedLine(String.class, text).endsWith("\"" + expected + "\"}}")).isTrue();
  }

  private static <T> String sharedLine(Class<T> type, T value) {
    ValueField<T> field = Field.ofValue("value", type);
    Model model = Model.builder().shared(field).dimension("only", dimension -> {}).build();
    StringWriter out = new StringWriter();
    try (Saves saves = Saves.in(SaveStore.inMemory(), 1);
        LocalSimulation simulation = LocalSimulation.start(model)) {
      simulation.execute(Commands.set(field, value));
      saves.export(saves.write(simulation.snapshot()).number(), out);
    }
    return out.toString().lines().toList().get(1);
  }
}
