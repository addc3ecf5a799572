package dev.orrery.disk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;

/** Runs one of a test's many cases, so that a failure says which it was. */
final class Cases {
  private Cases() {}

  interface Body {
    void run() throws IOException;
  }

  static void named(String name, Body body) {
    try {
      body.run();
    } catch (AssertionError | IOException | RuntimeException e) {
      throw new AssertionError(
          name + ":\n" + (e instanceof AssertionError ? e.getMessage() : e), e);
    }
  }

  /** Tries a fault at call 0, 1 and so on, until the trial says that it had no such call. */
  static void atEachCall(Disk.Fault fault, IntPredicate trial) {
    AtomicBoolean reached = new AtomicBoolean(true);
    int calls = 0;
    while (reached.get()) {
      int call = calls++;
      named("the call %s fails %s".formatted(call, fault), () -> reached.set(trial.test(call)));
    }
    assertThat(calls).as("calls that were failed").isGreaterThan(10);
  }
}
