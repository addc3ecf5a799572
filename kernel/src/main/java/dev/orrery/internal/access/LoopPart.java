package dev.orrery.internal.access;

import dev.orrery.Box;
import dev.orrery.Entity;
import dev.orrery.Kind;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.entity.EntityEditor;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.StoredList;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.field.FieldDef;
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
 * What one part of a parallel loop has asked for, beyond writes to its own rows. Its thread fills
 * it, and touches nothing live. When all parts have ended, the hook's thread carries it out.
 *
 * <p>A reference needs a link, which no part can make. So one to an entity that has none is for now
 * the complement of that entity's place, and negative.
 */
public final class LoopPart {
  /** On the lists and maps that it has copied. */
  final Object mark = new Object();

  private final Population population;
  private final EntityEditor editor;
  private final List<Runnable> waiting = new ArrayList<>(0);

  /** Has one more than each place that is to be left as a key. */
  private @Nullable LongMap leaving;

  /** By kind. A row's id is its place in the population, once it has one. */
  private @Nullable EntityTable[] nurseries = {};

  private final LongList births = new LongList();
  private boolean hasOpenRefs;
  private final @Nullable Box tile;
  private final List<PendingCells> nextCells = new ArrayList<>(0);

  /** The editor is not used until the loop ends. A part of a loop over entities has no tile. */
  public LoopPart(Population population, EntityEditor editor, @Nullable Box tile) {
    this.population = population;
    this.editor = editor;
    this.tile = tile;
  }

  /** Adds a change, to be made when the loop ends. */
  public void later(Runnable change) {
    waiting.add(change);
  }

  public Entity spawn(Lease lease, Kind kind) {
    ModelDef model = population.model;
    int number = model.numberOf(kind);
    if (nurseries.length == 0) {
      nurseries = new EntityTable[model.kindCount()];
    }
    EntityTable nursery = nurseries[number];
    if (nursery == null) {
      KindDef def = model.kind(number);
      nursery = new EntityTable(model.kindCount() + number, def, new PagedTable(def.schema()));
      nurseries[number] = nursery;
    }
    int row = nursery.rows.append();
    births.add(RowAddress.of(nursery.number, row));
    return new SpawnedHandle(lease, nursery, row);
  }

  /** Where its writes to a layer go, or null if it has no tile. */
  @Nullable PendingCells nextCellsOf(LayerCells layer) {
    if (tile == null) {
      return null;
    }
    for (PendingCells known : nextCells) {
      if (known.layer == layer) {
        return known;
      }
    }
    PendingCells made = new PendingCells(layer, tile);
    nextCells.add(made);
    return made;
  }

  boolean isLeaving(long place) {
    return isToLeave(place) || (!isNewborn(place) && population.hasIntent(place));
  }

  void remove(long place) {
    changeLater(place, true, editor::remove);
  }

  void changeKind(long place, Kind kind) {
    population.model.numberOf(kind);
    changeLater(place, false, at -> editor.changeKind(at, kind));
  }

  void teleport(long place, String destination) {
    Objects.requireNonNull(destination, "the destination is null");
    if (!isNewborn(place) && population.hasIntent(place)) {
      throw editor.alreadyLeaving(place, "as the next tick starts");
    }
    changeLater(place, true, at -> editor.teleport(at, destination));
  }

  long refTo(long place) {
    if (!isNewborn(place) && population.linkAt(place) != 0) {
      return population.refTo(place);
    }
    hasOpenRefs = true;
    return ~place;
  }

  /** The entity that a negative reference means. */
  Entity resolve(Lease lease, long ref) {
    long place = ~ref;
    return isNewborn(place)
        ? new SpawnedHandle(lease, nurseryAt(place), RowAddress.row(place))
        : lease.handle(place);
  }

  /** The first step at the end, once the rows are in: its cells, and then its newborns. */
  public void putIn() {
    for (PendingCells cells : nextCells) {
      cells.install(population.undo());
    }
    for (int i = 0; i < births.size(); i++) {
      EntityTable nursery = nurseryAt(births.get(i));
      int row = RowAddress.row(births.get(i));
      nursery.rows.setLong(KindDef.ID, row, editor.spawn(nursery, row));
    }
  }

  /** The second: real references, in its newborns and in the rows that it was given. */
  public void settleRefs(LongStream given) {
    if (hasOpenRefs) {
      given.filter(place -> !population.isGap(place)).forEach(this::settleRefsAt);
      for (int i = 0; i < births.size(); i++) {
        settleRefsAt(livePlaceOf(births.get(i)));
      }
    }
  }

  /** The third, once all parts have had the other two. */
  public void makeWaitingChanges() {
    waiting.forEach(Runnable::run);
  }

  private void settleRefsAt(long place) {
    EntityTable table = population.tableAt(place);
    int row = RowAddress.row(place);
    for (FieldDef field : table.kind.refFields()) {
      if (field instanceof FieldDef.OfRef) {
        long ref = table.rows.getLong(field.column(), row);
        if (ref < 0) {
          table.rows.setLong(field.column(), row, settled(ref));
        }
      } else {
        Object cell = table.rows.getObject(field.column(), row);
        if (cell instanceof StoredList list && list.mark == mark) {
          list.items.replaceAll(ref -> settled((Long) ref));
        } else if (cell instanceof StoredMap map && map.mark == mark) {
          map.entries.replaceAll((key, ref) -> settled((Long) ref));
        }
      }
    }
  }

  private long settled(long ref) {
    return ref < 0 ? editor.refTo(livePlaceOf(~ref)) : ref;
  }

  private void changeLater(long place, boolean leaves, LongConsumer change) {
    if (isToLeave(place)) {
      throw editor.alreadyLeaving(place, "when this parallel loop ends");
    }
    later(
        () -> {
          long at = population.follow(livePlaceOf(place));
          // A rider may have gone with its mount.
          if (!population.isGap(at)) {
            change.accept(at);
          }
        });
    if (leaves) {
      leaving = leaving == null ? new LongMap() : leaving;
      leaving.put(place + 1, 0);
    }
  }

  private boolean isToLeave(long place) {
    return leaving != null && leaving.get(place + 1) != LongMap.ABSENT;
  }

  /** The population's own nurseries are empty, since no slice loop is open. */
  private boolean isNewborn(long place) {
    return RowAddress.table(place) >= population.model.kindCount();
  }

  private EntityTable nurseryAt(long place) {
    return Objects.requireNonNull(nurseries[population.kindAt(place)]);
  }

  private long livePlaceOf(long place) {
    return isNewborn(place)
        ? nurseryAt(place).rows.getLong(KindDef.ID, RowAddress.row(place))
        : place;
  }
}
