package dev.orrery.lua.internal.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.Table;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class BoardTest {
  private final Board board = new Board(2, 100);

  @Test
  void fullBoardRefusesAWriteAndKeepsWhatItHad() {
    board.set("a", 1.0, 60);
    board.set("b", 2.0, 38);
    assertThatThrownBy(() -> board.set("c", 3.0, 0))
        .hasMessageContainingAll("2 keys", "orrery.lua.ipc-limit");
    assertThatThrownBy(() -> board.set("b", 3.0, 39))
        .hasMessageContainingAll("ipc.b", "orrery.lua.ipc-limit");
    assertThat(board.get("b")).isEqualTo(2.0);
  }

  @Test
  void replacingOrRemovingAValueFreesItsRoom() {
    board.set("a", 1.0, 99);
    board.set("a", 2.0, 99);
    board.set("a", null, 0);
    board.set("b", 3.0, 99);
    assertThat(board.get("a")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          nil   | nil   | true
          nil   | false | false
          "a"   | "a"   | true
          1     | "1"   | false
          0     | -0    | true
          nan   | nan   | false
          {}    | {}    | false
          <"__builtin:vector">{x=1,y=2,z=3} | <"__builtin:vector">{x=1,y=2,z=3} | true
          <"__builtin:vector">{x=1,y=2,z=3} | <"__builtin:vector">{x=1,y=2,z=4} | false
          """)
  void casComparesAsLuaDoes(String held, String expected, boolean swaps) {
    board.set("k", Literal.read(held), 1);
    Table value = new Table();
    assertThat(board.cas("k", Literal.read(expected), value, 1)).isEqualTo(swaps);
    assertThat(value.equals(board.get("k"))).isEqualTo(swaps);
  }

  @Test
  void casLosesNoUpdateBetweenThreads() {
    board.set("n", 0.0, 8);
    IntStream.range(0, 20_000)
        .parallel()
        .forEach(
            i -> {
              Double seen;
              do {
                seen = (Double) Objects.requireNonNull(board.get("n"));
              } while (!board.cas("n", seen, seen + 1, 8));
            });
    assertThat(board.get("n")).isEqualTo(20_000.0);
  }

  @Test
  void waiterWakesForItsKey() throws Exception {
    FutureTask<Boolean> result = new FutureTask<>(() -> board.await("k", Long.MAX_VALUE));
    Thread waiter = new Thread(result);
    waiter.start();
    await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);
    board.set("other", true, 1);
    board.set("k", false, 1);
    assertThat(result.get()).isTrue();
  }

  @Test
  void waitEndsAtItsTimeoutOrAnInterrupt() throws InterruptedException {
    assertThat(board.await("k", 1_000_000)).isFalse();
    assertThat(board.await("k", Long.MIN_VALUE)).isFalse();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> board.await("k", Long.MAX_VALUE))
        .isInstanceOf(InterruptedException.class);
  }
}
