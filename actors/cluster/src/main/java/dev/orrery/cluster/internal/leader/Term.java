package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard.Update;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.world.WorldReplica;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.clock.TickClock;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.save.OpenedWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One leader's time in charge: from gathering its nodes until one is lost, the run is handed over,
 * or the run ends. Any thread may {@linkplain #cutShort end} it.
 *
 * <p>When it ends, the hosts and the journal are cut off first, and only then do the calls to the
 * nodes fail. So nothing that such a failure makes a command do is ever acknowledged or kept. The
 * lock makes that one step, since it cannot wait for an actor's turn.
 */
@SuppressWarnings("NullAway.Init") // Beginning it fills in the rest.
final class Term {
  private static final Logger LOG = LoggerFactory.getLogger(Term.class);

  /** The most that the setting takes. */
  private static final int NO_LIMIT = 100_000_000;

  /** How often a host that gets no responses hears of a change in the status. */
  private static final long STATUS_MILLIS = 50;

  final NodeContext context;
  final Nodes nodes;

  /** For what is not the boundary's: responses to the hosts, and saves. */
  final TermChannel channel;

  final CompletableFuture<Boolean> over = new CompletableFuture<>();
  RunHistory history;
  Simulation clock;

  private final ActorRef<Leader.Command> leader;

  /** The clock has a thread to itself, since its boundary waits for the nodes. */
  private final ActorRuntime runtime;

  private volatile @Nullable SimulationHandle handle;
  private volatile @Nullable Gateway gateway;
  private volatile @Nullable Throwable failure;

  Term(
      NodeContext context,
      long number,
      List<Update.Member> members,
      ActorRef<Leader.Command> leader) {
    this.context = context;
    this.leader = leader;
    channel = new TermChannel(context.transport(), number);
    nodes =
        new Nodes(
            members,
            context.settings().placement,
            new TermChannel(context.transport(), number),
            this::fail);
    runtime =
        ActorRuntime.join(
            context.system(),
            context.settings().all.toBuilder().threads(1).build(),
            context.threads());
  }

  /** What has ended the run, if anything has. */
  @Nullable Throwable failure() {
    return failure;
  }

  Optional<SimulationHandle> findHandle() {
    return over.isDone() ? Optional.empty() : Optional.ofNullable(handle);
  }

  SimulationHandle handle() {
    return Objects.requireNonNull(handle);
  }

  Gateway gateway() {
    return Objects.requireNonNull(gateway);
  }

  /** A node that has handed over its dimensions may still have a part in a save. */
  boolean needs(NodeId node) {
    return nodes.numberOf(node).isPresent()
        || (context.settings().folder.isPresent() && gateway != null && gateway().serves(node));
  }

  void checkOutside(String method) {
    runtime.checkOutside(method);
  }

  /** Starts the world, or goes on with it, and returns once the hosts are served. */
  @SuppressWarnings("FutureReturnValueIgnored") // The status goes out until the runtime is closed.
  void begin() {
    RecoveredRun past =
        new RecoveredRun(nodes.all(), nodes.callAll(node -> new ToNode.StartTerm()));
    requireWayOn(past);
    history = new RunHistory(channel.term, past);
    // Each host has a limit of its own, and a checksum costs a round trip however small the world.
    Settings settings =
        context.settings().all.toBuilder()
            .hostQueueLimit(NO_LIMIT)
            .set("orrery.save.journal-check-limit", "1")
            .build();
    OpenedWorld opened = new ClusterWorldFactory(this, past).open(settings);
    List<Gateway.Asked> unanswered = new ArrayList<>();
    // The start may make a save, and by then the hosts must have had what the journal holds for
    // them.
    clock =
        runtime.start(
            opened,
            settings,
            (shards, jobs, metrics) ->
                new RemoteBackend((RemoteShards) shards, context, metrics, history.recoveries()),
            own -> {
              open(own, past);
              unanswered.addAll(serveHosts(past, true));
            });
    long restoredTick = clock.tick();
    unanswered.addAll(serveHosts(past, false));
    if (past.wasClosed()) {
      return;
    }
    runtime
        .timer()
        .scheduleWithFixedDelay(
            () -> leader.tell(new Leader.SendStatus()),
            STATUS_MILLIS,
            STATUS_MILLIS,
            TimeUnit.MILLISECONDS);
    new CatchUp(handle(), gateway(), past, history, over).run(unanswered);
    if (past.metadata != null && past.handover == null && !over.isDone()) {
      LOG.warn(
          "{} lost; the other nodes went back to tick {}, and go on from tick {}",
          namesOf(past.lost),
          restoredTick,
          Math.max(restoredTick, past.status == null ? 0 : past.status.tick()));
    }
  }

  /** Has a node's host send its requests here, and gives those that it has already. */
  List<Gateway.Asked> serve(NodeId host, long sender, RunStatus status) {
    gateway().admit(host, sender);
    return TermChannel.await(
            history.sendMetadata(
                handle(), metadata -> channel.ask(host, new ToHost.Serve(status, metadata))))
        .stream()
        .map(request -> new Gateway.Asked(host, request))
        .toList();
  }

  /** Takes what a node has sent. It does not wait. A host's requests go by way of the leader. */
  void take(Delivery delivery) {
    Message<?> message = delivery.message();
    if (message instanceof ToClock.Crash crash) {
      fail(crash.cause());
    } else if (message instanceof ToClock.Heartbeat heartbeat) {
      findHandle()
          .ifPresent(own -> ((RemoteBackend) own.shards()).take(delivery.from(), heartbeat));
    } else if (message instanceof ToClock.HashOf question) {
      delivery.replyAfter(
          CompletableFuture.supplyAsync(
              () -> gateway().hashOf(question.dimension()), context.blocking()));
    } else {
      leader.tell(new Leader.FromHost(delivery));
    }
  }

  /** Does some work for the hosts, if they are served by now. What it throws ends the run. */
  void withGateway(Consumer<Gateway> work) {
    try {
      if (gateway != null && !over.isDone()) {
        work.accept(gateway());
      }
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  /** Ends the term and, unless that is for the loss of a node, the run. */
  void fail(Throwable cause) {
    synchronized (this) {
      failure =
          failure == null && !over.isDone() && !(cause instanceof TermEndedException)
              ? cause
              : failure;
    }
    cutShort();
  }

  /** Ends the term, with no stop hook and no last save. */
  void cutShort() {
    SimulationHandle open;
    synchronized (this) {
      if (!over.complete(true)) {
        return;
      }
      open = handle;
      channel.close();
      if (open != null) {
        open.saver().abandon();
      }
    }
    if (open != null) {
      open.supersede(new TermEndedException("the leader's term is over"));
    }
    nodes.channel.close();
    leader.tell(new Leader.Wake());
  }

  /** Lets go of all that it holds, the save folder and the inspector's port included. */
  void cleanUp() {
    cutShort();
    try {
      runtime.close();
    } catch (SimulationException e) {
      LOG.debug("the clock of a term that was cut short did not close cleanly", e);
    }
  }

  Shards connect(WorldEnvironment world) {
    nodes.keep(
        new WorldReplica.Tracker(
            world, nodes.placement::nodeOf, () -> handle != null && handle().metrics.isOn()));
    return new RemoteShards(nodes, world, () -> handle().tell(new TickClock.Wake()), this::abandon);
  }

  private synchronized void open(SimulationHandle own, RecoveredRun past) {
    if (over.isDone()) {
      throw new TermEndedException("the leader's term is over");
    }
    handle = own;
    ResponseSender responses =
        new ResponseSender(
            channel, () -> history.status(own), () -> leader.tell(new Leader.Flush()));
    gateway =
        new Gateway(
            own,
            nodes,
            past,
            history,
            responses,
            asked -> leader.tell(new Leader.Farewell(channel.term, asked)));
  }

  /** Serves the hosts that were in an earlier term, or the others, and starts their listeners. */
  private List<Gateway.Asked> serveHosts(RecoveredRun past, boolean wereInATerm) {
    List<Gateway.Asked> unanswered = new ArrayList<>();
    for (int node : nodes.present()) {
      ToNode.NodeState state = past.states.get(node);
      if ((state.status() != null) == wereInATerm) {
        unanswered.addAll(
            serve(
                nodes.all().get(node).id(),
                state.sender(),
                Objects.requireNonNullElseGet(state.status(), () -> history.status(handle()))));
      }
    }
    unanswered.stream()
        .filter(asked -> asked.request().call() instanceof RemoteCall.Listen)
        .forEach(gateway()::take);
    return unanswered;
  }

  /** Closing has given up on a hook. */
  private void abandon() {
    nodes.present().forEach(node -> channel.tell(nodes.all().get(node).id(), new ToNode.Abandon()));
    nodes.channel.close();
  }

  private void requireWayOn(RecoveredRun past) {
    if (past.status != null && past.status.failure() != null) {
      throw Failures.asStop(past.status.failure());
    }
    if (past.metadata != null && past.handover == null && context.settings().folder.isEmpty()) {
      throw new SimulationException(
          "%s lost, and with no saves there is no state to go back to; set orrery.save.folder to a folder that all nodes share"
              .formatted(namesOf(past.lost)),
          null);
    }
  }

  private static String namesOf(List<String> lost) {
    return lost.size() == 1
        ? "node " + Names.quote(lost.get(0)) + " was"
        : lost.isEmpty() ? "a node was" : "nodes " + Names.list(lost) + " were";
  }
}
