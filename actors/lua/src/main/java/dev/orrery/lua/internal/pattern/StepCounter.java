package dev.orrery.lua.internal.pattern;

import java.util.function.LongConsumer;

/** Counts the steps of one pattern operation, and charges them to Lua's limits in batches. */
final class StepCounter {
  /** Copying or comparing this many bytes counts as one step. */
  static final int BYTES_PER_STEP = 8;

  private static final int BATCH_STEPS = 10_000;

  private final LongConsumer charge;
  private long charged;
  private long pending;

  StepCounter(LongConsumer charge) {
    this.charge = charge;
  }

  void spend(long steps) {
    pending += steps;
    if (pending >= BATCH_STEPS) {
      flush();
    }
  }

  long spent() {
    return charged + pending;
  }

  void flush() {
    long steps = pending;
    if (steps > 0) {
      charged += steps;
      pending = 0;
      charge.accept(steps);
    }
  }
}
