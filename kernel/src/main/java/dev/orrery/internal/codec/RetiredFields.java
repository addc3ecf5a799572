package dev.orrery.internal.codec;

import dev.orrery.Entity;
import dev.orrery.Fields;
import dev.orrery.Upgrade;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a save held of fields that are retired, for migrations to read. It notes whose they ask for,
 * under a lock, since a migration may ask from a parallel loop.
 */
final class RetiredFields implements Upgrade.Retired {
  private static final KindDef NO_FIELDS = new KindDef("retired", List.of());

  private final Lease lease;
  private final List<EntityTable> tables = new ArrayList<>();
  private final LongMap addresses = new LongMap();

  /** For each table, the rows that were asked for. */
  private final List<BitSet> asked = new ArrayList<>();

  /** By the name of their dimension, or that of the world. */
  private final Map<String, EntityTable> variables = new HashMap<>();

  private final Set<String> askedVariables = new HashSet<>();

  private final EntityTable none =
      new EntityTable(0, NO_FIELDS, new PagedTable(NO_FIELDS.schema()));

  RetiredFields(ModelDef model) {
    lease = Lease.ofSnapshot(new Population(model), Names.WORLD, 0);
    none.rows.append();
  }

  void addEntities(EntityTable table) {
    for (int row = 0; row < table.rows.size(); row++) {
      addresses.put(table.rows.getLong(KindDef.ID, row), RowAddress.of(tables.size(), row));
    }
    tables.add(table);
    asked.add(new BitSet());
  }

  void addVariables(String dimension, EntityTable table) {
    variables.put(dimension, table);
  }

  @Override
  public synchronized Fields of(Entity entity) {
    long address = addresses.get(entity.id().value());
    if (address == RowAddress.NOWHERE) {
      return lease.fields(none, 0);
    }
    asked.get(RowAddress.table(address)).set(RowAddress.row(address));
    return lease.fields(tables.get(RowAddress.table(address)), RowAddress.row(address));
  }

  synchronized void forgetWhatWasAsked() {
    asked.forEach(BitSet::clear);
    askedVariables.clear();
  }

  /** The names of those of some fields that an entity has, if nobody has asked for them. */
  synchronized List<String> unread(long id, Collection<FieldDef> fields) {
    long address = addresses.get(id);
    return address == RowAddress.NOWHERE
            || asked.get(RowAddress.table(address)).get(RowAddress.row(address))
        ? List.of()
        : namesIn(tables.get(RowAddress.table(address)), fields);
  }

  /** For each of some fields, as {@code owner.field}, how many values nobody has asked for. */
  synchronized Map<String, Long> countUnread(Collection<FieldDef> fields) {
    Map<String, Long> counts = new TreeMap<>();
    for (int i = 0; i < tables.size(); i++) {
      count(tables.get(i), asked.get(i).cardinality(), fields, counts);
    }
    variables.forEach(
        (dimension, table) ->
            count(table, askedVariables.contains(dimension) ? 1 : 0, fields, counts));
    return counts;
  }

  private static void count(
      EntityTable table, long rowsAsked, Collection<FieldDef> fields, Map<String, Long> counts) {
    long left = table.rows.size() - rowsAsked;
    for (String name : left == 0 ? List.<String>of() : namesIn(table, fields)) {
      counts.merge(table.kind.name() + "." + name, left, Long::sum);
    }
  }

  static List<String> namesIn(EntityTable table, Collection<FieldDef> fields) {
    return table.kind.fieldDefs().stream().filter(fields::contains).map(FieldDef::name).toList();
  }

  @Override
  public synchronized Fields variables(String dimension) {
    askedVariables.add(dimension);
    return lease.fields(variables.getOrDefault(dimension, none), 0);
  }

  @Override
  public Fields shared() {
    return variables(Names.WORLD);
  }
}
