package dev.orrery.internal.zone;

import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which zone has which entities in one stage.
 *
 * <p>A kind can be assigned when a zone first uses it, since none of its entities has changed until
 * then. That holds up the other threads, so the kinds that are expected are assigned ahead.
 */
final class Assignment {
  final ZoneLayout layout;
  final Population whole;

  /** The rows of a table that any zone may reach, in ascending order, or null for all. */
  final Function<EntityTable, int @Nullable []> inReach;

  Colour colour;

  /** Null unless other nodes run some of the zones. */
  @Nullable Partition partition;

  /** By zone: whether it is so far from this node's band that its rows need no second look. */
  final boolean[] isFar;

  private final ParallelFor parallelFor;
  private final AtomicReferenceArray<@Nullable KindAssignment> kinds;
  private final boolean[] expected;
  private final boolean[] used;

  /** Assigns the expected kinds, for the first colour. */
  Assignment(
      Population whole,
      ZoneLayout layout,
      Function<EntityTable, int @Nullable []> inReach,
      boolean[] expected,
      ParallelFor parallelFor,
      @Nullable Partition partition) {
    this.partition = partition;
    this.inReach = inReach;
    this.whole = whole;
    this.layout = layout;
    this.parallelFor = parallelFor;
    this.expected = expected;
    isFar = new boolean[layout.count() + 1];
    for (int zone = 0; partition != null && zone < layout.count(); zone++) {
      isFar[zone] = partition.isFar(layout.keyOf(zone));
    }
    kinds = new AtomicReferenceArray<>(expected.length);
    used = new boolean[expected.length];
    // A rider may be where its mount is, so it can move while its own kind is not used.
    // So can whatever another node changes.
    boolean assignsAll = whole.links.rows().size() > 0 || partition != null;
    for (int kind = 0; kind < expected.length; kind++) {
      if (expected[kind] || assignsAll) {
        kinds.set(kind, new KindAssignment(this, kind, parallelFor));
      }
    }
    colour = new Colour(layout, 0, partition);
  }

  /** Finds the rows of the windows of a colour, and copies those of the expected kinds. */
  void start(int number) {
    colour = number == colour.number ? colour : new Colour(layout, number, partition);
    if (colour.zones.length > 0) {
      forEachAssigned(kind -> kind.start(colour, parallelFor));
      if (colour.widen()) {
        forEachAssigned(kind -> kind.start(colour, parallelFor));
      }
      for (int kind = 0; kind < expected.length; kind++) {
        if (expected[kind]) {
          Objects.requireNonNull(kinds.get(kind)).read(parallelFor);
        }
      }
    }
  }

  /** Has this node run all zones from now on. The colour must be started again. */
  void runAllZones() {
    partition = null;
    colour = new Colour(layout, colour.number, null);
  }

  /** Changes the kind of an entity of the whole for a zone, and gives its new address. */
  long changeKind(EntityEditor editor, long from, int kind, int zone) {
    editor.changeKind(from, whole.model.kind(kind));
    long to = whole.follow(from);
    if (to == from) {
      // It has only left the window's nursery, and may have moved since.
      of(kind).note(RowAddress.row(to), zone, null);
    } else {
      of(kind).noteChange(RowAddress.row(to), of(RowAddress.table(from)), RowAddress.row(from));
    }
    return to;
  }

  /** Writes what the zones of the colour have changed in their copied rows to the whole. */
  void writeBack() {
    if (layout.spec.keepers() == null) {
      whole.dropIndexes(layout.spec.space());
    }
    forEachAssigned(kind -> kind.writeBack(colour, parallelFor));
  }

  private void forEachAssigned(Consumer<KindAssignment> action) {
    for (int kind = 0; kind < kinds.length(); kind++) {
      KindAssignment assigned = kinds.get(kind);
      if (assigned != null) {
        action.accept(assigned);
      }
    }
  }

  /** The assignment of a kind that a zone uses. Any thread may ask. */
  KindAssignment of(int kind) {
    if (!used[kind]) {
      used[kind] = true;
    }
    KindAssignment assigned = kinds.get(kind);
    return assigned != null ? assigned : assignLate(kind);
  }

  private synchronized KindAssignment assignLate(int kind) {
    KindAssignment assigned = kinds.get(kind);
    if (assigned == null) {
      assigned = new KindAssignment(this, kind, ParallelFor.ALONE);
      assigned.start(colour, ParallelFor.ALONE);
      kinds.set(kind, assigned);
    }
    return assigned;
  }

  /**
   * Whether all zones may read an entity of the whole. It then has no position, so that only its
   * owner can change it, and that does not run before any of them in this colour.
   */
  boolean mayAllRead(long address) {
    int owner = of(RowAddress.table(address)).ownerOf(RowAddress.row(address));
    return (owner == layout.lastZone() || layout.colourOf(owner) != colour.number)
        && !new Locator(layout.spec).locate(whole, address);
  }

  /** Whether any zone has used each kind. */
  boolean[] usedKinds() {
    return used;
  }
}
