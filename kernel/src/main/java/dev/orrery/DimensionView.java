package dev.orrery;

import java.util.Collection;
import java.util.Optional;

/** Reads one dimension, and the state that it shares with the others. */
public interface DimensionView extends SharedState {
  /** The dimension's name. */
  String name();

  /** The name of the dimension's type. */
  String type();

  /**
   * The entities that match, kind by kind in the model's order. A loop over them may spawn, remove
   * and teleport: what is gone is not visited, and what is new waits for the next loop. The
   * collection is a view of the world, so its {@code removeIf} and {@code clear} remove entities.
   */
  Collection<Entity> all(Query query);

  /**
   * The entities that match now, in a uniformly random order. Every loop over the result takes that
   * same order, and skips entities that are gone or no longer match. The collection is
   * unmodifiable.
   */
  Collection<Entity> shuffled(Query query, RandomStream random);

  /**
   * The entities that match now, sorted by the current value of a numeric field, least first and
   * NaN last. Ties keep the order of {@link #all}. A loop over the result skips entities that are
   * gone or no longer match. The collection is unmodifiable.
   */
  Collection<Entity> sorted(Query query, Field by);

  /** The entities that match now, as {@link #sorted} gives them but greatest first. NaN is last. */
  Collection<Entity> sortedDescending(Query query, Field by);

  /** How many entities match. The cost does not grow with their number. */
  int count(Query query);

  /** The entity with this id, if it is in this dimension now. The first call builds an index. */
  Optional<Entity> find(EntityId id);

  /** The fields declared with {@link DimensionBuilder#variables}. */
  Fields variables();

  /** This dimension's cells of a layer that was declared with {@link DimensionBuilder#layers}. */
  IntGrid layer(IntLayer layer);

  /** This dimension's cells of a layer of real numbers from {@link DimensionBuilder#layers}. */
  DoubleGrid layer(DoubleLayer layer);

  /** How many of this dimension's jobs have started, and are neither delivered nor cancelled. */
  int pendingJobs();

  /** Whether this dimension has called {@link Dimension#sleep}, and not been woken since. */
  boolean isAsleep();

  /** Why this dimension is in quarantine, if it is. The wording may differ from run to run. */
  Optional<String> quarantineReason();
}
