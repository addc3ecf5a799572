package dev.orrery.lua.internal.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.orrery.lua.internal.value.Literal;
import dev.orrery.lua.internal.value.LuaTable;
import java.util.Objects;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class IpcStoreTest {
  private final IpcStore store = new IpcStore(2, 100);

  @Test
  void fullStoreRefusesAWriteAndKeepsWhatItHad() {
    store.set("a", 1.0, 60);
    store.set("b", 2.0, 38);
    assertThatThrownBy(() -> store.set("c", 3.0, 0))
        .hasMessageContainingAll("2 keys", "orrery.lua.ipc-limit");
    assertThatThrownBy(() -> store.set("b", 3.0, 39))
        .hasMessageContainingAll("ipc.b", "orrery.lua.ipc-limit");
    assertThat(store.get("b")).isEqualTo(2.0);
  }

  @Test
  void replacingOrRemovingAValueFreesItsRoom() {
    store.set("a", 1.0, 99);
    store.set("a", 2.0, 99);
    store.set("a", null, 0);
    store.set("b", 3.0, 99);
    assertThat(store.get("a")).isNull();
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
    store.set("k", Literal.read(held), 1);
    LuaTable value = new LuaTable();
    assertThat(store.cas("k", Literal.read(expected), value, 1)).isEqualTo(swaps);
    assertThat(value.equals(store.get("k"))).isEqualTo(swaps);
  }

  @Test
  void casLosesNoUpdateBetweenThreads() {
    store.set("n", 0.0, 8);
    IntStream.range(0, 20_000)
        .parallel()
        .forEach(
            i -> {
              Double seen;
              do {
                seen = (Double) Objects.requireNonNull(store.get("n"));
              } while (!store.cas("n", seen, seen + 1, 8));
            });
    assertThat(store.get("n")).isEqualTo(20_000.0);
  }

  @Test
  void waiterWakesForItsKey() throws Exception {
    FutureTask<Boolean> result = new FutureTask<>(() -> store.await("k", Long.MAX_VALUE));
    Thread waiter = new Thread(result);
    waiter.start();
    await().until(() -> waiter.getState() == Thread.State.TIMED_WAITING);
    store.set("other", true, 1);
    store.set("k", false, 1);
    assertThat(result.get()).isTrue();
  }

  @Test
  void waitEndsAtItsTimeoutOrAnInterrupt() throws InterruptedException {
    assertThat(store.await("k", 1_000_000)).isFalse();
    assertThat(store.await("k", Long.MIN_VALUE)).isFalse();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> store.await("k", Long.MAX_VALUE))
        .isInstanceOf(InterruptedException.class);
  }
}
