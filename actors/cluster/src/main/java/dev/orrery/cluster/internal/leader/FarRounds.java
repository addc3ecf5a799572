package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.internal.base.Ids;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.Travel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Has the nodes perform rounds: one order to each, and one ack from each. */
final class FarRounds {
  private final Nodes nodes;
  private final FarJobs jobs;
  private final ClusterMonitor monitor;
  private final WorldEnvironment world;
  private FarTravel travel = new FarTravel(0);
  private ToShard.Detail detail = ToShard.Detail.TOTALS;
  private List<JobResult> delivered = List.of();

  FarRounds(Nodes nodes, FarJobs jobs, ClusterMonitor monitor, WorldEnvironment world) {
    this.nodes = nodes;
    this.jobs = jobs;
    this.monitor = monitor;
    this.world = world;
  }

  Travel travelOf(long tick) {
    travel = new FarTravel(tick);
    return travel;
  }

  List<JobResult> deliveredJobs() {
    return delivered;
  }

  Round perform(Round round) {
    Round.Phase phase = round.phase();
    Map<Integer, List<ToShard.Assignment>> tasks = new TreeMap<>();
    for (int position = 0; position < round.size(); position++) {
      tasks
          .computeIfAbsent(
              nodes.placement.nodeOf(round.ordinal(position)), unused -> new ArrayList<>())
          .add(new ToShard.Assignment(round.ordinal(position), round.task(position)));
    }
    if (phase == Round.Phase.TICK) {
      detail = detailWanted();
    }
    Map<Integer, Integer> due =
        round.isInTick() && phase != Round.Phase.TICK ? travel.parcelsDue() : Map.of();
    List<Integer> asked =
        switch (phase) {
          case TICK -> nodes.present();
          case ARRIVE, RETURN -> List.copyOf(due.keySet());
          case START, STOP -> List.copyOf(tasks.keySet());
        };
    long tick = round.isInTick() ? travel.tick : travel.tick - 1;
    long startNanos = System.nanoTime();
    List<Reply.Performed> acks =
        nodes
            .askEach(
                asked,
                node ->
                    new ToShard.Perform(
                        phase,
                        tick,
                        tasks.getOrDefault(node, List.of()),
                        due.getOrDefault(node, 0),
                        detail))
            .stream()
            .map(Reply.Performed.class::cast)
            .toList();
    if (round.isInTick()) {
      monitor.notePhase(asked, acks, System.nanoTime() - startNanos);
    }
    return gather(round, asked, acks);
  }

  /** Passes on what a node's hooks have left. */
  void take(Reply.Notes notes) {
    notes
        .cutShort()
        .forEach(
            trip ->
                world
                    .jobs()
                    .limiter
                    .tripped(trip.ordinal(), trip.call(), trip.step(), trip.reason()));
    Probe probe = world.probes().probe;
    if (probe != null) {
      notes.jobs().forEach(job -> probe.jobEnded(job.lane(), job.status(), job.latencyNanos()));
    }
  }

  private Round gather(Round round, List<Integer> asked, List<Reply.Performed> acks) {
    List<Reply.Said> reports = new ArrayList<>(0);
    List<JobResult> ended = new ArrayList<>(0);
    for (int i = 0; i < acks.size(); i++) {
      Reply.Performed ack = acks.get(i);
      reports.addAll(ack.reports());
      ended.addAll(ack.jobs());
      travel.take(ack.trips());
      jobs.note(asked.get(i), ack.jobsReady());
      take(ack.notes());
    }
    if (round.phase() == Round.Phase.TICK) {
      ended.sort(Comparator.comparingInt(job -> Ids.ordinalOf(job.id())));
      delivered = ended;
    }
    reports.sort(Comparator.comparingInt(Reply.Said::ordinal));
    return Round.complete(
        round.phase(),
        reports.stream().mapToInt(Reply.Said::ordinal).toArray(),
        reports.stream().map(Reply.Said::report).toList());
  }

  /** A replay's events are kept for listeners that have yet to come. */
  private ToShard.Detail detailWanted() {
    if (monitor.hasListenerForTrips() || world.jobs().limiter.isReplaying()) {
      return ToShard.Detail.ENTITIES;
    }
    return world.probes().probe == null ? ToShard.Detail.TOTALS : ToShard.Detail.BATCHES;
  }
}
