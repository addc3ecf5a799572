package dev.orrery.internal.zone;

import dev.orrery.Box;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.OutsideHandle;
import dev.orrery.internal.access.References;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.layer.CellBlock;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.LayerSpec;
import dev.orrery.internal.state.Contents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One zone's part of a stage: its handles, from the start of the hook until its window is merged.
 *
 * <p>Cells hold the references of the whole, and a zone cannot make a link there. So each reference
 * that it stores is <i>pending</i>: the complement of an address, which is negative. That is an
 * address of the window, unless it has the bit {@link #OUTSIDE}.
 */
public final class ZoneRun implements References {
  private static final long OUTSIDE = 1L << 62;

  private final ZoneWindow window;
  private final Lease lease;
  private final Lease toReadWhole;
  private final Map<LayerSpec, List<CellBlock>> changedCells = new HashMap<>(0);
  private boolean hasPending;
  private long nanos;

  /** Starts the zone's lease on this thread. */
  ZoneRun(ZoneWindow window, Lease hook) {
    this.window = window;
    lease = hook.forZone(window.population, window.editor, this);
    toReadWhole = lease.toReadWhole(window.whole);
  }

  /** A number for the zone that does not depend on which others are awake. */
  public long key() {
    return window.assignment.layout.keyOf(window.zone);
  }

  /** The window's entities and drafts of the layers, with the dimension's other contents. */
  public Contents contents() {
    return window.contents;
  }

  /** The lease on the window. */
  public Lease lease() {
    return lease;
  }

  /** The lease under which the hook reads what all zones share. */
  public Lease toReadWhole() {
    return toReadWhole;
  }

  /** The living entity with that id, wherever in the dimension it is. */
  public Optional<Entity> find(EntityId id) {
    long origin = window.whole.find(id.value());
    if (origin != RowAddress.NOWHERE) {
      return Optional.ofNullable(handleOf(origin));
    }
    long address = window.population.find(id.value());
    return address == RowAddress.NOWHERE ? Optional.empty() : Optional.of(lease.handle(address));
  }

  /** Notes what has changed, on the hook's thread, and lets go of the rest. */
  void finish(long hookNanos) {
    nanos = hookNanos;
    window.editor.requireNotTorn();
    window.handInChanges();
    if (window.halo != null) {
      window.halo.pickRows();
    }
    List<Box> inReach = window.reach().cells();
    window
        .contents
        .layers
        .layers()
        .forEach((spec, draft) -> changedCells.put(spec, draft.changesIn(inReach)));
    window.population.dropIndexes(window.space());
  }

  /** How long the hook took. */
  long nanos() {
    return nanos;
  }

  /** Its structural changes for other nodes, or null if they cannot repeat them. */
  @Nullable ZoneChanges changes() {
    return window.editor.log.export(nanos);
  }

  /** Adds what each other node must hear of to its copy, once the zone has been merged. */
  void addHaloUpdates(List<CellCopy.Builder> byRank) {
    Objects.requireNonNull(window.halo).addTo(byRank, changedCells);
  }

  /** Makes the zone's other changes in the dimension, once its colour has been written back. */
  void merge(Contents dimension, EntityEditor editor) {
    changedCells.forEach(
        (spec, blocks) -> {
          LayerCells cells = Objects.requireNonNull(dimension.layers.get(spec));
          blocks.forEach(block -> cells.write(block, dimension.population.undo()));
        });
    window.editor.log.addRows(editor);
    settleRefs(editor);
    window.editor.log.makeSteps(editor);
  }

  @Override
  public @Nullable Entity resolve(long ref) {
    if (ref >= 0) {
      return handleOf(window.whole.links.resolve(ref));
    }
    return (~ref & OUTSIDE) != 0 ? handleOf(~ref ^ OUTSIDE) : ifAlive(~ref);
  }

  @Override
  public long refTo(Entity target) {
    hasPending = true;
    return target instanceof OutsideHandle outside
        ? ~(outside.addressIn(lease) | OUTSIDE)
        : ~lease.addressOf(target);
  }

  private @Nullable Entity ifAlive(long address) {
    long now = window.population.follow(address);
    return window.population.isGap(now) ? null : lease.handle(now);
  }

  private @Nullable Entity handleOf(long origin) {
    if (origin == RowAddress.NOWHERE) {
      return null;
    }
    long address = window.find(origin);
    if (address != RowAddress.NOWHERE) {
      return ifAlive(address);
    }
    Lease allowed =
        window.assignment.mayAllRead(origin)
            ? toReadWhole
            : lease.refusing(window.whole, what -> explainAbsence(origin, what));
    return OutsideHandle.of(lease, allowed, origin);
  }

  private String explainAbsence(long origin, String what) {
    lease.checkRead(what);
    return window.explainAbsence(origin, window.whole.describe(origin));
  }

  /** Replaces the pending references in the whole, once that has all rows of the window. */
  private void settleRefs(EntityEditor editor) {
    Population own = window.population;
    for (int number = 0; hasPending && number < 2 * own.model.kindCount(); number++) {
      EntityTable table = own.tableNumbered(number);
      if (table != null && !table.kind.refFields().isEmpty()) {
        for (int row = 0; row < table.rows.size(); row++) {
          CellValues.settleRefs(
              window.whole,
              window.editor.log.find(RowAddress.of(number, row)),
              own.mark(),
              ref -> refTo(editor, targetOf(ref)));
        }
      }
    }
  }

  /** An earlier zone of the colour may have removed a target that was out of this one's reach. */
  private long refTo(EntityEditor editor, long target) {
    return window.whole.isGap(target) ? 0 : editor.refTo(target);
  }

  private long targetOf(long pending) {
    return (~pending & OUTSIDE) != 0
        ? window.whole.follow(~pending ^ OUTSIDE)
        : window.editor.log.find(~pending);
  }
}
