package dev.orrery;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one snapshot differs from an earlier one. Something that changed and changed back is not
 * listed. For two snapshots of one simulation, the cost of each method follows what was written in
 * between, and not the size of the world.
 */
public interface Changes {
  /**
   * The dimensions that only the later snapshot has. A name that was removed and used again is
   * listed both here and in {@link #removedDimensions}.
   */
  List<String> addedDimensions();

  /** Dimensions that only the earlier snapshot has. */
  List<String> removedDimensions();

  /**
   * The entities that are new, gone or changed in the named dimension, in the order of their ids.
   * An entity that teleported is gone from one dimension, and new in another. A reference that
   * became null only because its target went may not be listed.
   *
   * @throws IllegalArgumentException if neither snapshot has such a dimension
   */
  List<EntityChange> entities(String dimension);

  /** The variables that differ in a dimension of the later snapshot, or all if it is new. */
  List<Field> variables(String dimension);

  /** The keys that differ in the named dimension's own storage, sorted. */
  List<String> keys(String dimension, Storage<?> storage);

  /** The keys that differ in a shared storage, sorted. */
  List<String> keys(Storage<?> storage);

  /** Boxes that hold every cell that differs, in a layer of a dimension of the later snapshot. */
  List<Box> cells(String dimension, Layer layer);

  /** The shared values that differ. */
  List<Field> shared();

  /**
   * By objective, the sorted holders whose score was set, changed or removed. An objective with no
   * such holder is left out.
   */
  Map<String, List<String>> scores();

  /** The holders whose team differs, sorted. */
  List<String> teamMembers();

  /** One entity that is new, gone, or differs in its kind, its fields or what it rides on. */
  interface EntityChange {
    /** The entity's id. */
    EntityId id();

    /** The entity in the earlier snapshot, or null if it is new. */
    @Nullable Entity before();

    /** The entity in the later snapshot, or null if it is gone. */
    @Nullable Entity after();

    /** The fields of {@link #after} that differ, or all of them if the entity is new. */
    List<Field> fields();
  }
}
