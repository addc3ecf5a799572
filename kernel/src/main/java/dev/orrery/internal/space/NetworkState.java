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
 * <p>Each end of an edge stores a <i>half-edge</i>, keyed by the other end's id, and takes it along
 * when it travels. An edge counts while both half-edges are in one dimension. One end can drop its
 * half while the other is away, so one half-edge alone proves nothing.
 */
final class NetworkState extends SpaceMembership<ContactCache> implements OutOfLine.Measure {
  /** The column of outgoing half-edges. In an undirected network it is also {@link #incoming}. */
  final Column outgoing;

  final Column incoming;

  NetworkState(NetworkDef def, Population population) {
    super(def, population, ContactCache[]::new);
    outgoing = def.edges().column();
    incoming = def.incoming().column();
  }

  @Override
  ContactCache newTable(EntityTable table) {
    return new ContactCache(this, table);
  }

  /** An entity has come to an address, or is about to leave it. Others may have edges to it. */
  void noteMove(long address) {
    if (!halfEdges(outgoing, address).isEmpty() || !halfEdges(incoming, address).isEmpty()) {
      for (ContactCache cache : tables) {
        if (cache != null) {
          cache.clear();
        }
      }
    }
  }

  Map<Object, Object> halfEdges(Column side, long address) {
    return StoredMap.of(tableOf(address).rows.getObject(side, RowAddress.row(address))).entries;
  }

  /** The weight of an entity's half-edge to an id, or null. */
  private @Nullable Object halfEdge(Column side, long address, long id) {
    return halfEdges(side, address).get(new EntityId(id));
  }

  /** The address of an entity that is here and in the network, or {@link RowAddress#NOWHERE}. */
  long find(long id) {
    long address = population.find(id);
    return address != RowAddress.NOWHERE && covers(RowAddress.table(address))
        ? address
        : RowAddress.NOWHERE;
  }

  /** The weight of an edge, or NaN if there is none. */
  double weight(long from, long to) {
    return OutOfLine.between(this, from, to);
  }

  @Override
  public double between(long from, long to) {
    ContactCache cache = entitiesAt(from);
    if (cache.hasFew(RowAddress.row(from))) {
      tableOf(to);
      return cache.weight(RowAddress.row(from), to);
    }
    Object weight = halfEdge(outgoing, from, population.idAt(to));
    Object other = halfEdge(incoming, to, population.idAt(from));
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

  void forget(Lease lease, long address, long id) {
    tableOf(address);
    long other = find(id);
    lease
        .editor(WHAT)
        .change(
            () -> {
              dropHalfEdges(address, id);
              if (other != RowAddress.NOWHERE) {
                dropHalfEdges(other, population.idAt(address));
              }
            });
  }

  @Override
  protected void quitting(EntityTable table, int row) {
    long address = RowAddress.of(table.number, row);
    for (Column side : List.of(outgoing, incoming)) {
      for (Object id : halfEdges(side, address).keySet()) {
        long other = find(((EntityId) id).value());
        if (other != RowAddress.NOWHERE && other != address) {
          dropHalfEdges(other, population.idAt(address));
        }
      }
    }
  }

  private void dropEdge(long from, long to) {
    drop(outgoing, from, population.idAt(to));
    drop(incoming, to, population.idAt(from));
  }

  private void dropHalfEdges(long address, long id) {
    drop(outgoing, address, id);
    drop(incoming, address, id);
  }

  private void put(Column side, long address, EntityId id, Double weight) {
    StoredMap map = toChange(side, address);
    InverseLog.ofPut(map, id, population.undo());
    if (map.entries.put(id, weight) == null) {
      map.keyChanges++;
    }
  }

  private void drop(Column side, long address, long id) {
    if (halfEdge(side, address, id) != null) {
      StoredMap map = toChange(side, address);
      EntityId key = new EntityId(id);
      InverseLog.ofRemove(map, key, population.undo());
      map.entries.remove(key);
      map.keyChanges++;
    }
  }

  private StoredMap toChange(Column side, long address) {
    entitiesAt(address).drop(RowAddress.row(address));
    PagedTable rows = population.tableAt(address).rows;
    StoredMap map = StoredMap.of(rows.getObject(side, RowAddress.row(address)));
    StoredMap changeable = CopyPolicy.toChange(map, population.mark(), population.undo());
    if (changeable != map) {
      rows.setObject(side, RowAddress.row(address), changeable);
    }
    return changeable;
  }
}
