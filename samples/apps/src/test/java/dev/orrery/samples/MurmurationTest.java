package dev.orrery.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.orrery.DoubleField;
import dev.orrery.LocalSimulation;
import dev.orrery.Parameters;
import dev.orrery.Snapshot;
import dev.orrery.testing.Determinism;
import dev.orrery.testing.TestWorlds;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MurmurationTest {
  private static final int BIRDS = 4500;
  private static final Parameters SIZE = Parameters.of(Murmuration.BIRDS, BIRDS);

  @RegisterExtension final TestWorlds worlds = new TestWorlds();

  private static double[] column(Snapshot world, DoubleField field) {
    return world.dimension("sky").all(Murmuration.BIRD).stream()
        .mapToDouble(bird -> bird.get(field))
        .toArray();
  }

  @Test
  void eachBirdSteersByWhereTheOthersWere() {
    LocalSimulation world = worlds.start(Murmuration.MODEL, 1, SIZE);
    Snapshot before = world.snapshot();
    double side = Murmuration.SKY.width(before.dimension("sky"));
    double[] x = column(before, Murmuration.SKY.x());
    double[] y = column(before, Murmuration.SKY.y());
    double[] vx = column(before, Murmuration.VX);
    double[] vy = column(before, Murmuration.VY);
    double[] expected = new double[BIRDS];
    long seen = 0;
    for (int bird = 0; bird < BIRDS; bird++) {
      double[] steer = new double[2];
      int count = 0;
      for (int other = 0; other < BIRDS; other++) {
        double dx = x[other] - x[bird] - side * Math.rint((x[other] - x[bird]) / side);
        double dy = y[other] - y[bird] - side * Math.rint((y[other] - y[bird]) / side);
        if (other != bird && dx * dx + dy * dy <= 15 * 15) {
          double pull = dx * dx + dy * dy < 1 ? 0.015 : 0.03;
          steer[0] += pull * dx + 0.05 * vx[other];
          steer[1] += pull * dy + 0.05 * vy[other];
          count++;
        }
      }
      seen += count;
      double toX = vx[bird] + steer[0] / Math.max(count, 1);
      expected[bird] = toX / Math.hypot(toX, vy[bird] + steer[1] / Math.max(count, 1));
    }

    world.step();

    assertThat(column(world.snapshot(), Murmuration.VX)).containsExactly(expected, within(1e-12));
    assertThat(world.snapshot().figures()).containsEntry("crowding", (double) seen / BIRDS);
  }

  @Test
  void itHasOneResultOnAnyNumberOfThreads() {
    Determinism.of(Murmuration.MODEL).withParameters(SIZE).assertOneResult(5);
  }
}
