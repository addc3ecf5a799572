package dev.orrery.internal.zone;

import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Guests;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.Reach;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.Window;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.state.Contents;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One zone's copy of all that is in its reach, for one stage. */
final class ZoneWindow implements Window {
  final int zone;

  /** The window's entities and drafts of the layers, with the dimension's other contents. */
  final Contents contents;

  final Population population;
  final Population whole;
  final Assignment assignment;
  final WindowEditor editor;
  final boolean isGenerating;

  /** Null unless the dimension spans nodes. */
  final @Nullable HaloUpdates halo;

  private final Reach reach;

  /** For each kind: the rows of the whole that were copied, or null until it is loaded. */
  private final int[][] copied;

  /** The links, in the whole, of the roots of the trees that are loaded. */
  private final LongMap loadedTrees = new LongMap();

  /** Where each entity that has changed its kind is in the whole, by its address here plus 1. */
  private final LongMap origins = new LongMap();

  ZoneWindow(
      Contents dimension,
      Assignment assignment,
      int zone,
      ZoneIds.Source entityIds,
      ZoneIds.Source timerIds,
      boolean isGenerating) {
    this.isGenerating = isGenerating;
    this.zone = zone;
    this.assignment = assignment;
    whole = dimension.population;
    reach = assignment.colour.reachOf(zone);
    population = new Population(whole.model);
    population.window = this;
    contents = dimension.around(population);
    copied = new int[whole.model.kindCount()][];
    editor = new WindowEditor(this, contents, entityIds, timerIds);
    halo = assignment.partition == null ? null : new HaloUpdates(assignment.partition, this);
  }

  @Override
  public SpaceDef space() {
    return assignment.layout.spec.space();
  }

  @Override
  public Reach reach() {
    return reach;
  }

  @Override
  public void load(int kind) {
    if (copied[kind] == null) {
      editor.change(() -> copy(kind));
    }
  }

  private void copy(int kind) {
    KindAssignment assigned = assignment.of(kind);
    copied[kind] = assigned.rowsOf(zone);
    if (copied[kind].length > 0) {
      EntityTable copies = assigned.copyOf(zone, copied[kind]);
      if (halo != null) {
        halo.noteLoaded(copies);
      }
      population.adopt(copies);
    }
  }

  /** How many rows of a table of the window are copies. The rest have been added since. */
  int copiedRows(int table) {
    return table < copied.length && copied[table] != null ? copied[table].length : 0;
  }

  /** Where the entity at an address here is in the whole, or nowhere if it is new. */
  long originOf(long address) {
    int table = RowAddress.table(address);
    int row = RowAddress.row(address);
    return row < copiedRows(table)
        ? RowAddress.of(table, copied[table][row])
        : origins.get(address + 1);
  }

  /** Notes that an entity has gone to a new row here. */
  void noteMove(long from, long to) {
    origins.put(to + 1, originOf(from));
    if (population.tableAt(from).isGuest(RowAddress.row(from))) {
      EntityTable table = population.tableAt(to);
      table.guests = table.guests == null ? new Guests() : table.guests;
      table.guests.add(RowAddress.row(to));
    }
  }

  /** Where an entity of the whole is here, or where it ended. It is nowhere if not in reach. */
  long find(long origin) {
    int kind = RowAddress.table(origin);
    load(kind);
    int row = Arrays.binarySearch(copied[kind], RowAddress.row(origin));
    return row < 0 ? RowAddress.NOWHERE : population.follow(RowAddress.of(kind, row));
  }

  /** As {@link #find}, but it throws for an entity that is not in reach. */
  long require(long origin, String role) {
    long address = find(origin);
    if (address == RowAddress.NOWHERE) {
      throw new IllegalStateException(explainAbsence(origin, role + " " + whole.describe(origin)));
    }
    return address;
  }

  /** Why an entity of the whole is not here, with a name for it. */
  String explainAbsence(long origin, String name) {
    Locator at = new Locator(assignment.layout.spec);
    return at.locate(whole, origin)
        ? reach.explain(name, reach.distanceTo(at.x, at.y))
        : Reach.explainRefusal("use " + name + ", which has no position");
  }

  @Override
  public void loadTree(long address) {
    long origin = originOf(address);
    int root = origin == RowAddress.NOWHERE ? 0 : whole.linkAt(origin);
    while (whole.links.mountOf(root) != 0) {
      root = whole.links.mountOf(root);
    }
    if (whole.links.firstRider(root) != 0 && loadedTrees.get(root) == LongMap.ABSENT) {
      LongList members = whole.tree(whole.links.addressOf(root));
      for (int i = 0; i < members.size(); i++) {
        require(members.get(i), "the attached");
      }
      loadedTrees.put(root, 0);
      editor.change(() -> copyAttachments(members));
    }
  }

  private void copyAttachments(LongList members) {
    for (int i = 1; i < members.size(); i++) {
      long rider = find(members.get(i));
      long mount = find(whole.links.addressOf(whole.links.mountOf(whole.linkAt(members.get(i)))));
      if (!population.isGap(rider) && !population.isGap(mount)) {
        population.links.attach(population.link(rider), population.link(mount));
      }
    }
  }

  /** Hands in the changes to the copied rows. */
  void handInChanges() {
    for (int kind = 0; kind < copied.length; kind++) {
      if (copiedRows(kind) > 0) {
        assignment.of(kind).takeChanges(zone, population.tableAt(RowAddress.of(kind, 0)));
      }
    }
  }
}
