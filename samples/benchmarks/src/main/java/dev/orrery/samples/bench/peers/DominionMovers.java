package dev.orrery.samples.bench.peers;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import java.util.function.IntToDoubleFunction;

/** Position += velocity on Dominion, by its quickest query, which leaves out the entities. */
public final class DominionMovers {
  private final Dominion world;

  private static final class Position {
    double x;
    double y;
  }

  private record Velocity(double x, double y) {}

  /** Makes that many entities, each with a speed along x and its opposite along y. */
  public DominionMovers(int count, IntToDoubleFunction speedOf) {
    System.setProperty("dominion.show-banner", "false");
    world = Dominion.create();
    for (int i = 0; i < count; i++) {
      double speed = speedOf.applyAsDouble(i);
      world.createEntity(new Position(), new Velocity(speed, -speed));
    }
  }

  /** Moves each once. */
  public void tick() {
    for (Results.With2<Position, Velocity> mover :
        world.findCompositionsWith(Position.class, Velocity.class)) {
      mover.comp1().x += mover.comp2().x;
      mover.comp1().y += mover.comp2().y;
    }
  }

  /** The sum of x - y over all. */
  public double distance() {
    return world.findCompositionsWith(Position.class).stream().mapToDouble(at -> at.x - at.y).sum();
  }
}
