package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeReport;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.Shard.Round;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.runtime.internal.clock.DimensionActors;
import dev.orrery.runtime.internal.clock.ShardExecutor;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Owns one node's shard, and does what the leader asks of it, in the order of sending. It is idle,
 * or performing a phase, or running the last stop hooks. It waits only for the cells of a dimension
 * that spans other nodes.
 */
final class ShardActor {
  sealed interface Command extends NoSerializationVerificationNeeded {}

  /** A message from another node, or from this one. */
  record Receive(Delivery delivery, ShardAssignment assignment) implements Command {}

  /** Work that must come after all that was sent before it. */
  record InTurn(Consumer<Replica> work) implements Command {}

  /** The jobs that were awaited are done. */
  record JobsReady() implements Command {}

  /** Run the stop hooks that are owed, and end. */
  record Stop() implements Command {}

  private record FromDimension(ShardExecutor.Reply reply) implements Command {}

  private final NodeShard owner;
  private final ShardServer server;
  private final Shard shard;
  private final DimensionActors dimensions;
  private final TeleportExchange teleports;

  /** What has come during a phase. The leader waits for that phase, so it is little. */
  private final Queue<Command> stash = new ArrayDeque<>();

  /** A phase that waits for travellers, or for jobs. */
  private @Nullable Receive waiting;

  /** The leader's question whether the jobs of a tick are done. */
  private @Nullable Delivery awaitingJobs;

  private final Behavior<Command> idle = guarded(this::whenIdle);

  private ShardActor(ActorContext<Command> context, NodeShard owner, ShardServer server) {
    this.owner = owner;
    this.server = server;
    shard = server.shard;
    ActorRef<Command> self = context.getSelf();
    // With a thread for each task no order is better than another, and one need not be woken.
    dimensions =
        new DimensionActors(
            context,
            reply -> self.tell(new FromDimension(reply)),
            shard,
            server.backend.metrics(),
            shard.world.threads());
    teleports = new TeleportExchange(shard, server.replica);
  }

  static Behavior<Command> create(NodeShard owner, ShardServer server) {
    return Behaviors.setup(context -> new ShardActor(context, owner, server).idle);
  }

  private Behavior<Command> whenIdle(Command command) {
    if (command instanceof Stop) {
      return perform(
          server.giveUp(),
          report -> {
            owner.stopped();
            return Behaviors.stopped();
          });
    }
    if (owner.isDismissed()) {
      return idle;
    }
    if (command instanceof Receive receive) {
      take(receive);
    } else if (command instanceof InTurn turn) {
      turn.work.accept(server.replica);
    }
    return beginIfReady();
  }

  private void take(Receive receive) {
    Message<?> message = receive.delivery.message();
    if (message instanceof ToShard.Travellers travellers) {
      teleports.take(travellers);
    } else if (message instanceof ToShard.Rejections rejections) {
      teleports.take(rejections);
    } else if (message instanceof ToShard.AwaitJobs) {
      stopAwaitingJobs();
      awaitingJobs = receive.delivery;
    } else if (message instanceof ToShard.Perform order) {
      stopAwaitingJobs();
      if (order.task().phase() == ShardTask.Phase.TICK) {
        owner.peers.beginTick(order.task().tick());
      }
      waiting = receive;
    } else {
      server.serve(receive.delivery, receive.assignment);
    }
  }

  private Behavior<Command> beginIfReady() {
    if (awaitingJobs != null
        && areJobsReadyFor(((ToShard.AwaitJobs) awaitingJobs.message()).tick())) {
      stopAwaitingJobs();
    }
    Receive asked = waiting;
    if (asked == null
        || !(asked.delivery.message() instanceof ToShard.Perform order)
        || !teleports.hasAllFor(order)
        || (order.task().phase() == ShardTask.Phase.TICK
            && !areJobsReadyFor(order.task().tick()))) {
      return idle;
    }
    waiting = null;
    long startNanos = System.nanoTime();
    teleports.prepare(order.task().phase());
    return perform(
        order.task(),
        report -> {
          // The end of a term fails the dimensions that wait for other nodes, which is no news.
          if (!asked.assignment.channel().isClosed()) {
            asked.delivery.replyWith(() -> reportOf(order, report, asked.assignment, startNanos));
          }
          return unstash();
        });
  }

  private Behavior<Command> perform(ShardTask task, Function<ShardReport, Behavior<Command>> next) {
    server.status.setBusy(System.nanoTime());
    dimensions.start(task);
    Round round = dimensions.round();
    return guarded(
        command -> {
          if (!(command instanceof FromDimension ack)) {
            stash.add(command);
            return Behaviors.same();
          }
          ShardReport report = dimensions.take(ack.reply);
          if (report == null) {
            return Behaviors.same();
          }
          server.status.setIdle();
          for (int position = 0; position < round.size(); position++) {
            server.noteDone(round.ordinal(position), round.task(position), round.report(position));
          }
          return next.apply(report);
        });
  }

  private Behavior<Command> unstash() {
    Behavior<Command> next = idle;
    while (next == idle && !stash.isEmpty()) {
      next = attempt(this::whenIdle, stash.remove(), idle);
    }
    return next;
  }

  private NodeReport reportOf(
      ToShard.Perform order, ShardReport report, ShardAssignment assignment, long startNanos) {
    long nanos = System.nanoTime() - startNanos;
    boolean inTotals = order.detail() == ToShard.Detail.TOTALS;
    Teleports all = report.teleports();
    return new NodeReport(
        new ShardReport(
            report.phase(),
            report.tasks(),
            report.results(),
            new Teleports(
                all.counts(), all.refused(), List.of(), inTotals ? List.of() : all.rejections()),
            owner.node.settings().isJournaled()
                ? report.jobs().stream().map(JobResult::forTheJournal).toList()
                : List.of()),
        inTotals
            ? List.of()
            : all.departures().stream()
                .map(batch -> NodeReport.Batch.of(batch, order.detail() == ToShard.Detail.ENTITIES))
                .toList(),
        teleports.sendTravellers(assignment),
        teleports.sendRejections(report.phase(), assignment),
        shard.areJobsSettledFor(order.task().tick() + 1),
        owner.peers.isInAny(),
        nanos,
        report.phase().isInTick() && server.backend.metrics().isOn() ? dimensions.trace() : null,
        server.takeNotes());
  }

  private boolean areJobsReadyFor(long tick) {
    boolean ready = shard.areJobsReadyFor(tick);
    server.status.publishStart(tick - 1);
    server.status.setAwaitingJobs(!ready, System.nanoTime());
    return ready;
  }

  private void stopAwaitingJobs() {
    if (awaitingJobs != null) {
      server.status.setAwaitingJobs(false, 0);
      awaitingJobs.reply(true);
      awaitingJobs = null;
    }
  }

  private Behavior<Command> guarded(Function<Command, Behavior<Command>> state) {
    return Behaviors.receiveMessage(command -> attempt(state, command, Behaviors.same()));
  }

  /** An Error that reached Pekko would end the actor system, so the leader is told instead. */
  private Behavior<Command> attempt(
      Function<Command, Behavior<Command>> state, Command command, Behavior<Command> afterCrash) {
    try {
      return state.apply(command);
    } catch (Throwable thrown) {
      owner.crash(thrown);
      return afterCrash;
    } finally {
      // Pekko fails an actor that leaves its thread interrupted.
      Thread.interrupted();
    }
  }
}
