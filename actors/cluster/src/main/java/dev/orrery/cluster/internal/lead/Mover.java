package dev.orrery.cluster.internal.lead;

import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Survey;
import dev.orrery.internal.tick.Seat;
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

/**
 * Moves dimensions between nodes, at a boundary. Stop hooks run where one leaves, and start hooks
 * where it arrives, and what they change in the world is undone. So no result depends on a move.
 */
record Mover(Nodes nodes, FarDimensions dimensions) {
  private static final Logger LOG = LoggerFactory.getLogger(Mover.class);

  /** Gives a new node those that belong on it, and then a fair share of the rest. */
  void fill(WorldState world, int node) {
    Placement placement = nodes.placement;
    Survey survey = dimensions.survey();
    // The callback of an anonymous job cannot travel.
    List<Seat> movable =
        dimensions.seats().stream()
            .filter(seat -> survey.of(seat.ordinal, Measure.Of.JOBS_LEFT_OUT) == 0)
            .toList();
    Map<Integer, Deque<Seat>> free = new TreeMap<>();
    for (Seat seat : movable) {
      Optional<Integer> pin = placement.pinOf(seat.name, -1);
      if (pin.equals(Optional.of(node))) {
        move(world, seat, node);
      } else if (pin.isEmpty()) {
        free.computeIfAbsent(placement.nodeOf(seat.ordinal), unused -> new ArrayDeque<>())
            .push(seat);
      }
    }
    while (true) {
      Optional<Integer> fullest =
          free.keySet().stream().max(Comparator.comparingInt(placement::countOn));
      if (fullest.isEmpty() || placement.countOn(fullest.get()) <= placement.countOn(node) + 1) {
        break;
      }
      move(world, Objects.requireNonNull(free.get(fullest.get())).pop(), node);
      free.values().removeIf(Deque::isEmpty);
    }
    dimensions.launchJobs(world.finishedTick());
    LOG.info(
        "node {} has joined at tick {}, and holds {} of {} dimensions",
        Names.quote(nodes.all().get(node).name()),
        world.finishedTick(),
        placement.countOn(node),
        dimensions.seats().size());
  }

  /** Hands all of a node's dimensions to the others, or else names one that cannot move yet. */
  Optional<String> empty(WorldState world, int node) {
    Survey survey = dimensions.survey();
    List<Seat> held =
        dimensions.seats().stream()
            .filter(seat -> nodes.placement.nodeOf(seat.ordinal) == node)
            .toList();
    Optional<String> stuck =
        held.stream()
            .filter(seat -> survey.of(seat.ordinal, Measure.Of.JOBS_LEFT_OUT) > 0)
            .map(seat -> seat.name)
            .findFirst();
    if (stuck.isEmpty()) {
      held.forEach(seat -> move(world, seat, nodes.placement.choose(seat.name, node)));
      dimensions.launchJobs(world.finishedTick());
      LOG.info(
          "node {} leaves at tick {}, and has handed over {} dimensions",
          Names.quote(nodes.all().get(node).name()),
          world.finishedTick(),
          held.size());
    }
    return stuck;
  }

  private void move(WorldState world, Seat seat, int node) {
    world.move(
        seat,
        () -> {
          nodes.askHolder(seat.ordinal, new ToShard.Release(seat.ordinal, node));
          nodes.moved(seat, node);
        });
  }
}
