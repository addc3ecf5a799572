package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.access.SearchResult;
import dev.orrery.internal.base.OutOfLine;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.page.Column;
import dev.orrery.space.Contacts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Searches a network. */
final class ContactSearch extends SearchResult {
  private final NetworkState graph;
  private final BitSet tables = new BitSet();
  private final BiConsumer<Object, Object> follower = this::follow;
  private double[] weights = {};

  /** The entity that the search is from, and where it and the others keep their halves. */
  private final IdProbe centre = new IdProbe();

  private long from;
  private Column ownSide;
  private Column otherSide;

  /** Stands in for an id as the key of a look-up, which then allocates nothing. */
  private static final class IdProbe {
    long value;

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof EntityId id && id.value() == value;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(value);
    }
  }

  ContactSearch(Lease lease, NetworkState graph, Query among) {
    super(lease);
    this.graph = graph;
    Arrays.stream(graph.tablesOf(among)).forEach(tables::set);
    ownSide = graph.outgoing;
    otherSide = graph.incoming;
  }

  Contacts of(Entity entity) {
    checkUse();
    return gather(graph.placeOf(entity), graph.outgoing, graph.incoming);
  }

  Contacts leadingTo(Entity entity) {
    checkUse();
    return gather(graph.placeOf(entity), graph.incoming, graph.outgoing);
  }

  private Contacts gather(long place, Column own, Column opposite) {
    from = place;
    ownSide = own;
    otherSide = opposite;
    OutOfLine.accept(ContactSearch::followAll, this);
    return new ContactList(this, true);
  }

  private void followAll() {
    Map<Object, Object> halves = graph.halves(ownSide, from);
    restart();
    centre.value = lease.population.idAt(from);
    if (weights.length < halves.size()) {
      weights = new double[2 * halves.size()];
    }
    halves.forEach(follower);
  }

  private void follow(Object id, Object weight) {
    long other = graph.find(((EntityId) id).value());
    if (other != RowAddress.NOWHERE
        && tables.get(RowAddress.table(other))
        && graph.halves(otherSide, other).containsKey(centre)) {
      weights[size] = (Double) weight;
      found(RowAddress.table(other), RowAddress.row(other));
    }
  }

  double weight(int index) {
    return weights[index];
  }
}
