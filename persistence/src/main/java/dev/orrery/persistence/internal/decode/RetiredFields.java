package dev.orrery.persistence.internal.decode;

import dev.orrery.Entity;
import dev.orrery.Fields;
import dev.orrery.Upgrade;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.Place;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Table;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a save held of fields that are retired, for migrations to read. */
final class RetiredFields implements Upgrade.Retired {
  private static final KindDef NO_FIELDS = new KindDef("retired", List.of());

  private final Lease lease;
  private final List<Table> tables = new ArrayList<>();
  private final LongMap places = new LongMap();

  /** By the name of their dimension, or that of the world. */
  private final Map<String, Table> variables = new HashMap<>();

  private final Table none = new Table(0, NO_FIELDS, new PagedTable(NO_FIELDS.schema()));

  RetiredFields(ModelDef model) {
    lease = Lease.ofSnapshot(new Population(model), Names.WORLD, 0);
    none.rows.append();
  }

  void addEntities(Table table) {
    for (int row = 0; row < table.rows.size(); row++) {
      places.put(table.rows.getLong(KindDef.ID, row), Place.of(tables.size(), row));
    }
    tables.add(table);
  }

  void addVariables(String dimension, Table table) {
    variables.put(dimension, table);
  }

  @Override
  public Fields of(Entity entity) {
    long place = places.get(entity.id().value());
    return place == Place.NOWHERE
        ? lease.fields(none, 0)
        : lease.fields(tables.get(Place.table(place)), Place.row(place));
  }

  @Override
  public Fields variables(String dimension) {
    return lease.fields(variables.getOrDefault(dimension, none), 0);
  }

  @Override
  public Fields shared() {
    return variables(Names.WORLD);
  }
}
