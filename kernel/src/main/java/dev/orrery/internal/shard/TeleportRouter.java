package dev.orrery.internal.shard;

import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * Turns the travellers in dimensions' reports into the tasks that land them. None leaves while it
 * arrives, and none is refused on its way back, so arrivals and then returns settle them all.
 */
public final class TeleportRouter {
  final List<TeleportBatch> arriving = new ArrayList<>(0);

  /** The trees that have yet to go back. */
  public final List<RefusedTree> returning = new ArrayList<>(0);

  private final Directory directory;
  private final List<Teleports.Departure> departures = new ArrayList<>(0);
  private final List<Teleports.Rejection> rejections = new ArrayList<>(0);
  private long departed;
  private long arrived;
  private long returned;

  public TeleportRouter(Directory directory) {
    this.directory = directory;
  }

  /** Takes the travellers of a task that is done. A phase's tasks must come by ordinal. */
  public void add(Task task, Task.Report report) {
    for (int i = 0; i < report.departures().size(); i++) {
      depart(report.departures().get(i));
    }
    for (int i = 0; i < report.refusals().size(); i++) {
      refuse(report.refusals().get(i));
    }
    if (task instanceof Task.Arrive) {
      arrived += report.landed();
    } else {
      returned += report.landed();
    }
  }

  /** What has been added since this was last asked. */
  public Teleports takeSummary() {
    if (departed + arrived + returned == 0 && rejections.isEmpty()) {
      return Teleports.NONE;
    }
    Teleports summary =
        new Teleports(
            new Teleports.Counts(departed, arrived, returned),
            rejections.size(),
            List.copyOf(departures),
            List.copyOf(rejections));
    departures.clear();
    rejections.clear();
    departed = 0;
    arrived = 0;
    returned = 0;
    return summary;
  }

  /** A task for each destination, by ordinal, with its batches in the order of their sources. */
  public List<ShardTask.Assignment> takeArrivals(long tick) {
    arriving.sort(Comparator.comparingInt(batch -> batch.sourceOrdinal));
    return take(
        arriving,
        batch -> directory.get(batch.destination).ordinal(),
        batches -> new Task.Arrive(tick, batches));
  }

  /** A task for each source, by ordinal, with its trees in the order in which they left. */
  public List<ShardTask.Assignment> takeReturns(long tick) {
    returning.sort(RefusedTree.DEPARTURE_ORDER);
    return take(
        returning, tree -> tree.batch().sourceOrdinal, trees -> new Task.Return(tick, trees));
  }

  private void depart(TeleportBatch batch) {
    int entities = batch.entityCount();
    departed += entities;
    departures.add(
        new Teleports.Departure(
            batch.sourceOrdinal,
            batch.source,
            batch.destination,
            entities,
            batch.treeCount(),
            tree -> idsOf(batch, tree)));
    if (directory.find(batch.destination) == null) {
      RefusedTree.forLackOfDestination(batch).forEach(this::refuse);
    } else {
      arriving.add(batch);
    }
  }

  private void refuse(RefusedTree tree) {
    returning.add(tree);
    rejections.add(Teleports.Rejection.of(tree));
  }

  private static long[] idsOf(TeleportBatch batch, int tree) {
    long[] members = batch.travellers.tree(batch.root(tree)).toArray();
    Arrays.setAll(members, i -> batch.travellers.idAt(members[i]));
    return members;
  }

  private static <T> List<ShardTask.Assignment> take(
      List<T> waiting, ToIntFunction<T> ordinalOf, Function<List<T>, Task> taskOf) {
    if (waiting.isEmpty()) {
      return List.of();
    }
    Map<Integer, List<T>> byOrdinal = new TreeMap<>();
    for (T next : waiting) {
      byOrdinal.computeIfAbsent(ordinalOf.applyAsInt(next), unused -> new ArrayList<>()).add(next);
    }
    waiting.clear();
    List<ShardTask.Assignment> tasks = new ArrayList<>(byOrdinal.size());
    byOrdinal.forEach(
        (ordinal, own) -> tasks.add(new ShardTask.Assignment(ordinal, taskOf.apply(own))));
    return tasks;
  }
}
