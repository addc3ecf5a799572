package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.setup.ClusterSettings.PlacementRule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which node holds each dimension. No result depends on it. Only the boundary changes it. */
final class Placement {
  private final List<PlacementRule> pins;
  private final Nodes nodes;
  private final Map<Integer, Integer> nodeByOrdinal = new ConcurrentHashMap<>();
  private final Map<Integer, Integer> counts = new ConcurrentHashMap<>();

  Placement(List<PlacementRule> pins, Nodes nodes) {
    this.pins = pins;
    this.nodes = nodes;
  }

  int nodeOf(int ordinal) {
    return Objects.requireNonNull(nodeByOrdinal.get(ordinal));
  }

  Optional<Integer> find(int ordinal) {
    return Optional.ofNullable(nodeByOrdinal.get(ordinal));
  }

  int countOn(int node) {
    return counts.getOrDefault(node, 0);
  }

  void put(int ordinal, int node) {
    remove(ordinal);
    nodeByOrdinal.put(ordinal, node);
    counts.merge(node, 1, Integer::sum);
  }

  void remove(int ordinal) {
    Integer node = nodeByOrdinal.remove(ordinal);
    if (node != null) {
      counts.merge(node, -1, Integer::sum);
    }
  }

  /** Places the dimensions of a world that starts, and gives the ordinals on each node. */
  Map<Integer, int[]> spread(SortedMap<Integer, String> names) {
    // Those with a place of their own go first, so that the rest can even things out.
    names.forEach((ordinal, name) -> pinOf(name, -1).ifPresent(node -> put(ordinal, node)));
    names.forEach((ordinal, name) -> put(ordinal, find(ordinal).orElseGet(() -> choose(name, -1))));
    Map<Integer, int[]> byNode = new TreeMap<>();
    names.keySet().stream()
        .collect(Collectors.groupingBy(this::nodeOf))
        .forEach(
            (node, own) -> byNode.put(node, own.stream().mapToInt(ordinal -> ordinal).toArray()));
    return byNode;
  }

  /**
   * The node for a dimension: its own, or else the one with the fewest. It is never {@code but}.
   */
  int choose(String name, int but) {
    return pinOf(name, but)
        .orElseGet(() -> present(but).min(Comparator.comparingInt(this::countOn)).orElseThrow());
  }

  /** The node that the settings give a dimension, if that is present. */
  Optional<Integer> pinOf(String name, int but) {
    return pins.stream()
        .filter(pin -> pin.matches(name))
        .flatMap(
            pin -> present(but).filter(node -> nodes.all().get(node).name().equals(pin.node())))
        .findFirst();
  }

  private Stream<Integer> present(int but) {
    return nodes.present().stream().filter(node -> node != but);
  }
}
