package dev.orrery.game;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.ValueField;
import dev.orrery.World;

/**
 * The square that bounds the world, at one tick. A new world's is 60,000,000 wide, around 0, 0. It
 * stops nothing by itself: the model says what it means.
 *
 * @param centerX the x of the middle
 * @param centerZ the z of the middle
 * @param size the length of a side
 * @param targetSize the size that it is moving to, or has
 * @param ticksLeft the ticks until it has the target size
 */
public record WorldBorder(
    double centerX, double centerZ, double size, double targetSize, long ticksLeft) {
  private static final ValueField<BorderReading> LAST_SET =
      Field.ofValue(
          "orrery.world-border",
          BorderReading.class,
          new BorderReading(0, new WorldBorder(0, 0, 6e7, 6e7, 0)));

  /** Adds the border and its commands to a model. */
  public static void addTo(Model.Builder model) {
    model.shared(LAST_SET).commands(ResizeBorder.class, CenterBorder.class);
  }

  /** The border now. */
  public static WorldBorder of(SharedState state) {
    BorderReading last = lastSet(state);
    return last.border.after(state.tick() - last.tick);
  }

  /** Whether a point is inside or on the edge. One with a NaN is not. */
  public boolean contains(double x, double z) {
    return clampX(x) == x && clampZ(z) == z;
  }

  /** The nearest x that is inside. For NaN it is the center's. */
  public double clampX(double x) {
    return clamp(x, centerX);
  }

  /** The nearest z that is inside. For NaN it is the center's. */
  public double clampZ(double z) {
    return clamp(z, centerZ);
  }

  private double clamp(double position, double center) {
    return Double.isNaN(position)
        ? center
        : Math.max(center - size / 2, Math.min(center + size / 2, position));
  }

  private WorldBorder after(long ticks) {
    if (ticks >= ticksLeft) {
      return new WorldBorder(centerX, centerZ, targetSize, targetSize, 0);
    }
    double now = size + (targetSize - size) * ((double) ticks / (double) ticksLeft);
    return new WorldBorder(centerX, centerZ, now, targetSize, ticksLeft - ticks);
  }

  private static BorderReading lastSet(SharedState state) {
    return GameChecks.require(state, LAST_SET, WorldBorder.class).get(LAST_SET);
  }

  private static WorldBorder store(World world, long tick, WorldBorder border) {
    world.shared().set(LAST_SET, new BorderReading(tick, border));
    return of(world);
  }

  private record BorderReading(long tick, WorldBorder border) {}

  /** Changes the size evenly over some ticks, from what it is now, and returns the border. */
  public record ResizeBorder(double size, long ticks) implements Command<WorldBorder> {
    /** Throws unless the size is finite and both are 0 or more. 0 ticks means at once. */
    public ResizeBorder {
      GameChecks.requireFinite("the border's size", size);
      if (size < 0) {
        throw new IllegalArgumentException("the border's size must be 0 or more, not " + size);
      }
      GameChecks.requireAtLeast("the ticks that the border moves", 0, ticks);
    }

    @Override
    public WorldBorder run(World world) {
      WorldBorder now = of(world);
      return store(
          world, world.tick(), new WorldBorder(now.centerX, now.centerZ, now.size, size, ticks));
    }
  }

  /** Moves the center at once, and returns the border. A change of size goes on. */
  public record CenterBorder(double x, double z) implements Command<WorldBorder> {
    /** Throws unless both coordinates are finite. */
    public CenterBorder {
      GameChecks.requireFinite("the border's x", x);
      GameChecks.requireFinite("the border's z", z);
    }

    @Override
    public WorldBorder run(World world) {
      BorderReading last = lastSet(world);
      WorldBorder was = last.border;
      return store(
          world, last.tick, new WorldBorder(x, z, was.size, was.targetSize, was.ticksLeft));
    }
  }
}
