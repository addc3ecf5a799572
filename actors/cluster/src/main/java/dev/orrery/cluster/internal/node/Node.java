package dev.orrery.cluster.internal.node;

import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.cluster.ClusterNode;
import dev.orrery.cluster.internal.host.ClusterConnection;
import dev.orrery.cluster.internal.host.PendingRequests;
import dev.orrery.cluster.internal.leader.Leadership;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.cluster.internal.shard.NodeShard;
import dev.orrery.cluster.internal.shard.ShardAssignment;
import dev.orrery.cluster.internal.shard.ShardSaves;
import dev.orrery.cluster.internal.transport.ClusterNetwork;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.Transport;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.ExitHook;
import dev.orrery.runtime.internal.host.SimulationClient;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Threads;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One JVM's part in a cluster. It hands each message to its shard, its host or its leader, and
 * drops those of any term but the one that it is in. It runs on the thread that brings the message,
 * which saves every round trip a hand-over, so no call to it waits.
 */
public final class Node
    implements ClusterConnection.Owner, Transport.Receiver, ClusterNetwork.Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);

  public final NodeContext context;

  private final PendingRequests requests = new PendingRequests();
  private final ClusterSettings settings;
  private final Transport transport;
  private final CompletableFuture<Boolean> down = new CompletableFuture<>();
  private final AtomicBoolean ending = new AtomicBoolean();
  private volatile PendingRequests.@Nullable Route route;
  private volatile @Nullable NodeShard shard;
  private volatile @Nullable Leadership leadership;
  private volatile @Nullable RunMetadata metadata;
  private volatile ToNode.@Nullable Handover handover;
  private volatile boolean wasGreeted;

  /** The last replacing of the shard. Each waits for the one before. */
  private volatile CompletableFuture<?> replacing = CompletableFuture.completedFuture(true);

  /** A node that has yet to join. The simulator gives a network and threads of its own. */
  public Node(
      ModelDef model,
      @Nullable Snapshot snapshot,
      ClusterSettings settings,
      NodeFingerprint fingerprint,
      ActorSystem<?> system,
      ClusterNetwork network,
      Threads threads) {
    this.settings = settings;
    transport = new Transport(network, model, this);
    context =
        new NodeContext(
            settings.name.isEmpty() ? network.self().address() : settings.name,
            model,
            snapshot,
            settings,
            fingerprint,
            system,
            threads,
            ActorRuntime.join(system, settings.all, threads),
            threads.asNeeded(Threads.Use.CLUSTER, Daemons.named("orrery-cluster")),
            network,
            transport);
    context
        .runtime()
        .onCrash(cause -> Optional.ofNullable(shard).ifPresent(own -> own.crash(cause)));
  }

  /** Starts to look for the cluster. */
  @SuppressWarnings("FutureReturnValueIgnored") // It does nothing once the node has been greeted.
  public void join() {
    LOG.info("node {} looks for its cluster at {}", Names.quote(context.name()), settings.seeds);
    context.after(settings.joinTimeout, this::giveUpJoining);
    context.network().join(this);
  }

  /** Waits until the world has started here, and gives the host its simulation. */
  @SuppressWarnings("FutureReturnValueIgnored") // Taking the hook away cannot fail.
  public Simulation awaitStart() {
    ClusterConnection connection = new ClusterConnection(context, requests, this);
    try {
      connection.awaitStart();
    } catch (RuntimeException | Error e) {
      end(ToNode.End.refused(e));
      throw e;
    }
    Simulation simulation = new SimulationClient(context.model(), settings.all, connection);
    down.thenRun(ExitHook.install(settings.all.saves(), () -> leaveOrClose(simulation), down));
    return simulation;
  }

  /** The end of one JVM need not be that of the world. */
  private static void leaveOrClose(Simulation simulation) {
    try {
      ClusterNode.of(simulation).leave();
    } catch (IllegalStateException | SimulationException cannotLeave) {
      simulation.close();
    }
  }

  @Override
  public void checkOutside(String method) {
    context.runtime().checkOutside(method);
    Optional.ofNullable(leadership).ifPresent(own -> own.checkOutside(method));
  }

  @Override
  public Optional<SimulationHandle> handle() {
    return Optional.ofNullable(leadership).flatMap(Leadership::handle);
  }

  @Override
  public CompletableFuture<?> whenDown() {
    return down;
  }

  @Override
  public void receive(NodeId from, byte[] frame) {
    transport.receive(from, frame);
  }

  @Override
  public void nudge() {
    transport.nudge();
  }

  @Override
  public void membersChanged() {
    Optional.ofNullable(leadership).ifPresent(Leadership::membersChanged);
  }

  /** Under the lock, so that shutting down cannot miss a leader that is just starting. */
  @Override
  public synchronized void leads(boolean leads) {
    if (!leads) {
      Optional.ofNullable(leadership).ifPresent(Leadership::stop);
    } else if (!ending.get()) {
      leadership = new Leadership(context);
      membersChanged();
    }
  }

  @Override
  public void lost(NodeId node) {
    Optional.ofNullable(leadership).ifPresent(own -> own.lost(node));
    transport.forget(node);
  }

  @Override
  public void cutOff() {
    stopSince(
        "it is cut off from the majority of its cluster, or from one other node"
            + " (orrery.cluster.lost-after)");
  }

  @Override
  public void systemEnded() {
    stopSince("its actor system has ended");
  }

  private void stopSince(String why) {
    if (!ending.get()) {
      Optional<Leadership> own = Optional.ofNullable(leadership);
      own.ifPresent(Leadership::stop);
      // A leader loses its majority as the others obey its word to end.
      end(
          own.flatMap(Leadership::ownEnd)
              .orElseGet(() -> ToNode.End.failed(failure("has stopped, since " + why, null))));
    }
  }

  @Override
  public void fail(NodeId from, Throwable cause) {
    PendingRequests.Route current = route;
    SimulationException failure =
        failure("could not take a message from " + from.address() + ": " + cause, cause);
    if (current == null) {
      end(ToNode.End.refused(failure));
    } else {
      current.channel().tell(current.leader(), new ToClock.Crash(failure));
    }
  }

  @Override
  public void take(Delivery delivery) {
    Message<?> message = delivery.message();
    PendingRequests.Route current = route;
    if (message instanceof ToNode.Greet greet) {
      delivery.reply(answer(greet));
    } else if (message instanceof ToNode.End how) {
      delivery.reply(true);
      // A leader that was only paused fails once it finds that another has taken over.
      if (delivery.term() == 0 || current == null || delivery.term() >= current.channel().term) {
        end(how);
      }
    } else if (message instanceof ToClock) {
      Optional.ofNullable(leadership).ifPresent(own -> own.take(delivery));
    } else if (message instanceof ToNode.StartTerm) {
      startTerm(delivery);
    } else if (current != null && current.channel().term == delivery.term() && !ending.get()) {
      takeInTerm(delivery, current);
    }
  }

  /** Ends the run here. Only the first call counts. */
  private void end(ToNode.End how) {
    if (ending.compareAndSet(false, true)) {
      if (how.isAlone() && how.failure() == null) {
        LOG.info("node {} has handed over its dimensions, and leaves", Names.quote(context.name()));
      }
      Optional.ofNullable(route).ifPresent(last -> last.channel().close());
      requests.end(how);
      context.blocking().execute(() -> shutDown(how.isAlone()));
    }
  }

  private void takeInTerm(Delivery delivery, PendingRequests.Route current) {
    Message<?> message = delivery.message();
    if (message instanceof ToShard) {
      if (message instanceof ToShard.WriteShare order) {
        metadata = order.metadata();
      }
      Objects.requireNonNull(shard).take(delivery);
    } else if (message instanceof ToHost.ResponseBatch responses) {
      requests.take(responses);
      delivery.reply(true);
    } else if (message instanceof ToHost.Lend) {
      Objects.requireNonNull(shard).inTurn(replica -> requests.lend(delivery, replica));
    } else if (message instanceof ToHost.Serve serve) {
      if (!requests.started.isDone()) {
        LOG.info(
            "node {} is in the world, at tick {}",
            Names.quote(context.name()),
            serve.status().tick());
      }
      metadata = serve.metadata();
      delivery.reply(requests.connect(current, serve.status()));
    } else if (message instanceof ToNode.NoteSave note) {
      metadata = note.metadata();
      delivery.reply(true);
    } else if (message instanceof ToNode.Open open) {
      open(delivery, open, current);
    } else if (message instanceof ToNode.Handover given) {
      handover = given;
      Objects.requireNonNull(shard).inTurn(replica -> delivery.reply(true));
    } else {
      Optional.ofNullable(shard).ifPresent(NodeShard::abandon);
    }
  }

  private Reply.Greeting answer(ToNode.Greet greet) {
    wasGreeted = true;
    String name = context.name();
    Optional<String> misfit =
        context
            .fingerprint()
            .differenceFrom(greet.description())
            .map(
                difference ->
                    "it differs from node %s, which has the clock: %s"
                        .formatted(Names.quote(greet.from()), difference))
            .or(
                () ->
                    Optional.of("another node has that name (orrery.cluster.name)")
                        .filter(unused -> greet.takenNames().contains(name)));
    misfit.ifPresent(why -> end(ToNode.End.refused(failure("cannot join, since " + why, null))));
    PendingRequests.Route current = route;
    return new Reply.Greeting(
        name,
        !ending.get(),
        current == null ? 0 : current.channel().term,
        metadata != null,
        misfit.orElse(""));
  }

  /** Promises to heed no earlier term, and says what this node knows of the run. */
  private void startTerm(Delivery delivery) {
    PendingRequests.Route before = route;
    boolean isRepeat =
        before != null
            && delivery.term() == before.channel().term
            && delivery.from().equals(before.leader());
    if (before != null && delivery.term() <= before.channel().term && !isRepeat) {
      return;
    }
    requests.disconnect();
    route = new PendingRequests.Route(new TermChannel(transport, delivery.term()), delivery.from());
    Optional.ofNullable(before).ifPresent(last -> last.channel().close());
    NodeShard own = shard;
    delivery.reply(
        new ToNode.NodeState(
            requests.sender,
            requests.oldest(),
            metadata,
            requests.status(),
            own == null ? List.of() : own.members(),
            handover,
            own == null || handover == null ? new int[0] : own.ordinals()));
  }

  private void open(Delivery delivery, ToNode.Open open, PendingRequests.Route current) {
    handover = null;
    requests.resumeFrom(open.save());
    Optional<Epoch> epoch = settings.folder.map(folder -> Epoch.of(folder, delivery.term()));
    Supplier<ShardAssignment> assignment =
        () ->
            new ShardAssignment(
                current.channel(),
                current.leader(),
                epoch.map(own -> new ShardSaves(own, context.threads())));
    NodeShard before = shard;
    if (epoch.isPresent() && !epoch.get().isInForce()) {
      delivery.reply(
          new Reply.Failed(
              new SaveException(
                  "on node %s, orrery.save.folder is %s, and that is not the folder that the clock's node has; all nodes must share one"
                      .formatted(Names.quote(context.name()), settings.folder.orElseThrow()),
                  null)));
    } else if (open.inherits() && before != null) {
      before.reassign(assignment.get());
      delivery.reply(true);
    } else {
      CompletableFuture<Boolean> replaced =
          replacing.handleAsync(
              (done, thrown) -> {
                dismissShard();
                // A later term has its own.
                if (current.equals(route) && !ending.get()) {
                  shard = new NodeShard(context, open.seed(), assignment.get());
                }
                return true;
              },
              context.blocking());
      replacing = replaced;
      delivery.replyAfter(replaced);
    }
  }

  private void giveUpJoining() {
    if (!wasGreeted) {
      String why =
          context.network().isUp()
              ? "the node that has the clock did not answer"
              : "no seed node let it in. Is one running at %s, with the same address in its own settings%s?"
                  .formatted(
                      settings.seeds,
                      settings.hasTls()
                          ? ", and does each trust the other's certificate"
                          : ", and without TLS");
      end(
          ToNode.End.refused(
              failure(
                  "had not joined after %s ms (orrery.cluster.join-timeout): %s"
                      .formatted(settings.joinTimeout.toMillis(), why),
                  null)));
    }
  }

  private SimulationException failure(String what, @Nullable Throwable cause) {
    return new SimulationException("node " + Names.quote(context.name()) + " " + what, cause);
  }

  private void shutDown(boolean leaves) {
    try {
      Leadership own;
      synchronized (this) {
        own = leadership;
      }
      if (own != null) {
        own.stop();
        long patienceNanos =
            settings.all.closeTimeout().plus(settings.all.saves().closeTimeout()).toNanos();
        Waiting.until(
            System.nanoTime() + patienceNanos,
            CompletableFuture.anyOf(own.ended, context.network().whenEnded()));
        own.cleanUp();
      }
      Waiting.forAny(replacing, context.network().whenEnded());
      dismissShard();
      context.runtime().close();
    } catch (RuntimeException | Error e) {
      LOG.warn("node {} did not close cleanly", Names.quote(context.name()), e);
    } finally {
      Waiting.until(
          System.nanoTime() + settings.lostAfter.plus(settings.all.closeTimeout()).toNanos(),
          context.network().end(leaves));
      context.blocking().shutdown();
      down.complete(true);
    }
  }

  private void dismissShard() {
    NodeShard last = shard;
    if (last != null) {
      CompletableFuture<?> gone = last.dismiss();
      Waiting.forAny(gone, context.network().whenEnded());
      if (!gone.isDone()) {
        // The actor system has ended, so the dimensions will never answer.
        last.abandon();
      }
    }
  }
}
