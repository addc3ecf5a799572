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
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Searches a network. */
final class ContactSearch extends Search {
  private final NetworkState network;
  private final boolean[] wanted;
  private final BiConsumer<Object, Object> follower = this::follow;
  private double[] weights = {};

  /** The id of the entity that the search starts from, as a key for look-ups. */
  private final IdProbe centre = new IdProbe();

  private long from;
  private boolean isReversed;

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
    wanted = new boolean[2 * lease.population.model.kindCount()];
    Arrays.stream(network.tablesOf(among)).forEach(table -> wanted[table] = true);
  }

  private Contacts gather(Entity entity, boolean reversed) {
    checkUse();
    from = network.addressOf(entity);
    isReversed = reversed;
    OutOfLine.accept(ContactSearch::followAll, this);
    return new Results(this, true);
  }

  private void followAll() {
    ContactCache cache = network.entitiesAt(from);
    boolean isCached = !isReversed || network.incoming.equals(network.outgoing);
    restart();
    if (!isCached || !cache.replay(RowAddress.row(from), this)) {
      Map<Object, Object> halfEdges =
          network.halfEdges(isReversed ? network.incoming : network.outgoing, from);
      centre.value = lease.population.idAt(from);
      makeRoom(halfEdges.size());
      halfEdges.forEach(follower);
      if (isCached && lease.mayWrite() && lease.population.undo() == null) {
        cache.put(RowAddress.row(from), addresses, weights, size);
      }
      takeAll(addresses, weights, 0, size);
    }
    finish();
  }

  private void follow(Object id, Object weight) {
    long other = network.find(((EntityId) id).value());
    Column otherSide = isReversed ? network.outgoing : network.incoming;
    if (other != RowAddress.NOWHERE && network.halfEdges(otherSide, other).containsKey(centre)) {
      weights[size] = (Double) weight;
      addresses[size++] = other;
    }
  }

  /** Makes the results those in a range of contacts that match the query. */
  void takeAll(long[] contacts, double[] theirWeights, int first, int count) {
    makeRoom(count);
    int kept = 0;
    for (int i = first; i < first + count; i++) {
      long contact = contacts[i];
      addresses[kept] = contact;
      weights[kept] = theirWeights[i];
      kept += wanted[RowAddress.table(contact)] ? 1 : 0;
    }
    size = kept;
  }

  private void makeRoom(int count) {
    if (weights.length < count) {
      weights = new double[2 * count];
      addresses = new long[weights.length];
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
      return search.gather(entity, false);
    }

    @Override
    public Contacts leadingTo(Entity entity) {
      return search.gather(entity, true);
    }

    @Override
    public double weight(int index) {
      return search.weights[checked(index)];
    }
  }
}
