package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldState;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves dimensions between nodes, at a boundary. */
record Rebalancer(Nodes nodes, WorldState world) {
  private static final Logger LOG = LoggerFactory.getLogger(Rebalancer.class);

  /** Gives a new node those that belong on it, and then a fair share of the rest. */
  void fill(int node) {
    Placement placement = nodes.placement;
    DimensionSource source = world.shards().source();
    // The callback of an anonymous job cannot travel.
    List<DimensionEntry> movable =
        world.entries().stream()
            .filter(entry -> !source.leavesOutJobs(entry.ordinal) && !isTooLarge(entry))
            .toList();
    Map<Integer, Deque<DimensionEntry>> free = new TreeMap<>();
    for (DimensionEntry entry : movable) {
      Optional<Integer> pin = placement.pinOf(entry.name, -1);
      if (pin.equals(Optional.of(node))) {
        move(entry, node);
      } else if (pin.isEmpty()) {
        free.computeIfAbsent(placement.nodeOf(entry.ordinal), unused -> new ArrayDeque<>())
            .push(entry);
      }
    }
    while (true) {
      Optional<Integer> fullest =
          free.keySet().stream().max(Comparator.comparingInt(placement::countOn));
      if (fullest.isEmpty() || placement.countOn(fullest.get()) <= placement.countOn(node) + 1) {
        break;
      }
      move(Objects.requireNonNull(free.get(fullest.get())).pop(), node);
      free.values().removeIf(Deque::isEmpty);
    }
    world.shards().askAll(new ShardRequest.LaunchJobs(world.finishedTick()));
    LOG.info(
        "node {} has joined at tick {}, and holds {} of {} dimensions",
        Names.quote(nodes.all().get(node).name()),
        world.finishedTick(),
        placement.countOn(node),
        world.entries().size());
  }

  /** Hands all of a node's dimensions to the others, or else names one that cannot move yet. */
  Optional<String> empty(int node) {
    DimensionSource source = world.shards().source();
    List<DimensionEntry> held =
        world.entries().stream()
            .filter(entry -> nodes.placement.nodeOf(entry.ordinal) == node)
            .toList();
    Optional<String> stuck =
        held.stream()
            .filter(entry -> source.leavesOutJobs(entry.ordinal))
            .map(entry -> entry.name)
            .findFirst();
    if (stuck.isEmpty()) {
      held.forEach(entry -> move(entry, nodes.placement.choose(entry.name, node)));
      world.shards().askAll(new ShardRequest.LaunchJobs(world.finishedTick()));
      LOG.info(
          "node {} leaves at tick {}, and has handed over {} dimensions",
          Names.quote(nodes.all().get(node).name()),
          world.finishedTick(),
          held.size());
    }
    return stuck;
  }

  /** A dimension of a node that can never be handed over, if it has one. */
  Optional<String> tooLargeOn(int node) {
    return world.entries().stream()
        .filter(entry -> nodes.placement.nodeOf(entry.ordinal) == node && isTooLarge(entry))
        .map(entry -> entry.name)
        .findFirst();
  }

  /** A move copies all pages through the heap, which those of a paged dimension may not fit. */
  private boolean isTooLarge(DimensionEntry entry) {
    return entry.hasKeepers()
        && world.shards().source().bytesOf(entry.ordinal) > Runtime.getRuntime().maxMemory() / 4;
  }

  private void move(DimensionEntry entry, int node) {
    world.move(
        entry,
        () -> {
          nodes.call(
              nodes.placement.nodeOf(entry.ordinal), new ToShard.Release(entry.ordinal, node));
          nodes.moved(entry, node);
        });
  }
}
