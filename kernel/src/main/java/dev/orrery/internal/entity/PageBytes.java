package dev.orrery.internal.entity;

import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;

/**
 * The memory in a dimension's pages. A value counts as its reference alone, so that this costs
 * nothing for each entity.
 */
public final class PageBytes {
  private PageBytes() {}

  /** Of all but the layers. */
  public static long ofTables(Contents contents) {
    Population population = contents.population;
    long bytes =
        contents.variables.rows.bytes()
            + contents.jobs.rows.bytes()
            + population.links.rows.bytes()
            + population.timers.rows().bytes();
    for (int kind = 0; kind < population.model.kindCount(); kind++) {
      EntityTable table = population.existingTable(kind);
      bytes += table == null ? 0 : table.rows.bytes();
    }
    for (KeyedRows storage : contents.storages.values()) {
      bytes += storage.rows().bytes();
    }
    return bytes;
  }

  public static long ofLayers(Contents contents) {
    long bytes = 0;
    for (LayerCells layer : contents.layers.values()) {
      bytes += layer.cellsInPages() * layer.spec.type().bytes;
    }
    return bytes;
  }
}
