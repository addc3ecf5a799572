package dev.orrery;

import java.util.List;

/**
 * One dimension's cells of a {@link Layer}. It is valid for as long as the dimension object that it
 * came from, and is read-only in a view or a snapshot.
 *
 * <p>Each method throws {@link IllegalArgumentException} for a cell outside the layer's bounds, and
 * has then changed nothing.
 */
public interface Grid {
  /** A copy of the cells in a box, which may have at most 2^27. */
  Region read(Box box);

  /** Writes a region's cells at its box. Their type must fit the layer's without loss. */
  void write(Region region);

  /** Whether every cell in a box is blank. */
  boolean isBlank(Box box);

  /** Whether no cell in a box is blank. */
  boolean isFilled(Box box);

  /** Makes every cell in a box blank, and frees each page that is then all blank. */
  void drop(Box box);

  /**
   * Boxes that do not overlap, and together hold every cell that is not blank. How they are cut is
   * the same in every run, but may differ between versions of Orrery.
   */
  List<Box> patches();
}
