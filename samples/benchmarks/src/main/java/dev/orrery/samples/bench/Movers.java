package dev.orrery.samples.bench;

import dev.orrery.Dimension;
import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.WorldView;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Entities with a position and a velocity in the plane, and three ways to move them. */
final class Movers {
  static final DoubleField X = Field.ofDouble("x");
  static final DoubleField Y = Field.ofDouble("y");
  static final DoubleField VX = Field.ofDouble("vx");
  static final DoubleField VY = Field.ofDouble("vy");
  static final Kind MOVER = Kind.of("mover", X, Y, VX, VY);
  static final int FIELD_BYTES = 4 * Double.BYTES;

  private Movers() {}

  /** One dimension of movers. */
  static Model model(int count, Consumer<Dimension> tick) {
    return Model.builder()
        .kinds(MOVER)
        .dimension("space", d -> d.onCreate(dim -> spawn(dim, count)).onTick(tick))
        .build();
  }

  /** A whole number, so that sums are exact and can be checked. */
  static double speedOf(int mover) {
    return 1 + mover % 7;
  }

  static void spawn(Dimension dim, int count) {
    for (int i = 0; i < count; i++) {
      Entity mover = dim.spawn(MOVER);
      mover.set(VX, speedOf(i));
      mover.set(VY, -speedOf(i));
    }
  }

  static void moveBySlices(Dimension dim) {
    dim.forEachSlice(
        MOVER,
        slice -> {
          double[] x = slice.write(X);
          double[] y = slice.write(Y);
          double[] vx = slice.read(VX);
          double[] vy = slice.read(VY);
          for (int i = slice.start(); i < slice.end(); i++) {
            x[i] += vx[i];
            y[i] += vy[i];
          }
        });
  }

  static void moveByHandlesInSlices(Dimension dim) {
    dim.forEachSlice(
        MOVER,
        slice -> {
          for (Entity mover : slice) {
            mover.add(X, mover.get(VX));
            mover.add(Y, mover.get(VY));
          }
        });
  }

  static void moveByHandles(Dimension dim) {
    for (Entity mover : dim.all(MOVER)) {
      mover.add(X, mover.get(VX));
      mover.add(Y, mover.get(VY));
    }
  }

  /** The code around a loop runs once a tick, and would take minutes of large ticks to compile. */
  static void warmUp(Consumer<Dimension> tick) {
    try (LocalSimulation small = LocalSimulation.start(model(20_000, tick))) {
      small.step(20_000);
    }
  }

  /** The sum of x - y over all. */
  static double distanceIn(WorldView world) {
    return world.dimensions().stream()
        .flatMap(dim -> dim.all(MOVER).stream())
        .mapToDouble(mover -> mover.get(X) - mover.get(Y))
        .sum();
  }

  /** Adds dimensions of movers, whose names start with that of their type. */
  static Model.Builder with(
      Model.Builder model, String type, int dimensions, int each, Consumer<Dimension> tick) {
    model.dimensionType(type, d -> d.onCreate(dim -> spawn(dim, each)).onTick(tick));
    IntStream.range(0, dimensions).forEach(i -> model.dimension(type + "-" + i, type));
    return model;
  }
}
