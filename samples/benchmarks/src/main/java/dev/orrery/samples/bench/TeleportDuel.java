package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.Entity;
import dev.orrery.Model;
import dev.orrery.runtime.Simulation;
import org.openjdk.jmh.annotations.Param;

/**
 * Moves 100,000 entities to another dimension in each tick, against removing each and spawning its
 * like in one dimension. Both run on one thread.
 */
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls open.
public class TeleportDuel extends Duel {
  private static final int COUNT = 100_000;
  static final int TICKS = 2;

  /** Whether each of our ticks follows a snapshot. The baseline's never do. */
  @Param("false")
  public boolean afterSnapshot;

  private Simulation teleporting;
  private Simulation respawning;

  @Override
  public void open() {
    Model model =
        Model.builder()
            .kinds(Movers.MOVER)
            .dimension(
                "here",
                d ->
                    d.onCreate(dim -> Movers.spawn(dim, COUNT))
                        .onTick(dim -> sendAll(dim, "there")))
            .dimension("there", d -> d.onTick(dim -> sendAll(dim, "here")))
            .build();
    teleporting = start(model, 1);
    respawning = start(Movers.model(COUNT, TeleportDuel::respawnAll), 1);
  }

  private static void sendAll(Dimension dim, String destination) {
    for (Entity mover : dim.all(Movers.MOVER)) {
      mover.teleportTo(destination);
    }
  }

  private static void respawnAll(Dimension dim) {
    for (Entity mover : dim.all(Movers.MOVER)) {
      Entity successor = dim.spawn(Movers.MOVER);
      successor.set(Movers.X, mover.get(Movers.X));
      successor.set(Movers.Y, mover.get(Movers.Y));
      successor.set(Movers.VX, mover.get(Movers.VX));
      successor.set(Movers.VY, mover.get(Movers.VY));
      mover.remove();
    }
  }

  @Override
  void ours() {
    step(teleporting, TICKS, afterSnapshot);
  }

  @Override
  void baseline() {
    respawning.step(TICKS);
  }

  @Override
  public void close() {
    teleporting.close();
    respawning.close();
    check(teleporting.stats().arrived() == COUNT * teleporting.tick(), "arrivals");
    check(totalSpeed(teleporting) == totalSpeed(respawning), "fields");
  }

  private static double totalSpeed(Simulation simulation) {
    return simulation.snapshot().dimensions().stream()
        .flatMap(dimension -> dimension.all(Movers.MOVER).stream())
        .mapToDouble(mover -> mover.get(Movers.VX))
        .sum();
  }
}
