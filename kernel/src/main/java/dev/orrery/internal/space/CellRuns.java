package dev.orrery.internal.space;

import dev.orrery.internal.access.SearchResult;
import org.jspecify.annotations.Nullable;

/** What knows the entities in each cell of a grid. */
interface CellRuns {
  /**
   * Counts those in a run of cells, both ends included. If there is a list it adds them too, in no
   * order.
   */
  int gather(int first, int last, @Nullable SearchResult found);
}
