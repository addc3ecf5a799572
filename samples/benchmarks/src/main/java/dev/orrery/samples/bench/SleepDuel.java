package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.runtime.Simulation;

/** Ten dimensions of 1,000 movers beside 10,000 that sleep, against the ten alone. */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class SleepDuel extends Duel {
  static final int TICKS = 200;
  private static final int SLEEPERS = 10_000;

  private Simulation beside;
  private Simulation alone;

  private static Model.Builder busy() {
    return Movers.with(
        Model.builder().kinds(Movers.MOVER), "busy", 10, 1000, Movers::moveByHandles);
  }

  @Override
  public void open() {
    int threads = Runtime.getRuntime().availableProcessors();
    beside = start(Movers.with(busy(), "idle", SLEEPERS, 10, Dimension::sleep).build(), threads);
    alone = start(busy().build(), threads);
  }

  @Override
  void ours() {
    beside.step(TICKS);
  }

  @Override
  void baseline() {
    alone.step(TICKS);
  }

  @Override
  public void close() {
    beside.close();
    alone.close();
    Snapshot end = beside.snapshot();
    check(end.dimensions().stream().filter(DimensionView::isAsleep).count() == SLEEPERS, "sleep");
    check(
        Movers.distanceIn(end) / end.tick() == Movers.distanceIn(alone.snapshot()) / alone.tick(),
        "distances");
  }
}
