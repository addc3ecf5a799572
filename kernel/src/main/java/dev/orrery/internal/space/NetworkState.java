package dev.orrery.internal.space;

import dev.orrery.EntityId;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.CopyPolicy;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.InverseLog;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.entity.StoredMap;
import dev.orrery.internal.page.Column;
import dev.orrery.internal.page.PagedTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One dimension's part of a network.
 *
 * <p>Each end of an edge keeps a half of it, by the other's id, and takes that along when it
 * travels. An edge counts while both halves are here. One end can drop its half while the other is
 * away, so a half proves nothing by itself.
 */
final class NetworkState extends SpaceMembership implements OutOfLine.Measure {
  /**
   * The halves of the edges that leave an entity, and that reach it. Without direction they are
   * one.
   */
  final Column outgoing;

  final Column incoming;

  NetworkState(NetworkDef def, Population population) {
    super(def, population);
    outgoing = def.edges().column();
    incoming = def.incoming().column();
  }

  Map<Object, Object> halves(Column side, long place) {
    return StoredMap.of(tableOf(place).rows.getObject(side, RowAddress.row(place))).entries;
  }

  /** The weight of an entity's half for an id, or null. */
  private @Nullable Object half(Column side, long place, long id) {
    return halves(side, place).get(new EntityId(id));
  }

  /** Where the entity with an id is, if it is here and in the network. */
  long find(long id) {
    long place = population.find(id);
    return place != RowAddress.NOWHERE && covers(RowAddress.table(place))
        ? place
        : RowAddress.NOWHERE;
  }

  /** The weight of an edge, or NaN if there is none. */
  double weight(long from, long to) {
    return OutOfLine.between(this, from, to);
  }

  @Override
  public double between(long from, long to) {
    Object weight = half(outgoing, from, population.idAt(to));
    Object other = half(incoming, to, population.idAt(from));
    return weight == null || other == null ? Double.NaN : (Double) weight;
  }

  double requireWeight(long from, long to) {
    double weight = weight(from, to);
    if (Double.isNaN(weight)) {
      throw new IllegalStateException(
          "%s has no edge from %s to %s"
              .formatted(this, population.describe(from), population.describe(to)));
    }
    return weight;
  }

  void connect(Lease lease, long from, long to, double weight) {
    if (from == to) {
      throw new IllegalArgumentException(
          "%s cannot have an edge to itself in %s".formatted(population.describe(from), this));
    }
    if (!Double.isFinite(weight)) {
      throw new IllegalArgumentException("a weight in " + this + " is finite, not " + weight);
    }
    boolean isNew = Double.isNaN(weight(from, to));
    Double boxed = weight;
    lease
        .editor(WHAT)
        .change(
            () -> {
              if (isNew) {
                dropEdge(from, to);
              }
              put(outgoing, from, new EntityId(population.idAt(to)), boxed);
              put(incoming, to, new EntityId(population.idAt(from)), boxed);
            });
  }

  boolean disconnect(Lease lease, long from, long to) {
    boolean existed = !Double.isNaN(weight(from, to));
    lease.editor(WHAT).change(() -> dropEdge(from, to));
    return existed;
  }

  void forget(Lease lease, long place, long id) {
    tableOf(place);
    long other = find(id);
    lease
        .editor(WHAT)
        .change(
            () -> {
              dropHalves(place, id);
              if (other != RowAddress.NOWHERE) {
                dropHalves(other, population.idAt(place));
              }
            });
  }

  @Override
  protected void quitting(EntityTable table, int row) {
    long place = RowAddress.of(table.number, row);
    for (Column side : List.of(outgoing, incoming)) {
      for (Object id : halves(side, place).keySet()) {
        long other = find(((EntityId) id).value());
        if (other != RowAddress.NOWHERE && other != place) {
          dropHalves(other, population.idAt(place));
        }
      }
    }
  }

  private void dropEdge(long from, long to) {
    drop(outgoing, from, population.idAt(to));
    drop(incoming, to, population.idAt(from));
  }

  private void dropHalves(long place, long id) {
    drop(outgoing, place, id);
    drop(incoming, place, id);
  }

  private void put(Column side, long place, EntityId id, Double weight) {
    StoredMap map = toChange(side, place);
    InverseLog.ofPut(map, id, population.undo());
    if (map.entries.put(id, weight) == null) {
      map.keyChanges++;
    }
  }

  private void drop(Column side, long place, long id) {
    if (half(side, place, id) != null) {
      StoredMap map = toChange(side, place);
      EntityId key = new EntityId(id);
      InverseLog.ofRemove(map, key, population.undo());
      map.entries.remove(key);
      map.keyChanges++;
    }
  }

  private StoredMap toChange(Column side, long place) {
    PagedTable rows = population.tableAt(place).rows;
    StoredMap map = StoredMap.of(rows.getObject(side, RowAddress.row(place)));
    StoredMap changeable = CopyPolicy.toChange(map, population.mark(), population.undo());
    if (changeable != map) {
      rows.setObject(side, RowAddress.row(place), changeable);
    }
    return changeable;
  }
}
