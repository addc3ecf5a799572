package dev.orrery.cluster.internal.node;

import dev.orrery.cluster.internal.leader.NodeContext;
import dev.orrery.cluster.internal.setup.Endpoint;
import dev.orrery.cluster.internal.setup.PekkoSetup;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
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

/** A node's place in Pekko's cluster: who the members are, where their doors are, and who leads. */
final class Membership implements NodeContext.Members {
  private static final ServiceKey<byte[]> DOORS = ServiceKey.create(byte[].class, "orrery-door");
  private static final String STOP = "stop";

  private final ActorSystem<?> system;
  private final Cluster cluster;
  private final Map<String, ActorRef> doorsByName = new ConcurrentHashMap<>();

  /** Is told of changes, on an actor's thread. It must not wait. */
  interface Watcher {
    /** This node is the oldest, or is so no more. */
    void leads(boolean leads);

    void lost(ActorRef door);

    /** The others have given this node up, or it has found itself in a minority. */
    void cutOff();

    /** The actor system is ending, or has ended. */
    void systemEnded();
  }

  Membership(ActorSystem<?> system) {
    this.system = system;
    cluster = Cluster.get(system.classicSystem());
  }

  /** It tells a member's door from that of an earlier one at the same address. */
  String doorName() {
    return doorNameOf(cluster.selfUniqueAddress());
  }

  boolean isUp() {
    return cluster.selfMember().status() == MemberStatus.up();
  }

  void join(List<Endpoint> seeds, ActorRef door, Watcher watcher) {
    doorsByName.put(doorName(), door);
    org.apache.pekko.actor.typed.ActorRef<Object> listener =
        system.systemActorOf(
            Behaviors.receiveMessage(
                news -> {
                  take(news, watcher);
                  return Behaviors.same();
                }),
            "orrery-members",
            Props.empty());
    cluster.subscribe(
        Adapter.toClassic(listener),
        ClusterEvent.initialStateAsEvents(),
        ClusterEvent.MemberEvent.class,
        ClusterEvent.ClusterShuttingDown$.class);
    system.receptionist().tell(Receptionist.register(DOORS, Adapter.toTyped(door)));
    system.receptionist().tell(Receptionist.subscribe(DOORS, listener.narrow()));
    Behavior<String> singleton =
        Behaviors.setup(
            context -> {
              watcher.leads(true);
              return Behaviors.receive(
                  (unused, stop) -> Behaviors.stopped(),
                  (unused, signal) -> {
                    if (signal instanceof PostStop) {
                      watcher.leads(false);
                    }
                    return Behaviors.same();
                  });
            });
    ClusterSingleton.get(system).init(SingletonActor.of(singleton, "clock").withStopMessage(STOP));
    cluster.joinSeedNodes(seeds.stream().map(PekkoSetup::addressOf).toList());
  }

  /**
   * Ends the actor system. If the cluster goes on, the node first leaves it, so that nobody waits
   * for it.
   */
  CompletableFuture<?> end(boolean leaves) {
    boolean isMember = isUp();
    // The others going is no news.
    system.classicSystem().eventStream().setLogLevel(Logging.ErrorLevel());
    if (leaves && isMember) {
      CoordinatedShutdown.get(system).runAll(CoordinatedShutdown.clusterLeavingReason());
    } else {
      system.terminate();
    }
    return system.getWhenTerminated().toCompletableFuture();
  }

  @Override
  public Optional<List<ActorRef>> doors() {
    List<Member> up =
        members()
            .filter(member -> member.status() == MemberStatus.up())
            .sorted(Comparator.comparingInt(Member::upNumber))
            .toList();
    List<ActorRef> doors =
        up.stream()
            .flatMap(
                member -> Stream.ofNullable(doorsByName.get(doorNameOf(member.uniqueAddress()))))
            .toList();
    // One that has been given up may still be the clock's, until it is removed.
    boolean isSettled =
        doors.size() == up.size()
            && members().noneMatch(member -> member.status() == MemberStatus.down());
    return isSettled ? Optional.of(doors) : Optional.empty();
  }

  @Override
  public boolean isReachable(ActorRef door) {
    return cluster.state().getUnreachable().stream()
        .noneMatch(member -> doorNameOf(member.uniqueAddress()).equals(door.path().name()));
  }

  private Stream<Member> members() {
    return StreamSupport.stream(cluster.state().getMembers().spliterator(), false);
  }

  private void take(Object news, Watcher watcher) {
    if (news instanceof Receptionist.Listing listing) {
      listing
          .getAllServiceInstances(DOORS)
          .forEach(door -> doorsByName.putIfAbsent(door.path().name(), Adapter.toClassic(door)));
    } else if (news instanceof ClusterEvent.ClusterShuttingDown$) {
      // Next Pekko reports every member as removed, which would read as being cut off.
      watcher.systemEnded();
    } else if (news instanceof ClusterEvent.MemberEvent event) {
      UniqueAddress member = event.member().uniqueAddress();
      boolean isRemoved = event instanceof ClusterEvent.MemberRemoved;
      if (member.equals(cluster.selfUniqueAddress())) {
        if (isRemoved || event instanceof ClusterEvent.MemberDowned) {
          watcher.cutOff();
        }
      } else if (isRemoved) {
        Optional.ofNullable(doorsByName.remove(doorNameOf(member))).ifPresent(watcher::lost);
      }
    }
  }

  private static String doorNameOf(UniqueAddress member) {
    return "door-" + Long.toHexString(member.longUid());
  }
}
