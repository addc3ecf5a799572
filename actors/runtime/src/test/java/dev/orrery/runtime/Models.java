package dev.orrery.runtime;

import dev.orrery.Dimension;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.Model;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Models and settings that the tests share. */
final class Models {
  static final IntField N = Field.ofInt("n");
  static final Kind WALKER = Kind.of("walker", N);

  private Models() {}

  static Model.Builder model() {
    return Model.builder().kinds(WALKER);
  }

  /** One dimension, "a". */
  static Model ticking(Consumer<Dimension> hook) {
    return model().dimension("a", d -> d.onTick(hook)).build();
  }

  static Settings.Builder threads(int count) {
    return Settings.builder().threads(count);
  }

  /** Holds a hook until the gate opens, whoever interrupts it. */
  static void waitAt(CountDownLatch gate) {
    while (gate.getCount() > 0) {
      LockSupport.parkNanos(1_000_000);
      Thread.interrupted();
    }
  }

  static <T> CompletableFuture<T> onOwnThread(Supplier<T> call) {
    return CompletableFuture.supplyAsync(call, work -> new Thread(work, "user").start());
  }
}
