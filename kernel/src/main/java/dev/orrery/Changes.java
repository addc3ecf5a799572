package dev.orrery;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one snapshot differs from an earlier one. Something that changed and changed back is not
 * listed. For two snapshots of one simulation, each method takes time for the pages that were
 * written in between, and not for the rest.
 */
public interface Changes {
  /** Dimensions that only the later snapshot has. A name that was used again is in both lists. */
  List<String> addedDimensions();

  /** Dimensions that only the earlier snapshot has. */
  List<String> removedDimensions();

  /**
   * What became of the entities under that dimension's name, by id. A traveller is gone from one
   * dimension, and new in another. A reference that died with its target need not be listed.
   *
   * @throws IllegalArgumentException if neither snapshot has such a dimension
   */
  List<EntityChange> entities(String dimension);

  /** The variables that differ, in a dimension of the later snapshot. In a new one, all do. */
  List<Field> variables(String dimension);

  /** The keys that differ in the own storage of the dimension of that name, sorted. */
  List<String> keys(String dimension, Storage<?> storage);

  /** The keys that differ in a shared storage, sorted. */
  List<String> keys(Storage<?> storage);

  /** Boxes that hold every cell that differs, in a layer of a dimension of the later snapshot. */
  List<Box> cells(String dimension, Layer layer);

  /** The shared values that differ. */
  List<Field> shared();

  /**
   * The holders whose score was set, changed or taken away, sorted, for each objective with any.
   */
  Map<String, List<String>> scores();

  /** The holders whose team differs, sorted. */
  List<String> teamMembers();

  /** One entity that is new, gone, or differs in its kind, its fields or what it rides on. */
  interface EntityChange {
    /** The id that it has in both. */
    EntityId id();

    /** The entity in the earlier snapshot, or null if it is new. */
    @Nullable Entity before();

    /** The entity in the later snapshot, or null if it is gone. */
    @Nullable Entity after();

    /** The fields of {@link #after} that differ. In a new entity, all do. */
    List<Field> fields();
  }
}
