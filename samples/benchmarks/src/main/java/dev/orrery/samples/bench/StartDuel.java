package dev.orrery.samples.bench;

import dev.orrery.Query;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.SimulationRuntime;
import dev.orrery.samples.WolfSheep;

/**
 * Starting and closing the small wolves-and-sheep model, its create hook included, against 20 ticks
 * of 64 dimensions whose one hook does nothing. Both are on one runtime.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class StartDuel extends Duel {
  /** Enough of each that waking the caller of a step does not count for the baseline. */
  static final int STARTS = 10;

  private static final int EMPTY_TICKS = 20;

  private SimulationRuntime runtime;
  private Simulation empty;
  private Simulation last;

  @Override
  public void open() {
    runtime = SimulationRuntime.create(Settings.load());
    empty = runtime.start(BarrierDuel.emptyDimensions());
  }

  @Override
  void ours() {
    for (int i = 0; i < STARTS; i++) {
      last = runtime.start(WolfSheep.MODEL);
      last.close();
    }
  }

  @Override
  void baseline() {
    empty.step(STARTS * EMPTY_TICKS);
  }

  @Override
  public void close() {
    check(last.snapshot().count(Query.EVERYTHING) == 100, "the animals were not created");
    check(empty.tick() > 0, "the baseline did not tick");
    runtime.close();
  }
}
