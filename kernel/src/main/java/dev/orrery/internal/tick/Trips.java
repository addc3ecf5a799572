package dev.orrery.internal.tick;

import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.Refusal;
import dev.orrery.internal.base.LongList;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.teleport.RefusedTree;
import dev.orrery.internal.teleport.TeleportBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The teleports of one tick, or of one part of a command, from their leaving until each has arrived
 * or returned. None leaves later and none is refused on its way back, so that takes two rounds at
 * most.
 */
public final class Trips implements Travel {
  private final long tick;
  private final List<TeleportBatch> departures = new ArrayList<>(0);
  private final List<RefusedTree> refused = new ArrayList<>(0);
  private Round.Phase phase = Round.Phase.TICK;
  private long departed;
  private long arrived;
  private long returned;

  public Trips(long tick) {
    this.tick = tick;
  }

  @Override
  public void merge(Report report) {
    if (!report.departures().isEmpty()) {
      departures.addAll(report.departures());
    }
    if (!report.refusals().isEmpty()) {
      refused.addAll(report.refusals());
    }
    if (phase == Round.Phase.ARRIVE) {
      arrived += report.landed();
    } else {
      returned += report.landed();
    }
  }

  @Override
  public @Nullable Round next(Directory directory) {
    if (phase == Round.Phase.TICK && !departures.isEmpty()) {
      phase = Round.Phase.ARRIVE;
      Round arrivals = arrivals(directory);
      if (arrivals.size() > 0) {
        return arrivals;
      }
    }
    if (phase == Round.Phase.ARRIVE && !refused.isEmpty()) {
      phase = Round.Phase.RETURN;
      return returnOf(tick, refused);
    }
    return null;
  }

  /** Why the first tree that came back did, if any did. */
  public Optional<Refusal> firstRefusal() {
    return refused.stream().findFirst().map(RefusedTree::refusal);
  }

  @Override
  public TeleportCounts traffic() {
    return new TeleportCounts(departed, arrived, returned);
  }

  @Override
  public void tell(Probe probe) {
    Map<TeleportBatch, Integer> turnedBack = new HashMap<>();
    for (RefusedTree back : refused) {
      TeleportBatch batch = back.batch();
      int entities = batch.travellers.tree(batch.root(back.tree())).size();
      turnedBack.merge(batch, entities, Integer::sum);
      probe.travelled(batch.source, batch.destination, back.refusal().cause(), entities);
    }
    for (TeleportBatch batch : departures) {
      int entities = batch.entityCount() - turnedBack.getOrDefault(batch, 0);
      if (entities > 0) {
        probe.travelled(batch.source, batch.destination, null, entities);
      }
    }
  }

  @Override
  public void forEachEvent(Consumer<Record> action) {
    Map<TeleportBatch, Map<Integer, Refusal>> refusals = new HashMap<>();
    for (RefusedTree back : refused) {
      refusals
          .computeIfAbsent(back.batch(), unused -> new HashMap<>())
          .put(back.tree(), back.refusal());
    }
    for (TeleportBatch batch : departures) {
      for (int tree = 0; tree < batch.treeCount(); tree++) {
        Refusal refusal = refusals.getOrDefault(batch, Map.of()).get(tree);
        LongList members = batch.travellers.tree(batch.root(tree));
        for (int i = 0; i < members.size(); i++) {
          EntityId id = new EntityId(batch.travellers.idAt(members.get(i)));
          action.accept(
              refusal == null
                  ? new Event.Teleported(id, batch.source, batch.destination)
                  : new Event.Returned(id, batch.source, refusal));
        }
      }
    }
  }

  private Round arrivals(Directory directory) {
    SortedMap<Integer, List<TeleportBatch>> byDestination = new TreeMap<>();
    for (TeleportBatch batch : departures) {
      departed += batch.entityCount();
      Directory.Listing destination = directory.find(batch.destination);
      if (destination != null) {
        byDestination.computeIfAbsent(destination.ordinal(), key -> new ArrayList<>()).add(batch);
      } else {
        refused.addAll(RefusedTree.forLackOfDestination(batch));
      }
    }
    return arrivalOf(tick, byDestination);
  }

  /**
   * The round for batches by their destinations' ordinals, each list in the order of its sources.
   */
  public static Round arrivalOf(long tick, SortedMap<Integer, List<TeleportBatch>> byDestination) {
    Round round = new Round(Round.Phase.ARRIVE, byDestination.size());
    byDestination.forEach((ordinal, batches) -> round.add(ordinal, new Task.Arrive(tick, batches)));
    return round;
  }

  /** The round that takes trees back. It sorts the list. */
  public static Round returnOf(long tick, List<RefusedTree> refused) {
    refused.sort(RefusedTree.DEPARTURE_ORDER);
    Map<Integer, List<RefusedTree>> bySource =
        refused.stream()
            .collect(
                Collectors.groupingBy(
                    tree -> tree.batch().sourceOrdinal, TreeMap::new, Collectors.toList()));
    Round round = new Round(Round.Phase.RETURN, bySource.size());
    bySource.forEach((ordinal, trees) -> round.add(ordinal, new Task.Return(tick, trees)));
    return round;
  }
}
