package dev.orrery.cluster.internal.node;

import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.cluster.internal.host.Home;
import dev.orrery.cluster.internal.host.Requests;
import dev.orrery.cluster.internal.leader.Coordinator;
import dev.orrery.cluster.internal.leader.NodeContext;
import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunMetadata;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.setup.NodeFingerprint;
import dev.orrery.cluster.internal.setup.PekkoSetup;
import dev.orrery.cluster.internal.shard.Shard;
import dev.orrery.cluster.internal.shard.ShardAssignment;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.MessageCodec;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.Transport;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One JVM's part in a cluster. It hands each message to its shard, its host or its coordinator, and
 * drops those of any term but the one that it is in. No call to it waits.
 */
final class Node implements Home, Transport.Receiver, Membership.Watcher {
  private static final Logger LOG = LoggerFactory.getLogger(Node.class);
  private static final long PULSE_MILLIS = 250;

  final Requests requests = new Requests();

  private final NodeContext premises;
  private final ClusterSettings settings;
  private final Membership membership;
  private final Transport exchange;
  private final ActorRuntime runtime;
  private final ScheduledExecutorService timer = Daemons.timer("orrery-node");
  private final CompletableFuture<Boolean> down = new CompletableFuture<>();
  private final AtomicBoolean ending = new AtomicBoolean();

  private volatile Requests.@Nullable Line line;
  private volatile @Nullable Shard shard;
  private volatile @Nullable Coordinator coordinator;
  private volatile @Nullable RunMetadata metadata;
  private volatile ToNode.@Nullable Handover handover;
  private volatile boolean wasGreeted;

  Node(
      ModelDef model,
      @Nullable Snapshot snapshot,
      ClusterSettings settings,
      NodeFingerprint description) {
    this.settings = settings;
    ActorSystem<?> system = PekkoSetup.start(settings);
    membership = new Membership(system);
    exchange =
        new Transport(
            (ExtendedActorSystem) system.classicSystem(), membership.doorName(), model, this);
    runtime = ActorRuntime.join(system, settings.all);
    String name =
        settings.name.isEmpty()
            ? system.address().hostPort().replaceFirst(".*@", "")
            : settings.name;
    premises =
        new NodeContext(name, model, snapshot, settings, description, system, exchange, membership);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // They run until the timer is shut down.
  void join() {
    LOG.info("node {} looks for its cluster at {}", Names.quote(name()), settings.seeds);
    membership.join(settings.seeds, exchange.door, this);
    // Pekko ends the system if an Error strikes one of its own threads.
    premises.system().getWhenTerminated().thenRun(this::systemEnded);
    timer.schedule(this::giveUpJoining, settings.joinTimeout.toNanos(), TimeUnit.NANOSECONDS);
    timer.scheduleWithFixedDelay(
        () -> Optional.ofNullable(shard).ifPresent(Shard::pulse),
        PULSE_MILLIS,
        PULSE_MILLIS,
        TimeUnit.MILLISECONDS);
  }

  @Override
  public String name() {
    return premises.name();
  }

  @Override
  public MessageCodec wire() {
    return exchange.wire;
  }

  @Override
  public void checkOutside(String method) {
    runtime.checkOutside(method);
    Optional.ofNullable(coordinator).ifPresent(own -> own.checkOutside(method));
  }

  @Override
  public Optional<SimulationHandle> window() {
    return Optional.ofNullable(coordinator).flatMap(Coordinator::window);
  }

  @Override
  public CompletableFuture<?> whenDown() {
    return down;
  }

  @Override
  public synchronized void leads(boolean leads) {
    if (!leads) {
      Optional.ofNullable(coordinator).ifPresent(Coordinator::stop);
    } else if (!ending.get()) {
      Coordinator own = new Coordinator(premises);
      coordinator = own;
      own.start();
    }
  }

  @Override
  public void lost(ActorRef door) {
    Optional.ofNullable(coordinator).ifPresent(own -> own.lost(door));
    exchange.forget(door);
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
      Optional.ofNullable(coordinator).ifPresent(Coordinator::stop);
      end(
          ToNode.End.failed(
              new SimulationException(
                  "node %s has stopped, since %s".formatted(Names.quote(name()), why), null)));
    }
  }

  @Override
  public void fail(ActorRef from, Throwable cause) {
    Requests.Line current = line;
    SimulationException failure =
        new SimulationException(
            "node %s could not take a message from %s: %s"
                .formatted(Names.quote(name()), from.path().address(), cause),
            cause);
    if (current == null) {
      end(ToNode.End.refused(failure));
    } else {
      current.channel().tell(current.clock(), new ToClock.Crash(failure));
    }
  }

  @Override
  public void take(Delivery call) {
    Message message = call.message();
    Requests.Line current = line;
    if (message instanceof ToNode.Hello greet) {
      call.reply(greet(greet));
    } else if (message instanceof ToNode.End how) {
      call.reply(Reply.DONE);
      end(how);
    } else if (message instanceof ToClock) {
      Optional.ofNullable(coordinator).ifPresent(own -> own.take(call));
    } else if (message instanceof ToNode.StartTerm) {
      muster(call);
    } else if (current != null && current.channel().term == call.term() && !ending.get()) {
      takeInTerm(call, current);
    }
  }

  /** Ends the run here. Only the first call counts. */
  void end(ToNode.End how) {
    if (ending.compareAndSet(false, true)) {
      if (how.isAlone() && how.failure() == null) {
        LOG.info("node {} has handed over its dimensions, and leaves", Names.quote(name()));
      }
      Optional.ofNullable(line).ifPresent(last -> last.channel().close());
      requests.end(how);
      Daemons.named("orrery-node-end").newThread(() -> shutDown(how.isAlone())).start();
    }
  }

  private void takeInTerm(Delivery call, Requests.Line current) {
    Message message = call.message();
    if (message instanceof ToShard) {
      if (message instanceof ToShard.WriteShare order) {
        metadata = order.metadata();
      }
      Objects.requireNonNull(shard).take(call);
    } else if (message instanceof ToHost.ResponseBatch responses) {
      requests.take(responses);
      call.reply(Reply.DONE);
    } else if (message instanceof ToHost.Lend) {
      Objects.requireNonNull(shard).inTurn(mirror -> requests.lend(call, mirror));
    } else if (message instanceof ToHost.Serve serve) {
      if (!requests.started.isDone()) {
        LOG.info("node {} is in the world, at tick {}", Names.quote(name()), serve.status().tick());
      }
      metadata = serve.metadata();
      call.reply(requests.connect(current, serve.status()));
    } else if (message instanceof ToNode.Open open) {
      open(call, open, current);
    } else if (message instanceof ToNode.Handover given) {
      handover = given;
      Objects.requireNonNull(shard).inTurn(mirror -> call.reply(Reply.DONE));
    } else {
      Optional.ofNullable(shard).ifPresent(Shard::abandon);
    }
  }

  private Reply greet(ToNode.Hello greet) {
    wasGreeted = true;
    Optional<String> misfit =
        premises
            .description()
            .differenceFrom(greet.description())
            .map(
                difference ->
                    "it differs from node %s, which has the clock: %s"
                        .formatted(Names.quote(greet.from()), difference))
            .or(
                () ->
                    Optional.of("another node has that name (orrery.cluster.name)")
                        .filter(unused -> greet.takenNames().contains(name())));
    misfit.ifPresent(
        why ->
            end(
                ToNode.End.refused(
                    new SimulationException(
                        "node %s cannot join, since %s".formatted(Names.quote(name()), why),
                        null))));
    Requests.Line current = line;
    return new Reply.HelloReply(
        name(),
        !ending.get(),
        current == null ? 0 : current.channel().term,
        metadata != null,
        misfit.orElse(""));
  }

  private void muster(Delivery call) {
    Requests.Line before = line;
    if (before != null && call.term() <= before.channel().term && !isOwnClock(call, before)) {
      return;
    }
    requests.disconnect();
    line = new Requests.Line(new TermChannel(exchange, call.term()), call.from());
    Optional.ofNullable(before).ifPresent(last -> last.channel().close());
    Shard own = shard;
    call.reply(
        new Reply.NodeState(
            requests.sender,
            requests.oldest(),
            metadata,
            requests.status(),
            own == null ? List.of() : own.members(),
            handover,
            own == null || handover == null ? new int[0] : own.ordinals()));
  }

  private static boolean isOwnClock(Delivery call, Requests.Line known) {
    return call.term() == known.channel().term && call.from().equals(known.clock());
  }

  private void open(Delivery call, ToNode.Open open, Requests.Line current) {
    handover = null;
    ShardAssignment duty =
        new ShardAssignment(
            current.channel(),
            current.clock(),
            open.node(),
            settings.folder.map(folder -> Epoch.of(folder, call.term())));
    Shard before = shard;
    if (duty.epoch().isPresent() && !duty.epoch().get().isInForce()) {
      call.reply(
          new Reply.Failed(
              new SaveException(
                  "on node %s, orrery.save.folder is %s, and that is not the folder that the clock's node has; all nodes must share one"
                      .formatted(Names.quote(name()), settings.folder.orElseThrow()),
                  null)));
    } else if (open.inherits() && before != null) {
      before.reassign(duty);
      call.reply(Reply.DONE);
    } else {
      CompletableFuture<?> cleared =
          before == null ? CompletableFuture.completedFuture(true) : before.dismiss();
      call.replyAfter(
          cleared.thenApplyAsync(
              done -> {
                // A later term has its own.
                if (current.equals(line) && !ending.get()) {
                  shard = new Shard(premises.model(), open.seed(), settings, runtime, duty);
                }
                return Reply.DONE;
              },
              timer));
    }
  }

  private void giveUpJoining() {
    if (!wasGreeted) {
      String why =
          membership.isUp()
              ? "the node that has the clock did not answer"
              : "no seed node let it in. Is one running at %s, with the same address in its own settings%s?"
                  .formatted(
                      settings.seeds,
                      settings.hasTls()
                          ? ", and does each trust the other's certificate"
                          : ", and without TLS");
      end(
          ToNode.End.refused(
              new SimulationException(
                  "node %s had not joined after %s ms (orrery.cluster.join-timeout): %s"
                      .formatted(Names.quote(name()), settings.joinTimeout.toMillis(), why),
                  null)));
    }
  }

  private void shutDown(boolean leaves) {
    try {
      long patienceNanos =
          settings.all.closeTimeout().plus(settings.all.saves().closeTimeout()).toNanos();
      Coordinator own;
      synchronized (this) {
        own = coordinator;
      }
      if (own != null) {
        own.stop();
        Waiting.until(System.nanoTime() + patienceNanos, own.ended);
      }
      timer.shutdownNow();
      Optional.ofNullable(shard).ifPresent(this::dismissAndWait);
      runtime.close();
    } catch (RuntimeException | Error e) {
      LOG.warn("node {} did not close cleanly", Names.quote(name()), e);
    } finally {
      Waiting.until(
          System.nanoTime() + settings.lostAfter.plus(settings.all.closeTimeout()).toNanos(),
          membership.end(leaves));
      down.complete(true);
    }
  }

  private void dismissAndWait(Shard last) {
    CompletableFuture<?> gone = last.dismiss();
    CompletableFuture.anyOf(gone, premises.system().getWhenTerminated().toCompletableFuture())
        .join();
    if (!gone.isDone()) {
      // The actor system has ended, so the dimensions will never answer.
      last.abandon();
    }
  }
}
