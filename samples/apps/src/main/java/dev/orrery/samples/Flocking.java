package dev.orrery.samples;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.Model;
import dev.orrery.Parameter;
import dev.orrery.Parameters;
import dev.orrery.RandomStream;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Space;
import java.util.Collection;
import java.util.function.Consumer;

/** Birds that steer toward their neighbours, away from the nearest, and along with them all. */
public final class Flocking {
  public static final Parameter<Double> SIDE = Parameter.ofDouble("side", 100, 1, 1e9);
  public static final Parameter<Integer> BIRDS = Parameter.ofInt("birds", 200, 0, 1 << 28);
  public static final Parameter<Double> VISION = Parameter.ofDouble("vision", 5, 0, 1e9);
  public static final Parameters LARGE =
      Parameters.of(SIDE, 150.0).with(BIRDS, 400).with(VISION, 15.0);
  public static final Parameters HUGE =
      Parameters.of(SIDE, 7071.0).with(BIRDS, 1_000_000).with(VISION, 10.0);

  public static final ContinuousSpace SKY = Space.continuous("sky", 100, 100).wrapping();
  static final DoubleField VX = Field.ofDouble("vx");
  static final DoubleField VY = Field.ofDouble("vy");
  static final Kind BIRD = Kind.of("bird", SKY, VX, VY);

  public static final Model MODEL = model(d -> {});

  /** The same rules in zones of about that size, for birds that see no further than given. */
  public static Model zoned(double size, double vision) {
    // A bird flies a distance of 1, give or take the rounding.
    return model(d -> d.zones(SKY, size, Math.max(vision, 2)));
  }

  private static Model model(Consumer<DimensionBuilder> zones) {
    return Model.builder()
        .kinds(BIRD)
        .parameters(SIDE, BIRDS, VISION)
        .dimension("sky", d -> zones.accept(d.onCreate(Flocking::hatch).onTick(Flocking::fly)))
        .figure("polarisation", world -> polarisation(world.dimension("sky").all(BIRD)))
        .build();
  }

  private static void hatch(Dimension dim) {
    SKY.resize(dim, dim.parameter(SIDE), dim.parameter(SIDE));
    RandomStream random = dim.random("start");
    for (int i = 0; i < dim.parameter(BIRDS); i++) {
      Entity bird = dim.spawn(BIRD);
      SKY.moveToRandom(bird, random);
      head(bird, random.nextDouble(-1, 1), random.nextDouble(-1, 1));
    }
  }

  private static void fly(Dimension dim) {
    double vision = dim.parameter(VISION);
    Neighbours near = SKY.search(dim, BIRD);
    for (Entity bird : dim.shuffled(BIRD, dim.random("order"))) {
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
    }
  }

  /** Points a bird in a direction, at a speed of 1. */
  private static void head(Entity bird, double x, double y) {
    double length = Math.sqrt(x * x + y * y);
    bird.set(VX, x / length);
    bird.set(VY, y / length);
  }

  /** The length of the mean velocity. */
  private static double polarisation(Collection<Entity> birds) {
    double x = 0;
    double y = 0;
    for (Entity bird : birds) {
      x += bird.get(VX);
      y += bird.get(VY);
    }
    return Math.sqrt(x * x + y * y) / birds.size();
  }
}
