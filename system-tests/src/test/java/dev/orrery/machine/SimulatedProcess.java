package dev.orrery.machine;

import dev.orrery.runtime.internal.thread.Threads;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/** The threads of one JVM on a machine. Each sort of work has a speed of its own. */
public final class SimulatedProcess implements Threads {
  final Machine machine;

  /** While it is set, none of its work runs. A process that is never resumed has been killed. */
  boolean isPaused;

  private final Map<Use, Integer> speeds = new EnumMap<>(Use.class);

  SimulatedProcess(Machine machine) {
    this.machine = machine;
    for (Use use : Use.values()) {
      speeds.put(use, machine.anySpeed());
    }
  }

  @Override
  public ExecutorService fixed(Use use, int count, ThreadFactory factory) {
    return executor(use, use != Use.TICKS);
  }

  @Override
  public ExecutorService asNeeded(Use use, ThreadFactory factory) {
    return executor(use, false);
  }

  @Override
  public ScheduledExecutorService timer(Use use) {
    return executor(use, true);
  }

  SimulatedExecutor executor(Use use, boolean isSerial) {
    return machine.add(new SimulatedExecutor(this, use, isSerial, speeds.get(use)));
  }

  /** A queue of work that never waits, and that runs in order at a speed of its own. */
  SimulatedExecutor newQueue() {
    return machine.add(new SimulatedExecutor(this, Use.TIMER, true, machine.anySpeed()));
  }
}
