package dev.orrery.internal.entity;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.timer.Timers;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a population of tables that were read, once it has held them to the invariants of {@link
 * Links}. Checksums only show that they are as they were written, and a ring of riders that is
 * wrong would have a tick go round it for ever.
 */
public final class PopulationLoader {
  private final Population population;
  private final Links links;
  private final BitSet owned = new BitSet();

  public PopulationLoader(ModelDef model, Links links, Timers timers, Intents intents) {
    population = new Population(model, links, timers, intents);
    this.links = links;
  }

  /**
   * The live population, which takes over the tables.
   *
   * @param deadLinks the links of entities that were left out
   * @param variables other tables that may refer to the entities
   */
  public Population load(
      Collection<EntityTable> kinds, LongList deadLinks, List<EntityTable> variables) {
    for (int i = 0; i < deadLinks.size(); i++) {
      claim((int) deadLinks.get(i));
    }
    kinds.forEach(this::claimLinksOf);
    checkFreeLinks();
    checkTrees();
    kinds.forEach(this::checkReferencesOf);
    variables.forEach(this::checkVariables);
    checkTimersAndIntents();
    kinds.forEach(population::install);
    for (int i = 0; i < deadLinks.size(); i++) {
      population.unlink((int) deadLinks.get(i));
    }
    return population;
  }

  private void claimLinksOf(EntityTable table) {
    for (int row = 0; row < table.rows.size(); row++) {
      int link = table.rows.getInt(KindDef.LINK, row);
      claim(link);
      // An address holds the number of its kind, which a change to the model shifts.
      if (link != 0 && links.addressOf(link) != RowAddress.of(table.number, row)) {
        links.move(link, RowAddress.of(table.number, row));
      }
    }
  }

  private void claim(int link) {
    if (link != 0) {
      require(exists(link) && !owned.get(link), "an entity whose link is not its own");
      owned.set(link);
    }
  }

  private void checkFreeLinks() {
    BitSet seen = (BitSet) owned.clone();
    for (int link = links.firstFree; link != 0; link = (int) links.addressOf(link)) {
      require(
          exists(link)
              && !seen.get(link)
              && links.mountOf(link) == 0
              && links.firstRider(link) == 0,
          "a free link that is in use");
      seen.set(link);
    }
  }

  /** Each link must be reached once, from one that rides on nothing. */
  private void checkTrees() {
    BitSet reached = new BitSet();
    LongList mounts = new LongList();
    owned.stream().filter(link -> links.mountOf(link) == 0).forEach(mounts::add);
    for (int i = 0; i < mounts.size(); i++) {
      int mount = (int) mounts.get(i);
      for (int rider = links.firstRider(mount); rider != 0; rider = links.nextRider(rider)) {
        require(
            isOwned(rider)
                && !reached.get(rider)
                && links.mountOf(rider) == mount
                && links.isInARing(rider),
            "riders that form no ring");
        reached.set(rider);
        mounts.add(rider);
      }
    }
    require(mounts.size() == owned.cardinality(), "a rider that is on no mount");
  }

  private void checkVariables(EntityTable table) {
    require(
        table.rows.getLong(KindDef.ID, 0) == 0 && table.rows.getInt(KindDef.LINK, 0) == 0,
        "a row of variables with an id or a link");
    checkReferencesOf(table);
  }

  private void checkReferencesOf(EntityTable table) {
    for (FieldDef field : table.kind.fieldDefs()) {
      for (int row = 0; field.holdsRefs() && row < table.rows.size(); row++) {
        if (field instanceof FieldDef.OfRef) {
          checkReference(table.rows.getLong(field.column(), row));
        } else if (table.rows.getObject(field.column(), row) instanceof StoredCollection refs) {
          refs.elements().forEach(ref -> checkReference((Long) ref));
        }
      }
    }
  }

  private void checkReference(long ref) {
    int link = (int) ref;
    require(
        ref <= 0 || (exists(link) && (owned.get(link) || links.refOf(link) != ref)),
        "a reference that leads nowhere");
  }

  private void checkTimersAndIntents() {
    Set<Long> ids = new HashSet<>();
    Set<Long> orders = new HashSet<>();
    population.timers.stream()
        .forEach(
            timer ->
                require(
                    (timer.owner() == 0 || isOwned(timer.owner()))
                        && ids.add(timer.id())
                        && orders.add(timer.order()),
                    "a timer that is not its owner's alone"));
    for (int row = 0; row < population.intents.rows.size(); row++) {
      checkReference(population.intents.travellerAt(row));
    }
  }

  private boolean exists(int link) {
    return link > 0 && link <= links.rows.size();
  }

  private boolean isOwned(int link) {
    return link > 0 && owned.get(link);
  }

  private static void require(boolean holds, String fault) {
    if (!holds) {
      throw new IllegalArgumentException("there is " + fault);
    }
  }
}
