package dev.orrery.samples.bench;

import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Parameters;
import dev.orrery.Query;
import dev.orrery.Snapshot;
import dev.orrery.samples.Flocking;
import dev.orrery.samples.Schelling;
import dev.orrery.samples.WolfSheep;
import org.openjdk.jmh.annotations.Param;

/**
 * The first steps of a standard model with ten times the agents of its large size, at the same
 * density, against those of the large size. Each turn goes on from a snapshot of the start, so it
 * also builds the indexes.
 */
@SuppressWarnings("NullAway.Init") // JMH calls open.
public class CrowdDuel extends Duel {
  static final int TICKS = 10;

  @Param("false")
  public boolean flocking;

  @Param("false")
  public boolean wolves;

  /** In place of a standard model, one whose searches for the nearest are as uneven as can be. */
  @Param("false")
  public boolean nearest;

  private Snapshot large;
  private Snapshot tenfold;
  private Snapshot largeEnd;
  private Snapshot tenfoldEnd;

  @Override
  public void open() {
    if (nearest) {
      open(Stalkers.MODEL, Parameters.NONE, Parameters.of(Stalkers.HERD, 20_000));
    } else if (flocking) {
      open(
          Flocking.MODEL,
          Flocking.LARGE,
          Parameters.of(Flocking.BIRDS, 4000).with(Flocking.SIDE, 150 * Math.sqrt(10)));
    } else if (wolves) {
      open(
          WolfSheep.MODEL,
          WolfSheep.LARGE,
          Parameters.of(WolfSheep.FLOCK, 10_000)
              .with(WolfSheep.PACK, 5000)
              .with(WolfSheep.SIDE, 316));
    } else {
      open(
          Schelling.MODEL,
          Schelling.LARGE,
          Parameters.of(Schelling.AGENTS, 80_000).with(Schelling.SIDE, 316));
    }
  }

  private void open(Model model, Parameters standard, Parameters more) {
    large = after(LocalSimulation.start(model, 1, standard), 0);
    tenfold = after(LocalSimulation.start(model, 1, standard.with(more)), 0);
  }

  private static Snapshot after(LocalSimulation world, int ticks) {
    try (world) {
      world.step(ticks);
      return world.snapshot();
    }
  }

  @Override
  void ours() {
    tenfoldEnd = after(LocalSimulation.start(tenfold), TICKS);
  }

  @Override
  void baseline() {
    largeEnd = after(LocalSimulation.start(large), TICKS);
  }

  @Override
  public void close() {
    double times = (double) tenfoldEnd.count(Query.EVERYTHING) / largeEnd.count(Query.EVERYTHING);
    check(times > 9 && times < 11, "it ended with " + times + " times the agents");
    check(!tenfoldEnd.figures().equals(tenfold.figures()), "nothing happened");
  }
}
