package dev.orrery.samples.bench;

import com.sun.management.ThreadMXBean;
import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.LocalSimulation;
import dev.orrery.RandomStream;
import java.lang.management.ManagementFactory;

/** Memory, which needs no baseline and no fork: it is counted, not timed. */
final class Footprint {
  private Footprint() {}

  /** Heap for each of ten million entities beyond its fields, after a tick that replaces some. */
  static double bytesBeyondFields() {
    int count = 10_000_000;
    long before = heapAfterCollecting();
    try (LocalSimulation world =
        LocalSimulation.start(Movers.model(count, Footprint::replaceSome))) {
      world.step();
      return (heapAfterCollecting() - before) / (double) count - Movers.FIELD_BYTES;
    }
  }

  /** Bytes allocated for each of a million entities by a tick through slices, with no warm-up. */
  static double sliceAllocation() {
    int count = 1_000_000;
    return allocationInATick(LocalSimulation.start(Movers.model(count, Movers::moveBySlices)))
        / count;
  }

  /** Bytes allocated for a command that writes to one of a million entities. */
  static double commandAllocation() {
    LocalSimulation world = CommandDuel.pushing(1_000_000, false);
    // The first tick builds the index of ids.
    world.step();
    return allocationInATick(world) / CommandDuel.COMMANDS;
  }

  private static double allocationInATick(LocalSimulation world) {
    int ticks = 100;
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (world) {
      long before = threads.getCurrentThreadAllocatedBytes();
      world.step(ticks);
      return (threads.getCurrentThreadAllocatedBytes() - before) / (double) ticks;
    }
  }

  private static void replaceSome(Dimension dim) {
    RandomStream random = dim.random("replace");
    for (Entity mover : dim.all(Movers.MOVER)) {
      if (random.chance(0.01)) {
        mover.remove();
        dim.spawn(Movers.MOVER);
      }
    }
  }

  static long heapAfterCollecting() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
