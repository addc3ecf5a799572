package dev.orrery.internal.space;

import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.internal.access.Handle;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.SpaceState;
import dev.orrery.internal.entity.Spaces;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.space.Contacts;
import dev.orrery.space.Network;
import java.util.List;
import java.util.stream.Stream;

/** A network as it was declared. If it is undirected, its two fields are one. */
public record NetworkDef(
    String name, FieldDef.OfMap<EntityId, Double> edges, FieldDef.OfMap<EntityId, Double> incoming)
    implements Network, SpaceDef, SpaceState.Source {
  public static Network of(String name, boolean directed) {
    Names.check("space", name);
    // Other names, so that a save cannot silently gain or lose its directions.
    return directed
        ? new NetworkDef(name, halfEdges(name + ".out"), halfEdges(name + ".in"))
        : new NetworkDef(name, halfEdges(name + ".edges"), halfEdges(name + ".edges"));
  }

  private static FieldDef.OfMap<EntityId, Double> halfEdges(String name) {
    return FieldDef.managedMap(name, EntityId.class, Double.class);
  }

  @Override
  public List<? extends FieldDef> parts() {
    return Stream.of(edges, incoming).distinct().toList();
  }

  @Override
  public List<FieldDef> variables() {
    return List.of();
  }

  @Override
  public SpaceState open(Population population, EntityTable variables) {
    return new NetworkState(this, population);
  }

  private NetworkState stateIn(Lease lease) {
    return (NetworkState) Spaces.stateOf(this, lease.population);
  }

  @Override
  public boolean hasEdges() {
    return true;
  }

  @Override
  public Network directed() {
    return of(name, true);
  }

  @Override
  public void connect(Entity from, Entity to) {
    connect(from, to, 1);
  }

  @Override
  public void connect(Entity from, Entity to, double weight) {
    Lease lease = ((Handle) from).toWrite();
    NetworkState network = stateIn(lease);
    network.connect(lease, network.addressOf(from), network.addressToChange(to), weight);
  }

  @Override
  public boolean disconnect(Entity from, Entity to) {
    Lease lease = ((Handle) from).toWrite();
    NetworkState network = stateIn(lease);
    return network.disconnect(lease, network.addressOf(from), network.addressToChange(to));
  }

  @Override
  public void forget(Entity entity, EntityId other) {
    Lease lease = ((Handle) entity).toWrite();
    NetworkState network = stateIn(lease);
    network.forget(lease, network.addressToChange(entity), other.value());
  }

  @Override
  public boolean isConnected(Entity from, Entity to) {
    NetworkState network = stateIn(((Handle) from).toRead());
    return !Double.isNaN(network.weight(network.addressOf(from), network.addressOf(to)));
  }

  @Override
  public double weight(Entity from, Entity to) {
    NetworkState network = stateIn(((Handle) from).toRead());
    return network.requireWeight(network.addressOf(from), network.addressOf(to));
  }

  @Override
  public Contacts search(DimensionView dimension, Query among) {
    Lease lease = SpaceMembership.toRead(dimension);
    return new ContactSearch.Results(new ContactSearch(lease, stateIn(lease), among), false);
  }

  @Override
  public String toString() {
    return name;
  }
}
