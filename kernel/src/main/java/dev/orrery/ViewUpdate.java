package dev.orrery;

import java.util.List;
import java.util.Optional;

/**
 * What has changed in a {@link View}. It is immutable. To keep a copy of the view, apply its parts
 * in the order of these methods. Only Orrery implements this.
 */
public interface ViewUpdate {
  /** The last tick that had ended. */
  long tick();

  /** The dimension in view, or empty while the entity has no position, or is not in the world. */
  Optional<String> dimension();

  /** Whether to forget all from before, as at first and after a teleport to another dimension. */
  boolean isFresh();

  /** The entities that are no longer in view, as they were last shown. */
  List<ViewedEntity> left();

  /** The entities that have come into view. One that has changed its kind leaves and enters. */
  List<ViewedEntity> entered();

  /** The entities that were in view before, and differ in a field that it shows. */
  List<Change> changed();

  /**
   * The cells of a layer that are in view now: one box, or several across the edge of a wrapping
   * space. All others can be forgotten.
   */
  List<Box> boxes(Layer layer);

  /** The cells of a layer that have come into view. */
  List<Region> regions(Layer layer);

  /** The cells of a layer that were in view before, and have changed. */
  List<CellChange> cells(Layer layer);

  /** A change to one entity. Only Orrery implements this. */
  interface Change {
    /** The entity as it was last shown. */
    ViewedEntity before();

    ViewedEntity after();

    /** The fields that differ. */
    List<Field> fields();
  }

  /** What a cell holds now. A double holds any cell of an {@link IntLayer} exactly. */
  record CellChange(int x, int y, int z, double value) {}
}
