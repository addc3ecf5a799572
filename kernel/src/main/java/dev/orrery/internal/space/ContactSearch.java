package dev.orrery.internal.space;

import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.internal.access.Lease;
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
final class ContactSearch extends Search {
  private final NetworkState network;
  private final BitSet tables = new BitSet();
  private final BiConsumer<Object, Object> follower = this::follow;
  private double[] weights = {};

  /** The id of the entity that the search starts from, as a key for look-ups. */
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

  ContactSearch(Lease lease, NetworkState network, Query among) {
    super(lease);
    this.network = network;
    Arrays.stream(network.tablesOf(among)).forEach(tables::set);
    ownSide = network.outgoing;
    otherSide = network.incoming;
  }

  private Contacts gather(Entity entity, Column own, Column opposite) {
    checkUse();
    from = network.addressOf(entity);
    ownSide = own;
    otherSide = opposite;
    OutOfLine.accept(ContactSearch::followAll, this);
    return new Results(this, true);
  }

  private void followAll() {
    Map<Object, Object> halfEdges = network.halfEdges(ownSide, from);
    restart();
    centre.value = lease.population.idAt(from);
    if (weights.length < halfEdges.size()) {
      weights = new double[2 * halfEdges.size()];
    }
    halfEdges.forEach(follower);
    finish();
  }

  private void follow(Object id, Object weight) {
    long other = network.find(((EntityId) id).value());
    if (other != RowAddress.NOWHERE
        && tables.get(RowAddress.table(other))
        && network.halfEdges(otherSide, other).containsKey(centre)) {
      weights[size] = (Double) weight;
      found(RowAddress.table(other), RowAddress.row(other));
    }
  }

  /** The user's searcher of a network, or one of its results. */
  static final class Results extends ResultList implements Contacts {
    private final ContactSearch search;

    Results(ContactSearch search, boolean isResult) {
      super(search, isResult);
      this.search = search;
    }

    @Override
    public Contacts of(Entity entity) {
      return search.gather(entity, search.network.outgoing, search.network.incoming);
    }

    @Override
    public Contacts leadingTo(Entity entity) {
      return search.gather(entity, search.network.incoming, search.network.outgoing);
    }

    @Override
    public double weight(int index) {
      return search.weights[checked(index)];
    }
  }
}
