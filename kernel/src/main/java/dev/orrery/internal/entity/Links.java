package dev.orrery.internal.entity;

import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.page.ArrayType;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.CopyMode;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.page.Schema;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Gives a stable number, a link, to each entity that something points at: a reference, a rider, a
 * timer or an intent. Other entities have none, and pay nothing.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Link 0 and reference 0 mean none.
 *   <li>A reference is a link and its generation. Freeing a link starts a new generation, so old
 *       references stay dead. A link that runs out of generations is never used again.
 *   <li>Links are layout: no order and no hash depends on their numbers.
 * </ul>
 */
public final class Links {
  /** The entity's address, or in a free link the next free link. */
  private static final Column PLACE = Column.numbered("place", ArrayType.LONG, 0, 0L);

  private static final Column GENERATION = intColumn("generation", 0);
  private static final Column MOUNT = intColumn("mount", 1);
  private static final Column FIRST_RIDER = intColumn("first rider", 2);

  /** The riders of one mount form a ring. */
  private static final Column NEXT = intColumn("next rider", 3);

  private static final Column PREVIOUS = intColumn("previous rider", 4);
  private static final Column HAS_INTENT = intColumn("has intent", 5);
  public static final Schema SCHEMA =
      new Schema(List.of(PLACE, GENERATION, MOUNT, FIRST_RIDER, NEXT, PREVIOUS, HAS_INTENT));

  final PagedTable rows;
  int firstFree;

  Links() {
    this(new PagedTable(SCHEMA), 0);
  }

  public Links(PagedTable rows, int firstFree) {
    this.rows = rows;
    this.firstFree = firstFree;
  }

  private static Column intColumn(String name, int number) {
    return Column.numbered(name, ArrayType.INT, number, 0);
  }

  /** The table, in which a link's row is one less than its number. */
  public PagedTable rows() {
    return rows;
  }

  /** The head of the list of free links, or 0. */
  public int firstFree() {
    return firstFree;
  }

  /** The link in a reference. */
  public static int linkOf(long ref) {
    return (int) ref;
  }

  Links share(CopyMode mode) {
    return new Links(rows.share(mode), firstFree);
  }

  void track(UndoLog undo) {
    undo.save(
        () -> {
          int free = firstFree;
          return () -> firstFree = free;
        });
    rows.track(undo);
  }

  /** The addresses of the riders whose link differs in another copy, or whose mount's does. */
  public LongStream ridersThatDifferFrom(Links other) {
    return rows.differingRows(other.rows).stream()
        .filter(row -> row < rows.size())
        .map(row -> row + 1)
        // A new mount may have the link of the old one, and then the rider's own is as it was.
        .flatMap(
            link ->
                IntStream.concat(
                    IntStream.of(link),
                    IntStream.iterate(firstRider(link), rider -> rider != 0, this::nextRider)))
        .filter(link -> mountOf(link) != 0)
        .mapToLong(this::addressOf);
  }

  int allocate(long address) {
    int link = firstFree;
    if (link == 0) {
      link = rows.append() + 1;
    } else {
      firstFree = (int) addressOf(link);
    }
    move(link, address);
    return link;
  }

  /** Kills every reference to the link, and takes it out of its tree. */
  void free(int link) {
    detach(link);
    for (int rider = firstRider(link); rider != 0; rider = firstRider(link)) {
      detach(rider);
    }
    setHasIntent(link, false);
    int generation = get(GENERATION, link) + 1;
    set(GENERATION, link, generation);
    if (generation < Integer.MAX_VALUE) {
      move(link, firstFree);
      firstFree = link;
    }
  }

  void move(int link, long address) {
    rows.setLong(PLACE, link - 1, address);
  }

  public long addressOf(int link) {
    return rows.getLong(PLACE, link - 1);
  }

  /** The reference to a link's entity. It is positive. */
  long refOf(int link) {
    return (long) get(GENERATION, link) << Integer.SIZE | link;
  }

  /** The address of the entity that a reference means, or nowhere if the reference is dead. */
  public long resolve(long ref) {
    return ref > 0 && refOf((int) ref) == ref ? addressOf((int) ref) : RowAddress.NOWHERE;
  }

  boolean hasIntent(int link) {
    return link != 0 && get(HAS_INTENT, link) != 0;
  }

  void setHasIntent(int link, boolean hasIntent) {
    set(HAS_INTENT, link, hasIntent ? 1 : 0);
  }

  public int mountOf(int link) {
    return link == 0 ? 0 : get(MOUNT, link);
  }

  public int firstRider(int link) {
    return link == 0 ? 0 : get(FIRST_RIDER, link);
  }

  /** The rider of the same mount that comes after this one, or 0. */
  public int nextRider(int rider) {
    int next = get(NEXT, rider);
    return next == firstRider(mountOf(rider)) ? 0 : next;
  }

  /** Whether the rider after this one leads back to it. */
  boolean isInARing(int rider) {
    int next = get(NEXT, rider);
    return next > 0 && next <= rows.size() && get(PREVIOUS, next) == rider;
  }

  /** The link after this one in a walk of a tree that visits each mount before its riders, or 0. */
  int nextInTree(int link, int root) {
    int next = firstRider(link);
    for (int at = link; next == 0 && at != root; at = mountOf(at)) {
      next = nextRider(at);
    }
    return next;
  }

  /** Whether {@code link} is {@code root}, or rides on it at any depth. */
  boolean isInTree(int link, int root) {
    if (firstRider(root) == 0) {
      return link == root;
    }
    int at = link;
    while (at != 0 && at != root) {
      at = mountOf(at);
    }
    return at == root;
  }

  /** Makes a link the last rider of a mount that is outside its own tree. */
  public void attach(int rider, int mount) {
    detach(rider);
    set(MOUNT, rider, mount);
    int first = firstRider(mount);
    if (first == 0) {
      set(FIRST_RIDER, mount, rider);
      join(rider, rider);
    } else {
      join(get(PREVIOUS, first), rider);
      join(rider, first);
    }
  }

  void detach(int rider) {
    int mount = mountOf(rider);
    if (mount == 0) {
      return;
    }
    int next = get(NEXT, rider);
    join(get(PREVIOUS, rider), next);
    if (firstRider(mount) == rider) {
      set(FIRST_RIDER, mount, next == rider ? 0 : next);
    }
    set(MOUNT, rider, 0);
  }

  private void join(int earlier, int later) {
    set(NEXT, earlier, later);
    set(PREVIOUS, later, earlier);
  }

  private int get(Column column, int link) {
    return rows.getInt(column, link - 1);
  }

  private void set(Column column, int link, int value) {
    rows.setInt(column, link - 1, value);
  }
}
