package dev.orrery.samples;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.RandomStream;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Space;
import java.util.Collection;
import java.util.List;

/**
 * A million birds in one dimension, on every core. The rules are those of {@link Flocking}, except
 * that all birds act at once, on where the others were as the tick began.
 */
public final class Murmuration {
  public static final Parameter<Integer> BIRDS = Parameter.ofInt("birds", 1_000_000, 1, 1 << 28);
  public static final Parameter<Double> VISION = Parameter.ofDouble("vision", 15, 0, 1e9);

  /** The sky grows with the flock, so that a bird starts with about 12 others in sight. */
  private static final double ROOM_FOR_EACH = 7.5;

  static final ContinuousSpace SKY = Space.continuous("sky", 1, 1).wrapping();
  static final DoubleField VX = Field.ofDouble("vx");
  static final DoubleField VY = Field.ofDouble("vy");
  static final Kind BIRD = Kind.of("bird", SKY, VX, VY);
  static final DoubleField CROWDING = Field.ofDouble("crowding");

  public static final Model MODEL =
      Model.builder()
          .kinds(BIRD)
          .parameters(BIRDS, VISION)
          .dimension(
              "sky",
              d -> d.variables(CROWDING).onCreate(Murmuration::hatch).onTick(Murmuration::fly))
          .figure("crowding", world -> world.dimension("sky").variables().get(CROWDING))
          .build();

  private Murmuration() {}

  private static void hatch(Dimension dim) {
    int birds = dim.parameter(BIRDS);
    double side = ROOM_FOR_EACH * Math.sqrt(birds);
    SKY.resize(dim, side, side);
    RandomStream random = dim.random("start");
    for (int i = 0; i < birds; i++) {
      Entity bird = dim.spawn(BIRD);
      SKY.moveToRandom(bird, random);
      head(bird, random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }
  }

  private static void fly(Dimension dim) {
    List<Long> seen = dim.mapInParallel(BIRD, Murmuration::flyAll);
    double total = seen.stream().mapToLong(Long::longValue).sum();
    dim.variables().set(CROWDING, total / dim.count(BIRD));
  }

  /** Flies the birds of one part, and says how many others they saw. */
  private static long flyAll(Dimension part, Collection<Entity> birds) {
    double vision = part.parameter(VISION);
    Neighbours near = SKY.search(part, BIRD);
    long seen = 0;
    for (Entity bird : birds) {
      near.within(bird, vision);
      double steerX = 0;
      double steerY = 0;
      for (int i = 0; i < near.size(); i++) {
        Entity other = near.get(i);
        double pull = near.distance(i) < 1 ? 0.03 - 0.015 : 0.03;
        steerX += pull * near.dx(i) + 0.05 * other.get(VX);
        steerY += pull * near.dy(i) + 0.05 * other.get(VY);
      }
      int count = Math.max(near.size(), 1);
      head(bird, bird.get(VX) + steerX / count, bird.get(VY) + steerY / count);
      SKY.moveBy(bird, bird.get(VX), bird.get(VY));
      seen += near.size();
    }
    return seen;
  }

  private static void head(Entity bird, double x, double y) {
    double length = Math.sqrt(x * x + y * y);
    bird.set(VX, x / length);
    bird.set(VY, y / length);
  }
}
