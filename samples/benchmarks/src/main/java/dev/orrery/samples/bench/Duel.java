package dev.orrery.samples.bench;

import dev.orrery.Model;
import dev.orrery.Stepper;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Orrery and a baseline doing the same work in one JVM, in alternate JMH iterations. A shared
 * machine's speed drifts over seconds, and neighbouring iterations drift together.
 */
@State(Scope.Benchmark)
public abstract class Duel {
  private boolean oursNow;

  /** Builds both sides. */
  @Setup(Level.Trial)
  public abstract void open();

  /** Checks that both sides did the work, and closes them. */
  @TearDown(Level.Trial)
  public abstract void close();

  abstract void ours();

  abstract void baseline();

  /** Ours has the first iteration, and every second one after it. */
  @Setup(Level.Iteration)
  public void changeSides() {
    oursNow = !oursNow;
  }

  /** One unit of work, by the side whose turn it is. */
  @Benchmark
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  public void work() {
    if (oursNow) {
      ours();
    } else {
      baseline();
    }
  }

  static Simulation start(Model model, int threads) {
    return Simulation.start(model, Settings.builder().threads(threads).build());
  }

  /** The time of the snapshots counts against us. */
  static void step(Stepper simulation, int ticks, boolean snapshotBeforeEach) {
    if (!snapshotBeforeEach) {
      simulation.step(ticks);
      return;
    }
    for (int tick = 0; tick < ticks; tick++) {
      simulation.snapshot();
      simulation.step();
    }
  }

  static void check(boolean holds, String what) {
    if (!holds) {
      throw new IllegalStateException("the benchmark did not do its work: " + what);
    }
  }
}
