package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.RandomStream;
import java.util.Collection;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which index serves a search depends on the size of the crowd, and on the sort of loop. */
class CrowdsAgainstBruteForceTest {
  private static final double SIDE = 50;
  private static final double[] RADII = {0, 1, 3, SIDE / 4, SIDE / 2, 2 * SIDE};

  @ParameterizedTest(name = "{0}D, wrapping {1}, from {2}")
  @CsvSource({"2, true, 0", "2, false, -25", "3, true, -30", "3, false, 0"})
  void growingCrowdIsFoundInPlainLoopsAndInParallelOnes(int axes, boolean wraps, int min) {
    ContinuousSpace plain =
        axes == 2
            ? Space.continuous("sky", SIDE, SIDE).startingAt(min, min)
            : Space.continuous("sky", SIDE, SIDE, SIDE).startingAt(min, min, min);
    Crowd crowd = new Crowd(wraps ? plain.wrapping() : plain, axes, wraps, min);
    Model model =
        Model.builder().kinds(crowd.bird).dimension("air", d -> d.onTick(crowd::tick)).build();
    LocalSimulation world = LocalSimulation.start(model);

    world.step(4);

    assertThat(world.snapshot().count(crowd.bird)).isGreaterThan(5000);
  }

  private static final class Crowd {
    final Kind bird;
    private final ContinuousSpace sky;
    private final int axes;
    private final boolean wraps;
    private final int min;

    Crowd(ContinuousSpace sky, int axes, boolean wraps, int min) {
      this.min = min;
      this.sky = sky;
      this.axes = axes;
      this.wraps = wraps;
      bird = Kind.of("bird", sky);
    }

    void tick(Dimension dim) {
      RandomStream random = dim.random("r");
      IntStream.range(0, 1700).forEach(i -> move(dim.spawn(bird), random));
      dim.all(bird).removeIf(one -> random.chance(0.05));
      dim.all(bird).stream().filter(one -> random.chance(0.2)).forEach(one -> move(one, random));
      check(dim, dim.all(bird), 0.001);
      dim.inParallel(bird, (part, own) -> own.forEach(one -> move(one, part.random("r"))));
      dim.inParallel(bird, (part, own) -> check(part, own, 0.002));
      check(dim, dim.all(bird), 0.001);
    }

    /** Half go to whole numbers, so that many lie on a seam, or at exactly a radius. */
    private void move(Entity one, RandomStream random) {
      double[] to =
          random.chance(0.5)
              ? DoubleStream.generate(() -> min + random.nextInt((int) SIDE + 1)).limit(3).toArray()
              : DoubleStream.generate(() -> min + random.nextDouble(0, SIDE)).limit(3).toArray();
      if (random.chance(0.01)) {
        sky.unplace(one);
      } else if (axes == 2) {
        sky.moveTo(one, to[0], to[1]);
      } else {
        sky.moveTo(one, to[0], to[1], to[2]);
      }
    }

    private double offset(Entity from, Entity to, DoubleField axis) {
      double direct = to.get(axis) - from.get(axis);
      return wraps && Math.abs(direct) > SIDE / 2 ? direct - Math.copySign(SIDE, direct) : direct;
    }

    private double distance(Entity from, Entity to) {
      double dx = offset(from, to, sky.x());
      double dy = offset(from, to, sky.y());
      double dz = axes == 3 ? offset(from, to, sky.z()) : 0;
      return Math.sqrt(dx * dx + dy * dy + dz * dz);
    }

    private void check(Dimension dim, Collection<Entity> centres, double share) {
      Neighbours near = sky.search(dim, bird);
      for (Entity centre : centres) {
        if (dim.random("checks").chance(share) && sky.isPlaced(centre)) {
          for (double radius : RADII) {
            List<Entity> expected =
                dim.all(bird).stream()
                    .filter(other -> !other.equals(centre) && distance(centre, other) <= radius)
                    .toList();
            assertThat(List.copyOf(near.within(centre, radius)))
                .as("within %s", radius)
                .isEqualTo(expected);
            assertThat(IntStream.range(0, near.size()))
                .allMatch(
                    i ->
                        near.dx(i) == offset(centre, near.get(i), sky.x())
                            && near.distance(i) == distance(centre, near.get(i)));
          }
        }
      }
    }
  }
}
