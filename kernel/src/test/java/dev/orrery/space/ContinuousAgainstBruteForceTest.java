package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContinuousAgainstBruteForceTest {
  @ParameterizedTest(name = "{0}D, wrapping {1}, size {2}, from {3}")
  @CsvSource({
    "2, false, 20, 0",
    "2, true, 20, 0",
    "2, true, 1e9, 0",
    "2, false, 1e9, 0",
    "3, false, 8, 0",
    "3, true, 8, 0",
    "3, true, 1e6, 0",
    "2, true, 0.3, 0",
    "2, true, 20, -10",
    "2, false, 20.1, -9876543.21",
    "2, true, 0.3, 70000.1",
    "3, true, 8, -4.7",
    "3, false, 1e6, -5e5"
  })
  void everyQueryEqualsBruteForce(int axes, boolean wraps, double size, double min) {
    ContinuousSpace plain =
        axes == 2
            ? Space.continuous("sky", size, size / 2)
            : Space.continuous("sky", size, size / 2, size);
    ContinuousSpace bounded =
        min == 0
            ? plain
            : axes == 2 ? plain.startingAt(min, min / 2) : plain.startingAt(min, min / 2, -min);
    Churn.holds(
        axes + (long) size, () -> new Points(wraps ? bounded.wrapping() : bounded, axes, wraps));
  }

  private static final class Points extends Churn {
    private final ContinuousSpace sky;
    private final int axes;
    private final boolean wraps;

    Points(ContinuousSpace sky, int axes, boolean wraps) {
      super(sky, 160);
      this.sky = sky;
      this.axes = axes;
      this.wraps = wraps;
    }

    private double[] sizes(DimensionView dim) {
      return new double[] {sky.width(dim), sky.height(dim), axes == 3 ? sky.depth(dim) : 0};
    }

    private double[] at(Entity entity) {
      return new double[] {
        entity.get(sky.x()), entity.get(sky.y()), axes == 3 ? entity.get(sky.z()) : 0
      };
    }

    /** Many are whole numbers, for ties, or close to an edge, so that a huge space has crowds. */
    private double[] somePoint(DimensionView dim, RandomStream random) {
      double[] point = sizes(dim);
      double[] origin = {sky.minX(dim), sky.minY(dim), axes == 3 ? sky.minZ(dim) : 0};
      int sort = random.nextInt(4);
      for (int axis = 0; axis < axes; axis++) {
        double near =
            Math.min(point[axis], sort == 0 ? random.nextInt(6) : random.nextDouble(0, 6));
        double drawn =
            sort == 3
                ? random.nextDouble(0, point[axis])
                : random.chance(0.5) ? near : point[axis] - near;
        double at = origin[axis] + drawn;
        point[axis] = wraps && at == origin[axis] + point[axis] ? origin[axis] : at;
      }
      return point;
    }

    @Override
    void resize(Dimension dim, RandomStream random) {
      double factor = 1 + random.nextInt(3) / 4.0;
      if (axes == 2) {
        sky.resize(dim, factor * sky.width(dim), sky.height(dim));
      } else {
        sky.resize(dim, sky.width(dim), sky.height(dim), factor * sky.depth(dim));
      }
    }

    @Override
    void move(Dimension dim, Entity entity, RandomStream random) {
      double[] to = somePoint(dim, random);
      if (random.nextInt(20) == 0) {
        sky.unplace(entity);
        assertThat(sky.isPlaced(entity)).isFalse();
        return;
      } else if (axes == 2) {
        sky.moveTo(entity, to[0], to[1]);
      } else {
        sky.moveTo(entity, to[0], to[1], to[2]);
      }
      assertThat(at(entity)).isEqualTo(to);
    }

    private double[] offsets(double[] sizes, double[] from, Entity to) {
      double[] offsets = at(to);
      for (int axis = 0; axis < axes; axis++) {
        double direct = offsets[axis] - from[axis];
        double around = direct > 0 ? direct - sizes[axis] : direct + sizes[axis];
        offsets[axis] = wraps && Math.abs(around) < Math.abs(direct) ? around : direct;
      }
      return offsets;
    }

    @Override
    List<?> check(DimensionView dim, RandomStream random) {
      Query among = someQuery(random);
      double[] sizes = sizes(dim);
      List<Entity> placed =
          dim.all(among).stream().filter(e -> e.has(sky) && !Double.isNaN(e.get(sky.x()))).toList();
      assertThat(placed).allMatch(sky::isPlaced);
      Entity centre =
          placed.isEmpty() || random.chance(0.5) ? null : placed.get(random.nextInt(placed.size()));
      double[] p = centre == null ? somePoint(dim, random) : at(centre);
      ToDoubleFunction<Entity> distance =
          other -> {
            double[] d = offsets(sizes, p, other);
            return Math.sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
          };
      List<Entity> others = placed.stream().filter(other -> !other.equals(centre)).toList();
      Neighbours near = sky.search(dim, among);
      double exact = others.isEmpty() ? 1 : distance.applyAsDouble(others.get(0));
      for (double radius :
          new double[] {
            0, 1, 2, random.nextDouble(0, 5), exact, 0.6 * sizes[0], Double.POSITIVE_INFINITY
          }) {
        if (centre != null) {
          near.within(centre, radius);
        } else if (axes == 2) {
          near.within(p[0], p[1], radius);
        } else {
          near.within(p[0], p[1], p[2], radius);
        }
        assertThat(ids(near))
            .as("within %s", radius)
            .isEqualTo(
                ids(others.stream().filter(e -> distance.applyAsDouble(e) <= radius).toList()));
      }
      int count = random.nextInt(random.chance(0.9) ? 12 : 300);
      if (centre != null) {
        near.nearest(centre, count);
      } else if (axes == 2) {
        near.nearest(p[0], p[1], count);
      } else {
        near.nearest(p[0], p[1], p[2], count);
      }
      assertThat(ids(near))
          .isEqualTo(
              ids(
                  others.stream()
                      .sorted(Comparator.comparingDouble(distance))
                      .limit(count)
                      .toList()));
      for (int i = 0; i < Math.min(near.size(), 5); i++) {
        Entity other = near.get(i);
        assertThat(new double[] {near.dx(i), near.dy(i), near.dz(i)})
            .isEqualTo(offsets(sizes, p, other));
        assertThat(near.distance(i)).isEqualTo(distance.applyAsDouble(other));
        if (centre != null) {
          assertThat(sky.distance(centre, other)).isEqualTo(near.distance(i));
          assertThat(sky.dx(centre, other.get(sky.x()))).isEqualTo(near.dx(i));
          assertThat(sky.dy(centre, other.get(sky.y()))).isEqualTo(near.dy(i));
        }
      }
      return ids(near);
    }
  }
}
