package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkAgainstBruteForceTest {
  @ParameterizedTest(name = "directed {0}, seed {1}")
  @CsvSource({"false, 1", "false, 2", "true, 3", "true, 4"})
  void everyQueryEqualsAListOfAllEdges(boolean directed, long seed) {
    Network network = Space.network("friends");
    Churn.holds(seed, () -> new Edges(directed ? network.directed() : network, directed));
  }

  private record Edge(EntityId from, EntityId to) {}

  private static final class Edges extends Churn {
    private final Network network;
    private final boolean directed;

    /** Every edge of the world, wherever its ends are, in the order of making. */
    private Map<Edge, Double> edges = new LinkedHashMap<>();

    Edges(Network network, boolean directed) {
      super(network, 30);
      this.network = network;
      this.directed = directed;
    }

    @Override
    Runnable undoer() {
      Map<Edge, Double> before = new LinkedHashMap<>(edges);
      return () -> edges = before;
    }

    @Override
    void quitting(Entity entity) {
      edges.keySet().removeIf(edge -> edge.from.equals(entity.id()) || edge.to.equals(entity.id()));
    }

    @Override
    void move(Dimension dim, Entity entity, RandomStream random) {
      List<Entity> others =
          dim.all(Query.having(network)).stream().filter(e -> !e.equals(entity)).toList();
      for (int i = 0; i < 6 && !others.isEmpty(); i++) {
        Entity other = others.get(random.nextInt(others.size()));
        Edge edge = new Edge(entity.id(), other.id());
        List<Edge> both = directed ? List.of(edge) : List.of(edge, new Edge(edge.to, edge.from));
        if (random.chance(0.7)) {
          double weight = random.nextDouble(-1, 1);
          network.connect(entity, other, weight);
          both.forEach(each -> edges.put(each, weight));
        } else {
          assertThat(network.disconnect(entity, other)).isEqualTo(edges.containsKey(edge));
          both.forEach(edges::remove);
        }
      }
      List<EntityId> known = List.copyOf(entity.get(network.edges()).keySet());
      if (!known.isEmpty() && random.chance(0.5)) {
        network.forget(entity, known.get(0));
        edges.remove(new Edge(entity.id(), known.get(0)));
        edges.remove(new Edge(known.get(0), entity.id()));
      }
    }

    @Override
    List<?> check(DimensionView dim, RandomStream random) {
      Query among = someQuery(random);
      Set<EntityId> matching = Set.copyOf(ids(dim.all(among)));
      Contacts found = network.search(dim, among);
      List<Entity> members = List.copyOf(dim.all(Query.having(network)));
      for (Entity entity : members) {
        EntityId id = entity.id();
        assertThat(ids(found.leadingTo(entity)))
            .isEqualTo(
                edges.keySet().stream()
                    .filter(edge -> edge.to.equals(id))
                    .map(Edge::from)
                    .filter(matching::contains)
                    .toList());
        assertThat(ids(found.of(entity)))
            .isEqualTo(
                edges.keySet().stream()
                    .filter(edge -> edge.from.equals(id))
                    .map(Edge::to)
                    .filter(matching::contains)
                    .toList());
        for (int i = 0; i < found.size(); i++) {
          assertThat(found.weight(i))
              .isEqualTo(edges.get(new Edge(id, found.get(i).id())))
              .isEqualTo(network.weight(entity, found.get(i)));
        }
        Entity other = members.get(random.nextInt(members.size()));
        assertThat(network.isConnected(entity, other))
            .isEqualTo(edges.containsKey(new Edge(id, other.id())));
      }
      return ids(found);
    }
  }
}
