package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.teleport.RefusedTree;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.Trips;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.pekko.actor.ActorRef;

/**
 * One node's teleports in a tick. Travellers go straight to the node of their destination. Those
 * that are turned back do not travel again: their source keeps each batch until the tick is over.
 */
final class Crossings {
  private final Ground ground;
  private final Map<Route, TeleportBatch> departed = new HashMap<>();
  private final List<ToShard.Travellers> arriving = new ArrayList<>();
  private final List<ToShard.Denials> returning = new ArrayList<>();

  private record Route(int sourceOrdinal, String destination) {}

  Crossings(Ground ground) {
    this.ground = ground;
  }

  void take(ToShard.Travellers travellers) {
    arriving.add(travellers);
  }

  void take(ToShard.Denials denials) {
    returning.add(denials);
  }

  /** Whether all has come that a phase needs. */
  boolean hasAllFor(ToShard.Perform order) {
    return (order.phase() == Round.Phase.ARRIVE ? arriving : returning).size()
        >= order.parcelsDue();
  }

  void forgetDeparted() {
    departed.clear();
  }

  Round arrivals(long tick) {
    SortedMap<Integer, List<TeleportBatch>> byDestination = new TreeMap<>();
    arriving.stream()
        .flatMap(parcel -> parcel.batches().stream())
        .sorted(Comparator.comparingInt(batch -> batch.sourceOrdinal))
        .forEachOrdered(
            batch ->
                byDestination
                    .computeIfAbsent(
                        ground.mirror.directory.get(batch.destination).ordinal(),
                        unused -> new ArrayList<>())
                    .add(batch));
    arriving.clear();
    return Trips.arrivalOf(tick, byDestination);
  }

  Round returns(long tick) {
    List<RefusedTree> refused = new ArrayList<>();
    for (ToShard.Denials parcel : returning) {
      for (ToShard.Denial denial : parcel.denials()) {
        TeleportBatch batch =
            departed.get(new Route(denial.sourceOrdinal(), denial.refusal().destination()));
        refused.add(
            new RefusedTree(Objects.requireNonNull(batch), denial.tree(), denial.refusal()));
      }
    }
    returning.clear();
    return Trips.returnOf(tick, refused);
  }

  /** Sends on the travellers and the denials of a complete round, and says what it has sent. */
  Reply.Trips dispatch(Round round, ToShard.Detail detail) {
    Map<Integer, List<TeleportBatch>> batches = new TreeMap<>();
    List<RefusedTree> refused = new ArrayList<>(0);
    List<Reply.Party> parties = new ArrayList<>(0);
    long leaving = 0;
    long landed = 0;
    for (int position = 0; position < round.size(); position++) {
      Report report = round.report(position);
      landed += report.landed();
      refused.addAll(report.refusals());
      for (TeleportBatch batch : report.departures()) {
        leaving += batch.entityCount();
        departed.put(new Route(batch.sourceOrdinal, batch.destination), batch);
        Directory.Listing destination = ground.mirror.directory.find(batch.destination);
        if (destination == null) {
          refused.addAll(RefusedTree.forLackOfDestination(batch));
        } else {
          batches
              .computeIfAbsent(
                  ground.mirror.nodeOf(destination.ordinal()), unused -> new ArrayList<>())
              .add(batch);
        }
        if (detail != ToShard.Detail.TOTALS) {
          parties.add(partyOf(batch, detail));
        }
      }
    }
    List<ToShard.Denial> denials = refused.stream().map(Crossings::denialOf).toList();
    Map<Integer, List<ToShard.Denial>> bySource =
        denials.stream()
            .collect(Collectors.groupingBy(denial -> ground.mirror.nodeOf(denial.sourceOrdinal())));
    batches.forEach((node, own) -> send(node, new ToShard.Travellers(own)));
    bySource.forEach((node, own) -> send(node, new ToShard.Denials(own)));
    return new Reply.Trips(
        numbersOf(batches),
        numbersOf(bySource),
        leaving,
        landed,
        parties,
        detail == ToShard.Detail.TOTALS ? List.of() : denials);
  }

  /** To the clock's node an ack follows, and from there the order for the next phase. */
  private void send(int node, ToShard parcel) {
    TermChannel channel = ground.duty.channel();
    ActorRef to = ground.doorOf(node);
    if (to.equals(ground.duty.clock()) || channel.exchange.door.equals(ground.duty.clock())) {
      channel.tellWithNext(to, parcel);
    } else {
      channel.tell(to, parcel);
    }
  }

  private static ToShard.Denial denialOf(RefusedTree refused) {
    TeleportBatch batch = refused.batch();
    return new ToShard.Denial(
        batch.sourceOrdinal,
        refused.tree(),
        batch.travellers.tree(batch.root(refused.tree())).size(),
        refused.refusal());
  }

  private static Reply.Party partyOf(TeleportBatch batch, ToShard.Detail detail) {
    LongList ids = new LongList();
    int[] trees = new int[detail == ToShard.Detail.ENTITIES ? batch.treeCount() : 0];
    for (int tree = 0; tree < trees.length; tree++) {
      LongList members = batch.travellers.tree(batch.root(tree));
      trees[tree] = members.size();
      for (int i = 0; i < members.size(); i++) {
        ids.add(batch.travellers.idAt(members.get(i)));
      }
    }
    return new Reply.Party(
        batch.sourceOrdinal,
        batch.source,
        batch.destination,
        batch.entityCount(),
        ids.toArray(),
        trees);
  }

  private static int[] numbersOf(Map<Integer, ?> byNode) {
    return byNode.keySet().stream().mapToInt(node -> node).toArray();
  }
}
