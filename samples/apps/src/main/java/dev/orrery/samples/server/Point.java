package dev.orrery.samples.server;

import dev.orrery.DoubleField;
import dev.orrery.Entity;
import dev.orrery.Field;
import dev.orrery.RandomStream;
import dev.orrery.game.SpawnPoint;
import dev.orrery.game.WorldBorder;
import dev.orrery.samples.server.syntax.Arguments;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** A place on the ground, which is flat. */
record Point(double x, double z) {
  static final DoubleField X = Field.ofDouble("x");
  static final DoubleField Z = Field.ofDouble("z");

  /** The cell that holds x and z, for zones and searches. The grid's y is the world's z. */
  static final GridSpace CELL = Space.unboundedGrid("cell");

  static final long MAX_COORDINATE = 30_000_000;

  static Point of(Entity entity) {
    return new Point(entity.get(X), entity.get(Z));
  }

  static Point of(SpawnPoint spawn) {
    return new Point(spawn.x(), spawn.z());
  }

  static Point of(Arguments line) {
    return of(line, "X", "Z");
  }

  static Point of(Arguments line, String x, String z) {
    return new Point(
        line.number(x, -MAX_COORDINATE, MAX_COORDINATE),
        line.number(z, -MAX_COORDINATE, MAX_COORDINATE));
  }

  /** A number to two places at most, the same in every locale. */
  static String format(double number) {
    return new BigDecimal(number)
        .setScale(2, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }

  /** Every move goes through here, so that the cell always agrees with x and z. */
  void place(Entity entity) {
    entity.set(X, x);
    entity.set(Z, z);
    CELL.moveTo(entity, cellX(), cellZ());
  }

  /** The middle of each cell is at whole numbers. */
  int cellX() {
    return (int) Math.floor(x + 0.5);
  }

  int cellZ() {
    return (int) Math.floor(z + 0.5);
  }

  double distanceTo(Point other) {
    return Math.sqrt((other.x - x) * (other.x - x) + (other.z - z) * (other.z - z));
  }

  Point towards(Point goal, double step) {
    double share = step / distanceTo(goal);
    return share >= 1 ? goal : new Point(x + (goal.x - x) * share, z + (goal.z - z) * share);
  }

  Point scattered(RandomStream random, double reach) {
    return new Point(x + random.nextDouble(-reach, reach), z + random.nextDouble(-reach, reach));
  }

  Point within(WorldBorder border) {
    return new Point(border.clampX(x), border.clampZ(z));
  }

  @Override
  public String toString() {
    return format(x) + " " + format(z);
  }
}
