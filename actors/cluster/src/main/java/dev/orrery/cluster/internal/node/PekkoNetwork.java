package dev.orrery.cluster.internal.node;

import dev.orrery.Listener;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.setup.Endpoint;
import dev.orrery.cluster.internal.setup.PekkoSetup;
import dev.orrery.cluster.internal.transport.ClusterNetwork;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.receptionist.Receptionist;
import org.apache.pekko.actor.typed.receptionist.ServiceKey;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;
import org.apache.pekko.cluster.UniqueAddress;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.SingletonActor;
import org.apache.pekko.event.Logging;

/**
 * A node's place in Pekko Cluster. Pekko gives the members, the transport, the singleton that says
 * which member is the oldest, the receptionist that finds each node's endpoint, and the split brain
 * resolver.
 */
final class PekkoNetwork implements ClusterNetwork {
  /** Any version must find the others by these names, to tell them that they differ. */
  private static final ServiceKey<byte[]> ENDPOINTS =
      ServiceKey.create(byte[].class, "orrery-door");

  private static final String ENDPOINT_PREFIX = "door-";
  private static final Duration NUDGE_EVERY = Duration.ofMillis(50);
  private static final String NUDGE = "nudge";
  private static final String STOP = "stop";

  private final ActorSystem<?> system;
  private final List<Endpoint> seeds;
  private final Cluster cluster;
  private final CompletableFuture<Listener> listener = new CompletableFuture<>();
  private final ActorRef<Object> endpoint;
  private final Map<ActorRef<byte[]>, NodeId> ids = new ConcurrentHashMap<>();
  private final Map<NodeId, ActorRef<byte[]>> endpoints = new ConcurrentHashMap<>();

  // Only the actor that watches the cluster changes these.
  private final Map<String, NodeId> idsByName = new ConcurrentHashMap<>();
  private final Map<UniqueAddress, Member> members = new HashMap<>();
  private volatile Optional<List<NodeId>> settled = Optional.empty();

  PekkoNetwork(ActorSystem<?> system, List<Endpoint> seeds) {
    this.system = system;
    this.seeds = seeds;
    cluster = Cluster.get(system.classicSystem());
    String name = nameOf(cluster.selfUniqueAddress());
    endpoint =
        system.systemActorOf(
            takingFrames(), name, DispatcherSelector.fromConfig(PekkoSetup.FRAME_DISPATCHER));
    idsByName.put(name, self());
  }

  @Override
  public NodeId self() {
    return idOf(endpoint.narrow());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The listener does not throw.
  public void join(Listener own) {
    listener.complete(own);
    ActorRef<Object> watcher =
        system.systemActorOf(
            Behaviors.receiveMessage(
                news -> {
                  take(news, own);
                  return Behaviors.same();
                }),
            "orrery-members",
            Props.empty());
    cluster.subscribe(
        Adapter.toClassic(watcher),
        ClusterEvent.initialStateAsEvents(),
        ClusterEvent.MemberEvent.class,
        ClusterEvent.ClusterShuttingDown$.class);
    system.receptionist().tell(Receptionist.register(ENDPOINTS, endpoint.narrow()));
    system.receptionist().tell(Receptionist.subscribe(ENDPOINTS, watcher.narrow()));
    ClusterSingleton.get(system)
        .init(SingletonActor.of(leading(own), "clock").withStopMessage(STOP));
    cluster.joinSeedNodes(seeds.stream().map(PekkoSetup::addressOf).toList());
    // Pekko ends the system if an Error strikes one of its own threads.
    whenEnded().thenRun(own::systemEnded);
  }

  @Override
  public boolean isUp() {
    return cluster.selfMember().status() == MemberStatus.up();
  }

  @Override
  public Optional<List<NodeId>> members() {
    return settled;
  }

  @Override
  public boolean isReachable(NodeId node) {
    return cluster.state().getUnreachable().stream()
        .noneMatch(member -> node.equals(idsByName.get(nameOf(member.uniqueAddress()))));
  }

  /** A frame's sender is in Pekko's own envelope, which compresses it. */
  @Override
  public void send(NodeId to, byte[] frame) {
    Adapter.toClassic(
            endpoints.computeIfAbsent(
                to, id -> ActorRefResolver.get(system).resolveActorRef(id.path())))
        .tell(frame, Adapter.toClassic(endpoint));
  }

  @Override
  public CompletableFuture<?> whenEnded() {
    return system.getWhenTerminated().toCompletableFuture();
  }

  @Override
  public CompletableFuture<?> end(boolean leaves) {
    boolean isMember = isUp();
    // The others going is no news.
    system.classicSystem().eventStream().setLogLevel(Logging.ErrorLevel());
    if (leaves && isMember) {
      CoordinatedShutdown.get(system).runAll(CoordinatedShutdown.clusterLeavingReason());
    } else {
      system.terminate();
    }
    return whenEnded();
  }

  private Behavior<Object> takingFrames() {
    return Behaviors.withTimers(
        timers -> {
          timers.startTimerWithFixedDelay(NUDGE, NUDGE_EVERY);
          return Behaviors.receive(
              (context, message) -> {
                if (message instanceof byte[] frame) {
                  listener
                      .join()
                      .receive(idOf(Adapter.toTyped(Adapter.toClassic(context).sender())), frame);
                } else if (listener.isDone()) {
                  listener.join().nudge();
                }
                return Behaviors.same();
              });
        });
  }

  /** Pekko's singleton, which lives on the oldest member. */
  private static Behavior<String> leading(Listener listener) {
    return Behaviors.setup(
        context -> {
          listener.leads(true);
          return Behaviors.receive(
              (unused, stop) -> Behaviors.stopped(),
              (unused, signal) -> {
                if (signal instanceof PostStop) {
                  listener.leads(false);
                }
                return Behaviors.same();
              });
        });
  }

  private void take(Object news, Listener own) {
    if (news instanceof Receptionist.Listing listing) {
      listing
          .getAllServiceInstances(ENDPOINTS)
          .forEach(other -> idsByName.putIfAbsent(other.path().name(), idOf(other)));
    } else if (news instanceof ClusterEvent.ClusterShuttingDown$) {
      // Next Pekko reports every member as removed, which would read as being cut off.
      own.systemEnded();
    } else if (news instanceof ClusterEvent.MemberEvent event) {
      take(event.member(), own);
    }
    settled = membersIfSettled();
    own.membersChanged();
  }

  private void take(Member member, Listener own) {
    boolean isRemoved = member.status() == MemberStatus.removed();
    members.put(member.uniqueAddress(), member);
    members.values().removeIf(each -> each.status() == MemberStatus.removed());
    if (member.uniqueAddress().equals(cluster.selfUniqueAddress())) {
      if (isRemoved || member.status() == MemberStatus.down()) {
        own.cutOff();
      }
    } else if (isRemoved) {
      Optional.ofNullable(idsByName.remove(nameOf(member.uniqueAddress()))).ifPresent(own::lost);
    }
  }

  private Optional<List<NodeId>> membersIfSettled() {
    List<Member> up =
        members.values().stream()
            .filter(member -> member.status() == MemberStatus.up())
            .sorted(Comparator.comparingInt(Member::upNumber))
            .toList();
    List<NodeId> found =
        up.stream()
            .flatMap(member -> Stream.ofNullable(idsByName.get(nameOf(member.uniqueAddress()))))
            .toList();
    // One that has been given up may still be in the leader's term, until it is removed.
    boolean isSettled =
        found.size() == up.size()
            && members.values().stream()
                .noneMatch(member -> member.status() == MemberStatus.down());
    return isSettled ? Optional.of(found) : Optional.empty();
  }

  private NodeId idOf(ActorRef<byte[]> actor) {
    return ids.computeIfAbsent(
        actor, unused -> new NodeId(ActorRefResolver.get(system).toSerializationFormat(actor)));
  }

  /** The name tells a member's endpoint from that of an earlier one at the same address. */
  private static String nameOf(UniqueAddress member) {
    return ENDPOINT_PREFIX + Long.toHexString(member.longUid());
  }
}
