package dev.orrery;

import dev.orrery.internal.base.Ids;
import org.jspecify.annotations.Nullable;

/**
 * Names one entity for ever, across teleports, changes of kind and snapshots. It is a value, so a
 * field or a message can hold it, and {@link DimensionView#find} turns it back into an entity.
 *
 * @param value unique in its world
 */
public record EntityId(long value) implements Comparable<EntityId> {
  @Override
  public int compareTo(EntityId other) {
    return Long.compareUnsigned(value, other.value);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EntityId id && value == id.value;
  }

  /** The hash code of {@link #value}, which is equal on every JDK. */
  @Override
  public int hashCode() {
    return Long.hashCode(value);
  }

  /** The ordinal of the dimension that spawned the entity, and its number there: {@code 0:17}. */
  @Override
  public String toString() {
    return Ids.format(value);
  }

  /**
   * Parses an id as {@link #toString} writes it, such as {@code 0:17}.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static EntityId parse(String text) {
    return new EntityId(Ids.parse(text));
  }
}
