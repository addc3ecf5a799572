package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.Round;
import dev.orrery.runtime.internal.metrics.TickTrace;
import dev.orrery.runtime.internal.metrics.TickTracer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has a node's dimensions perform each phase, and acks it for them all. */
final class Phases {
  private final Ground ground;
  private final Crossings crossings;
  private final TickTracer tracer;

  /** An order that waits for travellers, or for jobs. */
  private @Nullable Delivery waiting;

  /** The clock's question whether the jobs of a tick are done. */
  private @Nullable Delivery awaitingJobs;

  Phases(Ground ground) {
    this.ground = ground;
    crossings = new Crossings(ground);
    tracer = new TickTracer(ground.foreman.watch);
  }

  void take(Delivery call) {
    Message message = call.message();
    if (message instanceof ToShard.Travellers travellers) {
      crossings.take(travellers);
    } else if (message instanceof ToShard.Denials denials) {
      crossings.take(denials);
    } else if (message instanceof ToShard.AwaitJobs) {
      stopAwaitingJobs();
      awaitingJobs = call;
    } else {
      stopAwaitingJobs();
      waiting = call;
    }
    goOn();
  }

  /** Does what was waiting, if it can now. */
  void goOn() {
    if (awaitingJobs != null
        && areJobsReadyFor(((ToShard.AwaitJobs) awaitingJobs.message()).tick())) {
      stopAwaitingJobs();
    }
    Delivery call = waiting;
    if (call != null
        && call.message() instanceof ToShard.Perform order
        && crossings.hasAllFor(order)
        && (order.phase() != Round.Phase.TICK || areJobsReadyFor(order.tick()))) {
      waiting = null;
      begin(call, order);
    }
  }

  private boolean areJobsReadyFor(long tick) {
    boolean ready = ground.workers.areJobsReadyFor(tick);
    ground.foreman.awaitsJobs(!ready, tick);
    return ready;
  }

  private void stopAwaitingJobs() {
    if (awaitingJobs != null) {
      ground.foreman.awaitsJobs(false, ((ToShard.AwaitJobs) awaitingJobs.message()).tick());
      awaitingJobs.reply(Reply.DONE);
      awaitingJobs = null;
    }
  }

  private void begin(Delivery call, ToShard.Perform order) {
    long startNanos = System.nanoTime();
    Map<Integer, List<JobResult>> jobs =
        order.phase() == Round.Phase.TICK ? ground.workers.collectJobs(order.tick()) : Map.of();
    Round round =
        switch (order.phase()) {
          case TICK -> tick(order, jobs);
          case ARRIVE -> crossings.arrivals(order.tick());
          case RETURN -> crossings.returns(order.tick());
          case START, STOP -> asGiven(order);
        };
    List<JobResult> delivered =
        ground.isJournaled
            ? jobs.values().stream().flatMap(List::stream).map(JobResult::forTheJournal).toList()
            : List.of();
    ground.foreman.perform(
        round, () -> call.replyWith(() -> ack(order, round, delivered, startNanos)));
  }

  private static Round asGiven(ToShard.Perform order) {
    Round round = new Round(order.phase(), order.tasks().size());
    order.tasks().forEach(given -> round.add(given.ordinal(), given.task()));
    return round;
  }

  private Round tick(ToShard.Perform order, Map<Integer, List<JobResult>> jobs) {
    crossings.forgetDeparted();
    Task.Tick quiet = new Task.Tick(order.tick(), List.of(), List.of(), List.of());
    Map<Integer, Task.Tick> tasks = new HashMap<>();
    order.tasks().forEach(given -> tasks.put(given.ordinal(), (Task.Tick) given.task()));
    jobs.forEach(
        (ordinal, ended) -> {
          Task.Tick given = tasks.getOrDefault(ordinal, quiet);
          tasks.put(ordinal, new Task.Tick(given.tick(), given.messages(), given.mail(), ended));
        });
    tasks.keySet().forEach(ground.registry::rouse);
    List<DimensionEntry> due = ground.registry.dueIn(order.tick());
    Round round = new Round(Round.Phase.TICK, due.size());
    for (DimensionEntry entry : due) {
      if (ground.workers.ticks(entry.ordinal)) {
        round.add(entry.ordinal, tasks.getOrDefault(entry.ordinal, quiet));
      }
    }
    return round;
  }

  private Reply ack(
      ToShard.Perform order, Round round, List<JobResult> delivered, long startNanos) {
    long nanos = System.nanoTime() - startNanos;
    List<TickTrace.Work> longest =
        ground.foreman.watch.isOn() && round.isInTick()
            ? tracer.roundEndedOnNode(order.tick(), startNanos, ground.foreman.inRound())
            : List.of();
    ground.registry.heed(round, order.tick());
    List<Reply.Said> reports = new ArrayList<>(0);
    for (int position = 0; position < round.size(); position++) {
      Report report = round.report(position);
      ground.noteDone(round.ordinal(position), round.task(position), report);
      if (!report.isQuiet()) {
        reports.add(
            new Reply.Said(
                round.ordinal(position),
                new Report(
                    List.of(),
                    List.of(),
                    0,
                    report.posts(),
                    report.writes(),
                    report.failure(),
                    0,
                    null)));
      }
    }
    return new Reply.Performed(
        reports,
        crossings.dispatch(round, order.detail()),
        delivered,
        ground.scheduler.board.isSettledFor(order.tick() + 1, ground.workers::ticks),
        nanos,
        ground.takeNotes(longest));
  }
}
