package dev.orrery.internal.state;

import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.PagedTable;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the members of one record of a save, or of a message to another node, in their order. The
 * names of the members are a part of the format. What is handed over must not change afterwards.
 */
public interface StateWriter {
  /** Writes null, or anything that a world can hold. */
  void value(String member, @Nullable Object value);

  /** Writes a table of numbers and values, a page at a time. */
  void table(String member, PagedTable rows);

  /** Writes a list of tables with their names, in the map's order. */
  void tables(String member, Map<String, KeyedRows> tables);

  void layers(String member, Collection<LayerCells> layers);

  void variables(String member, EntityTable variables);

  void population(String member, Population population);

  void contents(String member, Contents contents);

  /** Whether it writes for another node, where the run goes on, and not for a save. */
  boolean isForNode();
}
