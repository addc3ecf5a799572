package dev.orrery.internal.access;

import dev.orrery.Box;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.CellValues;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.layer.PendingCells;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.PagedTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The deferred changes of one part of a parallel loop, other than writes to its own rows. The
 * part's thread records them, and touches nothing live. Once all parts have ended, the hook's
 * thread applies them.
 *
 * <p>A reference needs a link, which a part cannot make. So a reference to an entity with no link
 * is <i>pending</i>: it is stored as the complement of that entity's address, which is negative.
 */
public final class LoopPart {
  /** The ownership mark of the lists and maps that this part has copied. */
  final Object mark = new Object();

  private final Population population;
  private final EntityEditor editor;
  private final List<Runnable> deferred = new ArrayList<>(0);

  /** The entities that will be removed or teleported. Each key is an address plus 1. */
  private @Nullable LongMap leaving;

  /**
   * The entities that this part has spawned, by kind. Once one is in the population, the id column
   * of its staging row holds its address there.
   */
  private @Nullable EntityTable[] stagingTables = {};

  private final LongList spawned = new LongList();
  private boolean hasPendingRefs;
  private final @Nullable Box tile;
  private final List<PendingCells> pendingCells = new ArrayList<>(0);

  /** The tile is null in a loop over entities. The editor is not used until the loop ends. */
  public LoopPart(Population population, EntityEditor editor, @Nullable Box tile) {
    this.population = population;
    this.editor = editor;
    this.tile = tile;
  }

  /** Adds a change, to be made when the loop ends. */
  public void later(Runnable change) {
    deferred.add(change);
  }

  public Entity spawn(Lease lease, Kind kind) {
    ModelDef model = population.model;
    int number = model.numberOf(kind);
    if (stagingTables.length == 0) {
      stagingTables = new EntityTable[model.kindCount()];
    }
    EntityTable staging = stagingTables[number];
    if (staging == null) {
      KindDef def = model.kind(number);
      staging = new EntityTable(model.kindCount() + number, def, new PagedTable(def.schema()));
      stagingTables[number] = staging;
    }
    int row = staging.rows.append();
    spawned.add(RowAddress.of(staging.number, row));
    return new PartHandle.Spawned(lease, staging, row);
  }

  /** The buffer for this part's writes to a layer, or null if the part has no tile. */
  @Nullable PendingCells pendingCellsOf(LayerCells layer) {
    if (tile == null) {
      return null;
    }
    for (PendingCells known : pendingCells) {
      if (known.layer == layer) {
        return known;
      }
    }
    PendingCells made = new PendingCells(layer, tile);
    pendingCells.add(made);
    return made;
  }

  boolean isLeaving(long address) {
    return willLeave(address) || (!isStaged(address) && population.hasIntent(address));
  }

  void remove(long address) {
    changeLater(address, true, editor::remove);
  }

  void changeKind(long address, Kind kind) {
    population.model.numberOf(kind);
    changeLater(address, false, at -> editor.changeKind(at, kind));
  }

  void teleport(long address, String destination) {
    Objects.requireNonNull(destination, "the destination is null");
    if (!isStaged(address) && population.hasIntent(address)) {
      throw editor.alreadyLeaving(address, "as the next tick starts");
    }
    changeLater(address, true, at -> editor.teleport(at, destination));
  }

  long refTo(long address) {
    if (!isStaged(address) && population.linkAt(address) != 0) {
      return population.refTo(address);
    }
    hasPendingRefs = true;
    return ~address;
  }

  /** The entity that a pending reference points to. */
  Entity resolve(Lease lease, long ref) {
    long address = ~ref;
    return isStaged(address)
        ? new PartHandle.Spawned(lease, stagingAt(address), RowAddress.row(address))
        : lease.handle(address);
  }

  /** Step 1 at the end of the loop, once the rows are installed: writes cells, and then spawns. */
  public void install() {
    for (PendingCells cells : pendingCells) {
      cells.install(population.undo());
    }
    for (int i = 0; i < spawned.size(); i++) {
      EntityTable staging = stagingAt(spawned.get(i));
      int row = RowAddress.row(spawned.get(i));
      staging.rows.setLong(KindDef.ID, row, editor.spawn(staging, row));
    }
  }

  /** Step 2 at the end of the loop: resolves pending references in the given and spawned rows. */
  public void resolveRefs(LongStream given) {
    if (hasPendingRefs) {
      given.filter(address -> !population.isGap(address)).forEach(this::resolveRefsAt);
      for (int i = 0; i < spawned.size(); i++) {
        resolveRefsAt(liveAddressOf(spawned.get(i)));
      }
    }
  }

  /** Step 3 at the end of the loop, after steps 1 and 2 of all parts: the deferred changes. */
  public void makeWaitingChanges() {
    deferred.forEach(Runnable::run);
  }

  private void resolveRefsAt(long address) {
    CellValues.settleRefs(population, address, mark, ref -> editor.refTo(liveAddressOf(~ref)));
  }

  private void changeLater(long address, boolean leaves, LongConsumer change) {
    if (willLeave(address)) {
      throw editor.alreadyLeaving(address, "when this parallel loop ends");
    }
    later(
        () -> {
          long at = population.follow(liveAddressOf(address));
          // A rider may have gone with its mount.
          if (!population.isGap(at)) {
            change.accept(at);
          }
        });
    if (leaves) {
      leaving = leaving == null ? new LongMap() : leaving;
      leaving.put(address + 1, 0);
    }
  }

  private boolean willLeave(long address) {
    return leaving != null && leaving.get(address + 1) != LongMap.ABSENT;
  }

  /**
   * Whether an address is in this part's staging tables. The population's own are empty, since no
   * slice loop is open.
   */
  private boolean isStaged(long address) {
    return RowAddress.table(address) >= population.model.kindCount();
  }

  private EntityTable stagingAt(long address) {
    return Objects.requireNonNull(stagingTables[population.kindAt(address)]);
  }

  private long liveAddressOf(long address) {
    return isStaged(address)
        ? stagingAt(address).rows.getLong(KindDef.ID, RowAddress.row(address))
        : address;
  }
}
