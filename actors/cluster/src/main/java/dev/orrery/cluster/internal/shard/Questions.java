package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.runtime.internal.metrics.ShardMonitor;
import dev.orrery.runtime.internal.metrics.SimulationMetrics;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Answers what is asked of a node's dimensions at a boundary. */
record Questions(Ground ground) {
  Reply answer(ToShard.Question question) {
    LocalDimensions workers = ground.workers;
    if (question instanceof ToShard.Gauge gauge) {
      int[] ordinals = gauge.ordinal() >= 0 ? new int[] {gauge.ordinal()} : ordinals();
      return new Reply.Gauged(
          ordinals,
          Arrays.stream(ordinals)
              .mapToLong(ordinal -> workers.of(ordinal, gauge.measure()))
              .toArray());
    } else if (question instanceof ToShard.Total total) {
      return new Reply.Sums(total.measures().stream().mapToLong(workers::total).toArray());
    } else if (question instanceof ToShard.Borrow borrow) {
      return new Reply.Images(List.of(workers.image(borrow.ordinal())));
    } else if (question instanceof ToShard.Copy copy) {
      return new Reply.Images(
          Arrays.stream(ordinals()).mapToObj(workers.freeze(copy.scope())).toList());
    } else if (question instanceof ToShard.Locate locate) {
      return new Reply.Located(
          locate.addressable()
              ? workers.holdersOfAddressable(locate.ids())
              : Arrays.stream(locate.ids()).mapToInt(workers::holderOf).toArray());
    } else if (question instanceof ToShard.LaunchJobs launch) {
      workers.launchJobs(launch.tick());
      return Reply.DONE;
    } else if (question instanceof ToShard.WriteOffJobs) {
      return new Reply.Count(workers.writeOffLostJobs());
    }
    return question instanceof ToShard.Census ? census() : cancelJobs();
  }

  /** Any thread may ask. */
  int[] ordinals() {
    return ground.workers.all().stream()
        .mapToInt(worker -> worker.image().contents().ordinal)
        .sorted()
        .toArray();
  }

  private Reply census() {
    SimulationMetrics watch = ground.foreman.watch;
    watch.takeCensus(ground.workers);
    return new Reply.Counted(
        watch.dimensions().stream()
            .map(
                tally ->
                    new ShardMonitor.Figures(
                        tally.ordinal, tally.name(), tally.read(), tally.size()))
            .toList());
  }

  private Reply cancelJobs() {
    Map<Integer, List<Output.Emitted>> events = ground.workers.cancelAnonymousJobs();
    return new Reply.JobEvents(
        events.entrySet().stream()
            .flatMapToInt(own -> own.getValue().stream().mapToInt(event -> own.getKey()))
            .toArray(),
        events.values().stream().flatMap(List::stream).toList());
  }
}
