package dev.orrery.internal.state;

import dev.orrery.Upgrade;
import dev.orrery.ValueList;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.keyed.KeyedRows;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the members of one record that a {@link StateWriter} has taken. It follows the renames and
 * drops of later versions of the model, and throws for a member that is missing or of another type.
 */
public interface StateReader {
  boolean has(String member);

  long number(String member);

  /** Reads a whole number from 0 that fits an int. */
  int count(String member);

  /** Reads a value, or null if that was written. */
  <T> @Nullable T value(String member, Class<T> type);

  <T> ValueList<T> values(String member, Class<T> elementType);

  /** Reads a table whose columns of objects all hold that type. */
  PagedTable table(String member, Schema schema, Class<?> valueType);

  KeyedRows keyedRows(String member, Class<?> valueType);

  /** Reads a list of tables that commands have named, each under the name that it has now. */
  Map<String, KeyedRows> tables(String member, Upgrade.Part sort, Class<?> valueType);

  /**
   * Reads a list of tables that the model declares.
   *
   * @param declared an empty table for each declaration, by name
   * @return the table of each declaration, which is still the empty one if nothing was saved for it
   */
  Map<String, KeyedRows> declaredTables(
      String member, Upgrade.Part sort, Map<String, KeyedRows> declared);

  /** Reads a list of layers into the blank ones that the model declares. */
  void layers(String member, Collection<LayerCells> declared);

  /** Reads a table of one row. */
  PagedTable variables(String member, KindDef declared);

  /** Reads live entities, and checks the references of the variables read so far against them. */
  Population population(String member);

  /** Reads frozen contents with the declarations of some empty ones. */
  Contents contents(String member, Contents empty);
}
