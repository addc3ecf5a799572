package dev.orrery;

import org.jspecify.annotations.Nullable;

/**
 * A change that needs exclusive access to the world. It runs alone, between two ticks. If it
 * throws, all that it did is undone, and nothing else fails.
 *
 * <p>A command is a record of {@linkplain ValueType values}, listed in {@link
 * Model.Builder#commands}. It may also have components of type {@code Command<?>}. Like a hook, it
 * must touch nothing outside the world. {@link Commands} has the common ones ready-made.
 *
 * @param <R> the type of its result: a value, or {@code Void}
 */
public interface Command<R extends @Nullable Object> {
  /** Does the work, while no hook runs. To run one command from another, use {@link World#run}. */
  R run(World world);

  /** A command that works inside one dimension, even one in quarantine. */
  interface InDimension<R extends @Nullable Object> extends Command<R> {
    /** The name of the dimension. The command fails if there is none. */
    String dimension();

    /**
     * Does the work on behalf of the {@link #dimension}, and may do all that a tick hook may.
     * Entities that it teleports arrive, or come back, as soon as it returns.
     */
    R runIn(Dimension dimension);

    @Override
    default R run(World world) {
      return world.run(this);
    }
  }

  /** A command that works on one entity, wherever that is. */
  interface OnEntity<R extends @Nullable Object> extends Command<R> {
    /** The id of the entity. The command fails if it is not in the world. */
    EntityId entity();

    /**
     * Does the work on behalf of the entity's dimension, and may do all that a tick hook may.
     * Entities that it teleports arrive, or come back, as soon as it returns.
     */
    R runOn(Dimension dimension, Entity entity);

    @Override
    default R run(World world) {
      return world.run(this);
    }
  }
}
