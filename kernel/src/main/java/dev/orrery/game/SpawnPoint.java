package dev.orrery.game;

import dev.orrery.Command;
import dev.orrery.Field;
import dev.orrery.Fields;
import dev.orrery.Model;
import dev.orrery.SharedState;
import dev.orrery.ValueField;
import dev.orrery.World;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where players enter the world. It stays as it is if its dimension is removed. */
public record SpawnPoint(String dimension, double x, double y, double z) {
  private static final ValueField<@Nullable SpawnPoint> POINT =
      Field.ofValue("orrery.spawn-point", SpawnPoint.class);

  /** Throws unless the dimension's name is valid, and the coordinates are finite. */
  public SpawnPoint {
    GameChecks.requireName("dimension", dimension);
    GameChecks.requireFinite("the spawn point's x", x);
    GameChecks.requireFinite("the spawn point's y", y);
    GameChecks.requireFinite("the spawn point's z", z);
  }

  /** Adds the spawn point and its command to a model. */
  public static void addTo(Model.Builder model) {
    model.shared(POINT).commands(SetSpawnPoint.class);
  }

  /** The spawn point, once one has been set. */
  public static Optional<SpawnPoint> of(SharedState state) {
    return Optional.ofNullable(GameChecks.require(state, POINT, SpawnPoint.class).get(POINT));
  }

  /** Sets the spawn point, and returns it. It fails if there is no such dimension. */
  public record SetSpawnPoint(SpawnPoint point) implements Command<SpawnPoint> {
    /** Throws if the point is null. */
    public SetSpawnPoint {
      Objects.requireNonNull(point, "the spawn point is null");
    }

    @Override
    public SpawnPoint run(World world) {
      Fields shared = GameChecks.require(world, POINT, SpawnPoint.class);
      if (!world.dimensionNames().contains(point.dimension)) {
        throw new IllegalArgumentException(
            "there is no dimension " + GameChecks.quote(point.dimension) + " to spawn in");
      }
      shared.set(POINT, point);
      return point;
    }
  }
}
