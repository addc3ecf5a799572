package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Carries one node's travellers in a tick. They go straight to the node of their destination. Those
 * that are turned back do not travel again: their source keeps each batch until the tick is over.
 */
final class TeleportExchange {
  private final Shard shard;
  private final Replica replica;
  private final Map<Teleports.Route, TeleportBatch> departed = new HashMap<>();
  private final List<ToShard.Travellers> travellers = new ArrayList<>();
  private final List<ToShard.Rejections> rejections = new ArrayList<>();

  TeleportExchange(Shard shard, Replica replica) {
    this.shard = shard;
    this.replica = replica;
  }

  void take(ToShard.Travellers parcel) {
    travellers.add(parcel);
  }

  void take(ToShard.Rejections parcel) {
    rejections.add(parcel);
  }

  /** Whether all has come that a phase needs. */
  boolean hasAllFor(ToShard.Perform order) {
    return (order.task().phase() == ShardTask.Phase.ARRIVE ? travellers : rejections).size()
        >= order.parcelsDue();
  }

  /** Hands the shard what has come for a phase. */
  void prepare(ShardTask.Phase phase) {
    if (phase == ShardTask.Phase.TICK) {
      departed.clear();
    } else if (phase == ShardTask.Phase.ARRIVE) {
      travellers.forEach(parcel -> shard.arriving().addAll(parcel.batches()));
      travellers.clear();
    } else if (phase == ShardTask.Phase.RETURN) {
      for (ToShard.Rejections parcel : rejections) {
        for (Teleports.Rejection tree : parcel.trees()) {
          TeleportBatch batch = Objects.requireNonNull(departed.get(tree.route()));
          shard.returning().add(new RefusedTree(batch, tree.tree(), tree.refusal()));
        }
      }
      rejections.clear();
    }
  }

  /** Sends on the batches that have left, and gives the numbers of the nodes that get any. */
  int[] sendTravellers(ShardAssignment assignment) {
    shard.arriving().forEach(this::keep);
    return send(
        shard.arriving(),
        batch -> replica.world.ordinalOf(batch.destination),
        ToShard.Travellers::new,
        assignment);
  }

  /** Sends word of the trees that were turned back, and gives the nodes that get any. */
  int[] sendRejections(ShardTask.Phase phase, ShardAssignment assignment) {
    if (phase == ShardTask.Phase.TICK) {
      // These have no destination, so they have not left this node.
      shard.returning().forEach(tree -> keep(tree.batch()));
    }
    return send(
        shard.returning(),
        tree -> tree.batch().sourceOrdinal,
        trees -> new ToShard.Rejections(trees.stream().map(Teleports.Rejection::of).toList()),
        assignment);
  }

  private void keep(TeleportBatch batch) {
    departed.put(new Teleports.Route(batch.sourceOrdinal, batch.destination), batch);
  }

  private <T> int[] send(
      List<T> waiting,
      ToIntFunction<T> ordinalOf,
      Function<List<T>, ToShard<Void>> parcelOf,
      ShardAssignment assignment) {
    Map<Integer, List<T>> byNode = new TreeMap<>();
    for (T next : waiting) {
      byNode
          .computeIfAbsent(
              replica.world.shardOf(ordinalOf.applyAsInt(next)), unused -> new ArrayList<>())
          .add(next);
    }
    waiting.clear();
    TermChannel channel = assignment.channel();
    byNode.forEach(
        (node, own) -> {
          NodeId to = replica.nodes().get(node).id();
          // To the leader a report follows, and from the leader the next phase.
          if (to.equals(assignment.leader())
              || channel.transport.self.equals(assignment.leader())) {
            channel.tellWithNext(to, parcelOf.apply(own));
          } else {
            channel.tell(to, parcelOf.apply(own));
          }
        });
    return byNode.keySet().stream().mapToInt(node -> node).toArray();
  }
}
