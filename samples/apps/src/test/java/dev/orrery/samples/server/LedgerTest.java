package dev.orrery.samples.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LedgerTest {
  private static final String FIRST = new UUID(0, 1).toString();
  private static final String SECOND = new UUID(0, 2).toString();

  @TempDir Path folder;

  private static Shop.Bill bill(long order) {
    return new Shop.Bill("Zoë", order, new Items.Stack("gem", 3), new BigDecimal("2.97"));
  }

  @Test
  void keyIsChargedOnceAcrossARestartThatFindsHalfALine() throws IOException {
    Path file = folder.resolve("ledger.txt");
    try (Ledger ledger = new Ledger(file, line -> {})) {
      ledger.charge(FIRST, bill(1));
      ledger.charge(FIRST, bill(1));
      assertThatThrownBy(() -> new Ledger(file, line -> {})).hasMessageEndingWith("open already");
    }
    Files.writeString(file, SECOND + " Zoë 2 gem:3 2.", StandardOpenOption.APPEND);
    try (Ledger ledger = new Ledger(file, line -> {})) {
      ledger.charge(FIRST, bill(1));
      ledger.charge(SECOND, bill(2));
    }

    assertThat(Files.readAllLines(file))
        .containsExactly(FIRST + " Zoë 1 gem:3 2.97", SECOND + " Zoë 2 gem:3 2.97");
  }

  @ParameterizedTest
  @ValueSource(strings = {"my notes\n", "my notes", "a note"})
  void anotherFileIsRefusedAndLeftAlone(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("notes.txt"), text);

    assertThatThrownBy(() -> new Ledger(file, line -> {})).hasMessageContaining("is no ledger");
    assertThat(file).hasContent(text);
  }
}
