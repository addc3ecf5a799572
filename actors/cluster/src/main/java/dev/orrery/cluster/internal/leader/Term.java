package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.tick.Failures;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.Settings;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.clock.ClockStatus;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.save.OpenedWorld;
import dev.orrery.runtime.internal.thread.Daemons;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One clock's time in charge: from gathering its nodes until one is lost, the clock is handed over,
 * or the run ends. The coordinator's thread leads it. Any thread may {@linkplain #cutShort end} it.
 *
 * <p>When it ends, the hosts and the journal are cut off first, and only then do the calls to the
 * nodes fail. So nothing that such a failure makes a command do is ever told or kept.
 */
@SuppressWarnings("NullAway.Init") // Beginning it fills in the rest.
final class Term {
  private static final Logger LOG = LoggerFactory.getLogger(Term.class);

  /** The most that the setting takes. */
  private static final int NO_LIMIT = 100_000_000;

  final NodeContext premises;
  final Nodes nodes;

  /** For what is not the boundary's: news for the hosts, and saves. */
  final TermChannel channel;

  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  /** The requests to leave and to close. */
  final Queue<CatchUp.Asked> farewells = new ConcurrentLinkedQueue<>();

  FarDimensions dimensions;
  RunHistory history;
  ResponseSender responses;
  Simulation clock;

  private final Runnable wakeLeader;
  private final ActorRuntime runtime;
  private final ExecutorService desk =
      Executors.newSingleThreadExecutor(Daemons.named("orrery-gateway"));
  private final ExecutorService hasher =
      Executors.newSingleThreadExecutor(Daemons.named("orrery-hash"));
  private final CompletableFuture<Boolean> serving = new CompletableFuture<>();

  private volatile @Nullable ClusterMonitor monitor;
  private volatile @Nullable SimulationHandle window;
  private volatile @Nullable Gateway gateway;
  private volatile @Nullable Throwable trouble;

  Term(NodeContext premises, long number, List<Update.Member> members, Runnable wakeLeader) {
    this.premises = premises;
    this.wakeLeader = wakeLeader;
    channel = new TermChannel(premises.exchange(), number);
    nodes =
        new Nodes(
            members,
            premises.settings().placement,
            new TermChannel(premises.exchange(), number),
            this::fail);
    runtime =
        ActorRuntime.join(
            premises.system(), premises.settings().all.toBuilder().threads(1).build());
    // Requests that come meanwhile wait their turn behind this.
    desk.execute(serving::join);
  }

  /** What has ended the run, if anything has. */
  @Nullable Throwable trouble() {
    return trouble;
  }

  Optional<SimulationHandle> findWindow() {
    return over.isDone() ? Optional.empty() : Optional.ofNullable(window);
  }

  SimulationHandle window() {
    return Objects.requireNonNull(window);
  }

  Gateway gateway() {
    return Objects.requireNonNull(gateway);
  }

  void checkOutside(String method) {
    runtime.checkOutside(method);
  }

  /** Starts the world, or goes on with it, and returns once the hosts are served. */
  void begin() {
    RecoveredRun past =
        new RecoveredRun(
            nodes.all(),
            nodes.askEach(nodes.present(), node -> new ToNode.StartTerm()).stream()
                .map(Reply.NodeState.class::cast)
                .toList());
    requireWayOn(past);
    history = new RunHistory(channel.term, past);
    ClusterMonitor sees = new ClusterMonitor(nodes, premises, history::recoveries);
    monitor = sees;
    responses = new ResponseSender(channel, () -> history.status(window()), this::fail);
    dimensions =
        new FarDimensions(
            nodes,
            sees,
            () -> window().wake(),
            () -> window != null && window.watch.isOn(),
            this::abandon);
    ClusterSaves saves =
        new ClusterSaves(
            nodes, dimensions, channel, history, this::window, () -> gateway().settle());
    // Each host has a limit of its own.
    Settings settings = premises.settings().all.toBuilder().hostQueueLimit(NO_LIMIT).build();
    OpenedWorld opening =
        new ClusterWorldFactory(nodes, dimensions, past, history, claimEpoch(past), saves::capture)
            .open(premises, settings);
    Gateway.Parts parts =
        new Gateway.Parts(
            premises.model(),
            nodes,
            dimensions,
            past,
            history,
            sees,
            responses,
            this::noteFarewell);
    List<CatchUp.Asked> unanswered = new ArrayList<>();
    // The start may make a save, and by then the hosts must have had what the journal holds for
    // them.
    clock =
        runtime.startClock(
            opening,
            settings,
            own -> {
              open(own, parts);
              unanswered.addAll(serveHosts(past, true));
            });
    long restoredTick = clock.tick();
    unanswered.addAll(serveHosts(past, false));
    if (past.wasClosed()) {
      return;
    }
    responses.start();
    new CatchUp(window(), gateway(), past, this::await).run(unanswered);
    history.caughtUp();
    serving.complete(true);
    if (past.metadata != null && past.handover == null && !over.isDone()) {
      LOG.warn(
          "{} lost; the other nodes went back to tick {}, and go on from tick {}",
          namesOf(past.lost),
          restoredTick,
          Math.max(restoredTick, past.status == null ? 0 : past.status.tick()));
    }
  }

  /** Serves the hosts that were in an earlier term, or the others, and starts their listeners. */
  private List<CatchUp.Asked> serveHosts(RecoveredRun past, boolean veterans) {
    List<CatchUp.Asked> unanswered = new ArrayList<>();
    for (int node : nodes.present()) {
      Reply.NodeState roll = past.rolls.get(node);
      if ((roll.status() != null) == veterans) {
        unanswered.addAll(
            serve(
                nodes.all().get(node).door(),
                roll.sender(),
                Objects.requireNonNullElseGet(roll.status(), () -> history.status(window()))));
      }
    }
    unanswered.stream()
        .filter(asked -> asked.request().want() instanceof Want.Listen)
        .forEach(asked -> gateway().take(asked.host(), asked.request()));
    return unanswered;
  }

  /** Has a node's host send its requests here, and gives those that it has already. */
  List<CatchUp.Asked> serve(ActorRef host, long sender, RunStatus status) {
    gateway().admit(host, sender);
    Reply reply =
        TermChannel.await(channel.ask(host, new ToHost.Serve(status, history.metadata(window()))));
    return ((Reply.Unanswered) reply)
        .requests().stream().map(request -> new CatchUp.Asked(host, request)).toList();
  }

  /** Takes what a node has sent. It does not wait. */
  void take(Delivery call) {
    Message message = call.message();
    ClusterMonitor sees = monitor;
    try {
      if (message instanceof ToClock.Crash crash) {
        fail(crash.cause());
      } else if (message instanceof ToClock.Pulse pulse) {
        Optional.ofNullable(sees).ifPresent(own -> own.take(call.from(), pulse));
      } else if (message instanceof ToClock.HashOf question) {
        call.replyAfter(
            CompletableFuture.supplyAsync(() -> gateway().hashOf(question.dimension()), hasher));
      } else {
        desk.execute(() -> serve(call));
      }
    } catch (RejectedExecutionException e) {
      // The term is over, and the next will be asked.
    }
  }

  /** Waits for the clock to do something, or for the world or the term to stop. */
  private void await(CompletableFuture<?> reply) {
    ClockStatus progress = window().progress();
    progress.track(reply);
    CompletableFuture.anyOf(reply, over).handle((done, thrown) -> true).join();
  }

  /** Ends the term and, unless that is for the loss of a node, the run. */
  void fail(Throwable cause) {
    synchronized (this) {
      trouble =
          trouble == null && !over.isDone() && !(cause instanceof TermEndedException)
              ? cause
              : trouble;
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
      open = window;
      channel.close();
      if (open != null) {
        open.saver().abandon();
      }
    }
    if (open != null) {
      open.abort(new TermEndedException("the clock's term is over"));
    }
    nodes.channel.close();
    serving.complete(false);
    wakeLeader.run();
  }

  /** Lets go of all that it holds, the save folder and the inspector's port included. */
  void cleanUp() {
    cutShort();
    desk.shutdown();
    hasher.shutdown();
    Optional.ofNullable(responses).ifPresent(ResponseSender::close);
    try {
      runtime.close();
    } catch (SimulationException e) {
      LOG.debug("the clock of a term that was cut short did not close cleanly", e);
    }
  }

  private void serve(Delivery call) {
    try {
      if (over.isDone()) {
        return;
      }
      if (call.message() instanceof ToClock.Request request) {
        gateway().take(call.from(), request);
      } else {
        gateway().withdraw(call.from(), ((ToClock.Withdraw) call.message()).request());
      }
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  private synchronized void open(SimulationHandle own, Gateway.Parts parts) {
    if (over.isDone()) {
      throw new TermEndedException("the clock's term is over");
    }
    own.watch.lookAt(parts.monitor());
    gateway = new Gateway(own, parts);
    window = own;
  }

  private void noteFarewell(ActorRef host, ToClock.Request request) {
    farewells.add(new CatchUp.Asked(host, request));
    wakeLeader.run();
  }

  /** Closing has given up on a hook. */
  private void abandon() {
    nodes
        .present()
        .forEach(node -> channel.tell(nodes.all().get(node).door(), new ToNode.Abandon()));
    nodes.channel.close();
  }

  private void requireWayOn(RecoveredRun past) {
    if (past.status != null && past.status.failure() != null) {
      throw Failures.asStop(past.status.failure());
    }
    if (past.metadata != null && past.handover == null && premises.settings().folder.isEmpty()) {
      throw new SimulationException(
          "%s lost, and with no saves there is no state to go back to; set orrery.save.folder to a folder that all nodes share"
              .formatted(namesOf(past.lost)),
          null);
    }
  }

  /** Every node has promised to heed no earlier term, so any later clock claims a later epoch. */
  private Optional<Epoch> claimEpoch(RecoveredRun past) {
    return premises
        .settings()
        .folder
        .map(
            folder -> {
              try {
                return Epoch.claim(folder, channel.term, past.metadata == null);
              } catch (IOException e) {
                throw new SaveException(
                    "the cluster cannot take over the save folder " + folder + ": " + e, e);
              }
            });
  }

  private static String namesOf(List<String> lost) {
    return lost.size() == 1
        ? "node " + Names.quote(lost.get(0)) + " was"
        : lost.isEmpty() ? "a node was" : "nodes " + Names.list(lost) + " were";
  }
}
