package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import dev.orrery.internal.timer.Timers;
import java.util.List;

/**
 * A population taken apart into plain tables, for a save.
 *
 * @param kinds those with any entity, in the model's order
 */
public record PopulationTables(
    List<EntityTable> kinds,
    PagedTable links,
    int firstFreeLink,
    PagedTable timers,
    long nextTimerOrder,
    PagedTable intents) {
  public static final Schema LINKS = Links.SCHEMA;
  public static final Schema TIMERS = Timers.SCHEMA;
  public static final Schema INTENTS = Intents.SCHEMA;

  /** The tables of a frozen population. */
  public static PopulationTables of(Population population) {
    Links links = population.links;
    Timers timers = population.timers;
    return new PopulationTables(
        population.occupiedTables(),
        links.rows,
        links.firstFree,
        timers.rows(),
        timers.nextOrder(),
        population.intents.rows);
  }

  /**
   * A live population that takes over the tables.
   *
   * @param deadLinks the links of entities that were left out
   * @param variables other tables that may refer to the entities
   */
  public Population assemble(ModelDef model, LongList deadLinks, List<EntityTable> variables) {
    LinkCheck.require(this, deadLinks, variables);
    Population population =
        new Population(
            model,
            new Links(links, firstFreeLink),
            new Timers(timers, nextTimerOrder),
            new Intents(intents));
    for (EntityTable table : kinds) {
      population.install(table);
      // An address holds the number of its kind, which a change to the model shifts.
      for (int row = 0; links.size() > 0 && row < table.rows.size(); row++) {
        int link = table.rows.getInt(KindDef.LINK, row);
        if (link != 0 && population.links.placeOf(link) != RowAddress.of(table.number, row)) {
          population.links.move(link, RowAddress.of(table.number, row));
        }
      }
    }
    for (int i = 0; i < deadLinks.size(); i++) {
      population.unlink((int) deadLinks.get(i));
    }
    return population;
  }
}
