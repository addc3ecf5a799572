package dev.orrery.internal.entity;

import dev.orrery.Query;
import dev.orrery.internal.base.ChangeSignal;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityTable.GapReason;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Block;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.ReleasedBlocks;
import dev.orrery.internal.timer.Timer;
import dev.orrery.internal.timer.Timers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A set of entities with their links and timers: a live dimension's, a snapshot's, or a batch of
 * travellers.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Rows move only in {@link #closeGaps}, which runs after a hook. So an address, and a handle,
 *       is good for a whole hook, and between hooks there are no gaps.
 *   <li>Each kind has a table, and a nursery for what is spawned during a slice loop. Adding to the
 *       table then could replace a first page that the loop is holding.
 *   <li>A frozen population never changes, apart from building its indexes.
 * </ul>
 */
public final class Population {
  public final ModelDef model;
  public final Links links;
  public final Timers timers;
  public final Intents intents;

  /**
   * Raised when the contents that these entities are in may have changed: after a hook, as
   * travellers leave or land, or as an undo log starts here.
   */
  public final ChangeSignal changes = new ChangeSignal();

  /** The tables by kind, then the nurseries by kind. Each is made when it is first needed. */
  private final @Nullable EntityTable[] tables;

  private final LongList gaps = new LongList();
  private boolean hasGaps;
  private boolean hasNurseries;
  private final IdIndex everyId = new IdIndex(false);

  /** Kept apart, so that reaching a player does not index every mob. */
  private final IdIndex addressableIds = new IdIndex(true);

  /** Null if the model has none, or these are not the entities of a dimension. */
  @Nullable Spaces spaces;

  /** Null unless these are the entities in reach of one zone. */
  public @Nullable Window window;

  /** Null unless these are the live entities of a dimension whose zones are generated. */
  public @Nullable Generator generator;

  /** Null unless these are copies of the entities that were removed from that population. */
  @Nullable Population formerHome;

  /** Set while a command may have to be undone. */
  private @Nullable UndoLog undo;

  /** Replaced at each snapshot, which thereby takes away the right to change any list or map. */
  private Object mark = new Object();

  /** Shared by a live population and its frozen copies, among which a link has one meaning. */
  private Object history = new Object();

  public Population(ModelDef model) {
    this(model, new Links(), new Timers(), new Intents());
  }

  Population(ModelDef model, Links links, Timers timers, Intents intents) {
    this.model = model;
    this.links = links;
    this.timers = timers;
    this.intents = intents;
    tables = new EntityTable[2 * model.kindCount()];
  }

  /** An unchanging copy that shares every page. There must be no gaps. */
  public Population freeze() {
    mark = new Object();
    Population frozen = share(CopyMode.FREEZE);
    frozen.history = history;
    return frozen;
  }

  /**
   * Lets some blocks of one of its tables leave memory. It does nothing under an undo log, which
   * may yet change their lists in place.
   */
  public void release(PagedTable rows, IntPredicate blocks) {
    ReleasedBlocks released = rows.released();
    if (undo == null && released != null) {
      released.release(blocks, () -> mark = new Object());
    }
  }

  /** Releases again the blocks that have been written, so that a pass does not gather them all. */
  public void releaseOverBudget(PagedTable rows) {
    ReleasedBlocks released = rows.released();
    if (released != null) {
      release(rows, released::isOverBudget);
    }
  }

  /** Whether a reference or a link that is stored in both means the same entity in both. */
  public boolean sharesHistoryWith(Population other) {
    return history == other.history;
  }

  /** A live copy of this frozen population that shares every page. */
  public Population thaw() {
    return share(CopyMode.THAW);
  }

  private Population share(CopyMode mode) {
    Population copy =
        new Population(model, links.share(mode), timers.share(mode), intents.share(mode));
    for (int kind = 0; kind < model.kindCount(); kind++) {
      EntityTable table = tables[kind];
      if (table != null) {
        copy.tables[kind] = new EntityTable(kind, table.kind, table.rows.share(mode));
      }
    }
    return copy;
  }

  /** Lets go of the entities, with no allocation, so that running out of memory can be reported. */
  public void discard() {
    Arrays.fill(tables, null);
    discardIdIndexes();
    if (spaces != null) {
      spaces.discard();
    }
  }

  /** The next search by id builds them again. */
  void discardIdIndexes() {
    everyId.discard();
    addressableIds.discard();
  }

  /** Keeps what the log needs to put everything back as it is now. It must end with no gaps. */
  public void track(UndoLog log) {
    changes.raise();
    undo = log;
    log.onEnd(() -> undo = null);
    links.track(log);
    timers.track(log);
    intents.track(log);
    for (EntityTable table : tables) {
      if (table != null) {
        track(table, log);
      }
    }
  }

  private void track(EntityTable table, UndoLog log) {
    table.rows.track(
        log, row -> unindex(RowAddress.of(table.number, row)), row -> index(table, row));
  }

  /** The log of the command that is at work here, if one is. */
  public @Nullable UndoLog undo() {
    return undo;
  }

  /** What the lists and maps that this population may change in place are marked with. */
  public Object mark() {
    return mark;
  }

  /** A kind's table, or null if there has never been an entity of that kind here. */
  public @Nullable EntityTable existingTable(int kind) {
    load(kind);
    return tables[kind];
  }

  /** Sees that a window has a kind's entities. Any other population has all of its own. */
  public void load(int kind) {
    if (window != null) {
      window.load(kind);
    }
  }

  /** Whether a space may be opened. A window has only the one that is cut into zones. */
  boolean mayUse(SpaceDef space) {
    return window == null || window.space().equals(space);
  }

  /** Gives a window the table of a kind that it is loading. */
  public void adopt(EntityTable table) {
    install(table);
    discardIdIndexes();
    if (spaces != null) {
      spaces.added(table);
    }
  }

  /** Must come before positions in a space are written straight to their pages. */
  public void dropIndexes(SpaceDef space) {
    if (spaces != null) {
      spaces.replacing(space);
    }
  }

  /** Keeps the indexes of spaces up to date while some rows' positions are written to pages. */
  public void reindex(int kind, int[] rows, Runnable write) {
    EntityTable table = Objects.requireNonNull(tables[kind]);
    for (int row : rows) {
      Spaces.leaving(table, row);
    }
    write.run();
    for (int row : rows) {
      Spaces.entered(table, row);
    }
  }

  /** The tables of the kinds that have any row, in the model's order. */
  public List<EntityTable> occupiedTables() {
    List<EntityTable> occupied = new ArrayList<>();
    for (int kind = 0; kind < model.kindCount(); kind++) {
      EntityTable table = tables[kind];
      if (table != null && table.rows.size() > 0) {
        occupied.add(table);
      }
    }
    return occupied;
  }

  /** The tables of the kinds, the links and the timers. */
  public List<PagedTable> pagedTables() {
    List<PagedTable> all = new ArrayList<>(List.of(links.rows, timers.rows()));
    for (int kind = 0; kind < model.kindCount(); kind++) {
      EntityTable table = tables[kind];
      if (table != null) {
        all.add(table.rows);
      }
    }
    return all;
  }

  /** Makes these the entities of a dimension, whose variables hold the sizes of its spaces. */
  public void openSpaces(EntityTable variables) {
    spaces = model.spaces().isEmpty() ? null : new Spaces(this, variables);
  }

  public EntityTable tableAt(long address) {
    return Objects.requireNonNull(tables[RowAddress.table(address)]);
  }

  /** The number of the kind of the entity at an address. */
  public int kindAt(long address) {
    int table = RowAddress.table(address);
    return table < model.kindCount() ? table : table - model.kindCount();
  }

  public long idAt(long address) {
    return tableAt(address).rows.getLong(KindDef.ID, RowAddress.row(address));
  }

  public int count(Query query) {
    return count(model.matching(query));
  }

  /** The living entities of the kinds with these numbers. */
  public int count(int[] kinds) {
    int count = 0;
    for (int kind : kinds) {
      EntityTable table = tables[kind];
      count = Math.addExact(count, table == null ? 0 : table.livingCount());
    }
    return count;
  }

  /** The address of the living entity with that id, or nowhere. */
  public long find(long id) {
    long address = everyId.isBuilt() ? RowAddress.NOWHERE : findAddressable(id);
    return address != RowAddress.NOWHERE ? address : everyId.find(this, id);
  }

  /**
   * The address of the entity with that id, or nowhere if every entity would have to be indexed
   * first.
   */
  public long findIfIndexed(long id) {
    return everyId.isBuilt() ? everyId.find(this, id) : findAddressable(id);
  }

  /** The address of the entity with that id among the addressable kinds, or nowhere. */
  public long findAddressable(long id) {
    return addressableIds.find(this, id);
  }

  /** A kind's table or nursery by its number, or null if it has never been needed. */
  public @Nullable EntityTable tableNumbered(int number) {
    return tables[number];
  }

  /** Whether any kind has ever needed its nursery. */
  public boolean hasNurseries() {
    return hasNurseries;
  }

  /** Follows an entity through the moves of this hook, to where it is or where it ended. */
  public long follow(long address) {
    long at = address;
    while (isGap(at) && tableAt(at).fateOf(RowAddress.row(at)) == GapReason.MOVED) {
      at = idAt(at);
    }
    return at;
  }

  public boolean isGap(long address) {
    return tableAt(address).isGap(RowAddress.row(address));
  }

  /** The entity's link, or 0 if it has none. */
  public int linkAt(long address) {
    // Most populations have no links, and the column would be a miss of the cache.
    return links.rows.size() == 0
        ? 0
        : tableAt(address).rows.getInt(KindDef.LINK, RowAddress.row(address));
  }

  /** The entity's link, made now if it has none. */
  public int link(long address) {
    int link = linkAt(address);
    if (link == 0) {
      link = links.allocate(address);
      tableAt(address).rows.setInt(KindDef.LINK, RowAddress.row(address), link);
    }
    return link;
  }

  /** The id of the entity that a reference means, or 0 if the reference is dead. */
  public long idBehind(long ref) {
    long address = links.resolve(ref);
    return address == RowAddress.NOWHERE ? 0 : idAt(address);
  }

  /** The id of the entity that has a link, or 0 for link 0. */
  public long idOfLink(int link) {
    return link == 0 ? 0 : idAt(links.addressOf(link));
  }

  public long refTo(long address) {
    return links.refOf(link(address));
  }

  /** The addresses of an entity and of all that ride on it, each mount before its riders. */
  public LongList tree(long root) {
    LongList addresses = new LongList();
    addresses.add(root);
    int top = linkAt(root);
    for (int at = links.nextInTree(top, top); at != 0; at = links.nextInTree(at, top)) {
      addresses.add(links.addressOf(at));
    }
    return addresses;
  }

  public boolean hasRiders(long address) {
    return links.firstRider(linkAt(address)) != 0;
  }

  /** Whether the entity leaves as the next tick starts. */
  public boolean hasIntent(long address) {
    return links.hasIntent(linkAt(address));
  }

  /** Whether any entity may be leaving as the next tick starts. */
  public boolean hasIntents() {
    return intents.rows.size() > 0;
  }

  /** Names an entity in a message. */
  public String describe(long address) {
    EntityTable table = tables[RowAddress.table(address)];
    if (table == null || RowAddress.row(address) >= table.rows.size()) {
      // It is still with the part of a parallel loop that spawned it.
      return "a new " + model.kind(kindAt(address)).name();
    }
    return table.kind.name() + " " + Ids.format(idAt(address));
  }

  /** Adds an entity with initial values, to its kind's table or nursery. */
  long add(int kind, boolean toNursery, long id) {
    EntityTable table = table(kind, toNursery);
    int row = table.rows.append();
    table.rows.setLong(KindDef.ID, row, id);
    index(table, row);
    return RowAddress.of(table.number, row);
  }

  /** Adds an entity with the id and cells of one in another population, and no link. */
  public long addCopy(Population source, long address) {
    changes.raise();
    EntityTable table = table(source.kindAt(address), false);
    int row = table.rows.appendCopy(source.tableAt(address).rows, RowAddress.row(address));
    table.rows.setInt(KindDef.LINK, row, 0);
    long copy = settle(table, row);
    if (spaces != null) {
      spaces.landed(table, row);
    }
    return copy;
  }

  /** Adds an entity with the cells of a row that a part of a parallel loop has made. */
  long addNewborn(EntityTable nursery, int itsRow, long id) {
    EntityTable table = table(nursery.number - model.kindCount(), false);
    int row = table.rows.appendCopy(nursery.rows, itsRow);
    table.rows.setLong(KindDef.ID, row, id);
    return settle(table, row);
  }

  /** Adds an entity for each id, with the cells of a window's rows, and returns the first. */
  long addNewborns(EntityTable source, int firstRow, long[] ids) {
    EntityTable table = table(kindAt(RowAddress.of(source.number, firstRow)), false);
    int first = table.rows.appendCopies(source.rows, firstRow, ids.length);
    for (int i = 0; i < ids.length; i++) {
      Block block = table.rows.blockOf(first + i);
      block.writableInts(KindDef.LINK)[first + i - block.firstRow] = 0;
      block.writableLongs(KindDef.ID)[first + i - block.firstRow] = ids[i];
      index(table, first + i);
    }
    return RowAddress.of(table.number, first);
  }

  /** Installs what a parallel loop has written. */
  void install(PendingRows rows) {
    if (spaces != null) {
      spaces.replacing(rows);
    }
    rows.install();
  }

  /** Moves an entity to the end of a kind's table, with the fields that both kinds have. */
  void move(long address, int kind) {
    EntityTable from = tableAt(address);
    int oldRow = RowAddress.row(address);
    EntityTable to = table(kind, false);
    if (spaces != null && from.kind.hasEdges()) {
      spaces.becoming(from, oldRow, to.kind);
    }
    int row = to.rows.append();
    for (FieldDef field : to.kind.fieldDefs()) {
      if (from.kind.has(field)) {
        to.rows.copyCell(field.column(), row, from.rows, oldRow);
      }
    }
    to.rows.copyCell(KindDef.ID, row, from.rows, oldRow);
    to.rows.copyCell(KindDef.LINK, row, from.rows, oldRow);
    unindex(address);
    from.rows.setLong(KindDef.ID, oldRow, settle(to, row));
    openGap(address, GapReason.MOVED);
  }

  /** Removes an entity that will never be anywhere again. */
  void removeForGood(long address) {
    if (spaces != null && tableAt(address).kind.hasEdges()) {
      spaces.becoming(tableAt(address), RowAddress.row(address), null);
    }
    remove(address, GapReason.REMOVED);
  }

  /** Ends an entity's stay, and with it its timers, attachments and the references to it. */
  void remove(long address, GapReason reason) {
    int link = linkAt(address);
    if (link != 0) {
      unlink(link);
    }
    unindex(address);
    openGap(address, reason);
  }

  void unlink(int link) {
    for (Timer timer : timers.ownedBy(link)) {
      timers.cancel(timer.id());
    }
    links.free(link);
  }

  void install(EntityTable table) {
    tables[table.number] = table;
  }

  /** Whether any row is a gap. While none is, handles need not look. */
  public boolean hasGaps() {
    return hasGaps;
  }

  /** Fills each gap, in the order in which they opened, with the last entity of its kind. */
  void closeGaps() {
    changes.raise();
    for (int i = 0; i < gaps.size(); i++) {
      int gap = RowAddress.row(gaps.get(i));
      EntityTable table = tableAt(gaps.get(i));
      ReleasedBlocks released = table.rows.released();
      if (released == null || !released.hasAny()) {
        if (table.closeGap(gap)) {
          shifted(table, table.rows.size(), gap);
        }
      } else if (table.gapCount() > 0) {
        closeGapsByBlock(table);
      }
    }
    gaps.clear();
    hasGaps = false;
  }

  private void closeGapsByBlock(EntityTable table) {
    new GapMoves(table)
        .close(gaps, (from, to) -> shifted(table, from, to), () -> releaseOverBudget(table.rows));
  }

  private void shifted(EntityTable table, int from, int to) {
    long address = RowAddress.of(table.number, to);
    relink(address);
    indexId(address);
    Spaces.shifted(table, from, to);
  }

  private void openGap(long address, GapReason reason) {
    tableAt(address).openGap(RowAddress.row(address), reason);
    gaps.add(address);
    hasGaps = true;
  }

  /** Points the link and the indexes at an entity's new row. */
  private long settle(EntityTable table, int row) {
    long address = RowAddress.of(table.number, row);
    relink(address);
    index(table, row);
    return address;
  }

  private void relink(long address) {
    int link = linkAt(address);
    if (link != 0) {
      links.move(link, address);
    }
  }

  private void index(EntityTable table, int row) {
    indexId(RowAddress.of(table.number, row));
    Spaces.entered(table, row);
  }

  private void indexId(long address) {
    everyId.put(this, address);
    addressableIds.put(this, address);
  }

  private void unindex(long address) {
    everyId.remove(this, address);
    addressableIds.remove(this, address);
    Spaces.leaving(tableAt(address), RowAddress.row(address));
  }

  private EntityTable table(int kind, boolean nursery) {
    load(kind);
    int number = nursery ? model.kindCount() + kind : kind;
    EntityTable table = tables[number];
    return table != null ? table : addTable(number, model.kind(kind));
  }

  private EntityTable addTable(int number, KindDef kind) {
    EntityTable table = new EntityTable(number, kind, new PagedTable(kind.schema()));
    tables[number] = table;
    hasNurseries |= number >= model.kindCount();
    if (undo != null) {
      track(table, undo);
    }
    if (spaces != null) {
      spaces.added(table);
    }
    return table;
  }
}
