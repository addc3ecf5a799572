package dev.orrery.internal.shard;

import dev.orrery.EntityId;
import dev.orrery.Event;
import dev.orrery.Refusal;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has become of the travellers of one phase, one tick or one part of a command.
 *
 * @param refused how many trees have been turned back
 * @param departures by the ordinal of their source
 */
public record Teleports(
    Counts counts, int refused, List<Departure> departures, List<Rejection> rejections) {
  public static final Teleports NONE = new Teleports(Counts.NONE, 0, List.of(), List.of());

  /**
   * One batch that has left.
   *
   * @param ids gives the ids in each of its trees, which are read only for a listener
   */
  public record Departure(
      int sourceOrdinal,
      String source,
      String destination,
      int entities,
      int trees,
      IntFunction<long[]> ids) {}

  /** One tree of a batch that has been turned back. The refusal names the batch's destination. */
  public record Rejection(int sourceOrdinal, int tree, int entities, Refusal refusal) {
    /** Describes a tree without holding on to it. */
    public static Rejection of(RefusedTree refused) {
      TeleportBatch batch = refused.batch();
      return new Rejection(
          batch.sourceOrdinal,
          refused.tree(),
          batch.travellers.tree(batch.root(refused.tree())).size(),
          refused.refusal());
    }

    /** The route of the batch that the tree is in. */
    public Route route() {
      return new Route(sourceOrdinal, refusal.destination());
    }
  }

  /** Identifies a batch, since a source has one for each destination at a time. */
  public record Route(int sourceOrdinal, String destination) {}

  /** These teleports together with those of a later phase, or of another shard. */
  public Teleports plus(Teleports more) {
    if (isEmpty() || more.isEmpty()) {
      return isEmpty() ? more : this;
    }
    return new Teleports(
        counts.plus(more.counts),
        refused + more.refused,
        more.departures.isEmpty()
            ? departures
            : Stream.concat(departures.stream(), more.departures.stream())
                .sorted(Comparator.comparingInt(Departure::sourceOrdinal))
                .toList(),
        more.rejections.isEmpty()
            ? rejections
            : Stream.concat(rejections.stream(), more.rejections.stream()).toList());
  }

  /** Tells a probe what became of each batch. */
  public void reportTo(Probe probe) {
    forEachBatch(
        (batch, turnedBack) -> {
          int arrived = batch.entities;
          for (Rejection tree : turnedBack) {
            arrived -= tree.entities;
            probe.travelled(batch.source, batch.destination, tree.refusal.cause(), tree.entities);
          }
          if (arrived > 0) {
            probe.travelled(batch.source, batch.destination, null, arrived);
          }
        });
  }

  /** Gives one event for each entity that left: by source, then by batch, then in its order. */
  public void forEachEvent(Consumer<Record> action) {
    forEachBatch(
        (batch, turnedBack) -> {
          Map<Integer, Refusal> refusals =
              turnedBack.stream().collect(Collectors.toMap(Rejection::tree, Rejection::refusal));
          for (int tree = 0; tree < batch.trees; tree++) {
            Refusal refusal = refusals.get(tree);
            for (long id : batch.ids.apply(tree)) {
              action.accept(
                  refusal == null
                      ? new Event.Teleported(new EntityId(id), batch.source, batch.destination)
                      : new Event.Returned(new EntityId(id), batch.source, refusal));
            }
          }
        });
  }

  private boolean isEmpty() {
    return refused == 0 && counts.departed() + counts.arrived() + counts.returned() == 0;
  }

  private void forEachBatch(BiConsumer<Departure, List<Rejection>> action) {
    Map<Route, List<Rejection>> byRoute =
        rejections.stream().collect(Collectors.groupingBy(Rejection::route));
    for (Departure batch : departures) {
      action.accept(
          batch,
          byRoute.getOrDefault(new Route(batch.sourceOrdinal, batch.destination), List.of()));
    }
  }

  /** How many entities have left, arrived and come back. */
  public record Counts(long departed, long arrived, long returned) {
    public static final Counts NONE = new Counts(0, 0, 0);

    public Counts plus(Counts more) {
      return new Counts(departed + more.departed, arrived + more.arrived, returned + more.returned);
    }
  }
}
