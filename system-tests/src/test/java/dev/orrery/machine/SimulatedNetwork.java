package dev.orrery.machine;

import dev.orrery.Listener;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.transport.ClusterNetwork;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Stands in for Pekko Cluster, on a machine.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>The frames from one member to another keep their order. Any may be late, or be dropped.
 *   <li>All members hear of the same changes in the same order, each at its own time. The oldest
 *       leads.
 *   <li>A member that is lost hears of no later change. It goes on with what it knows, if it runs.
 *   <li>A loss never costs the others their majority. Members that close do, if they are half.
 * </ul>
 */
public final class SimulatedNetwork {
  /** Long enough for a few frames in a row to be sent again. */
  private static final int MOMENTS_TO_MISS_A_CLOSED_MEMBER = 40;

  private static final int MAX_DELAY_MOMENTS = 10;

  private final Machine machine;
  private final SplittableRandom random;
  private final Consumer<Fault> onFault;
  private final int dropsPerThousand;
  private final int delaysPerThousand;

  /** Oldest first, with those that are silent and have yet to be removed. */
  private final List<Member> members = new ArrayList<>();

  private final List<Member> everyone = new ArrayList<>();
  private boolean hasAnyClosed;

  /** What the network does of its own accord, or to a member that is lost. */
  public enum Fault {
    FRAME_DROPPED,
    FRAME_LATE,
    MEMBERSHIP_NEWS_LATE,
    FRAME_FROM_A_REMOVED_MEMBER,
    MAJORITY_CLOSED
  }

  /** The ways to lose a member. */
  public enum Loss {
    /** It stops at once, and runs no more. */
    KILLED,

    /** It runs on, but no frame reaches it or leaves it. */
    PARTITIONED,

    /** It stops until it has been removed, and then runs on as if nothing had happened. */
    PAUSED
  }

  public SimulatedNetwork(Machine machine, Consumer<Fault> onFault) {
    this.machine = machine;
    this.onFault = onFault;
    random = machine.random;
    dropsPerThousand = among(0, 0, 10, 50);
    delaysPerThousand = among(0, 10, 50);
  }

  /** A member that has yet to join, with a process of its own. */
  public Member newMember() {
    Member member = new Member(new NodeId("n" + everyone.size()));
    everyone.add(member);
    return member;
  }

  /** Whether each member that is lost has been removed, and all the others know it. */
  public boolean areLossesKnown() {
    return members.stream().noneMatch(member -> member.isLost || member.unheardLosses > 0);
  }

  private void admit(Member joiner) {
    if (hasAnyClosed && members.stream().allMatch(Member::isSilent)) {
      joiner.loseMajority();
    } else if (!joiner.isSilent()) {

      members.add(joiner);
      publish(List.of());
    }
  }

  /** As Pekko's split brain resolver does, it decides on all silent members at once. */
  private void removeSilent() {
    List<Member> silent = members.stream().filter(Member::isSilent).toList();
    members.removeAll(silent);
    if (silent.size() >= members.size() && silent.stream().anyMatch(member -> !member.isLost)) {
      members.forEach(Member::loseMajority);
      members.clear();
    } else if (!silent.isEmpty()) {
      members.forEach(Member::hearOfDowning);
      publish(silent);
    }
    silent.forEach(member -> member.removed.complete(true));
  }

  /** The next oldest may lead before the one that leaves has been removed. */
  private void letLeave(Member leaver) {
    members.remove(leaver);
    leaver.news.execute(() -> leaver.lead(false));
    publish(List.of());
    machine.afterMoments(
        among(0, 1, MAX_DELAY_MOMENTS),
        () -> {
          publish(List.of(leaver));
          leaver.terminate();
        });
  }

  private void publish(List<Member> gone) {
    List<NodeId> view = members.stream().map(Member::self).toList();
    members.forEach(member -> member.hear(view, gone));
  }

  private int among(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** One node's place in the network. */
  public final class Member implements ClusterNetwork {
    public final SimulatedProcess process = machine.newNode();
    private final NodeId id;
    private final SimulatedExecutor news = process.newQueue();
    private final Map<Member, SimulatedExecutor> framesBySender = new LinkedHashMap<>();
    private final List<Runnable> heldFrames = new ArrayList<>();
    private final CompletableFuture<Boolean> removed = new CompletableFuture<>();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private Listener listener;
    private Optional<List<NodeId>> view = Optional.empty();
    private int unheardLosses;
    private boolean leads;
    private boolean isLost;
    private boolean isPartitioned;
    private Member heldSender;

    private Member(NodeId id) {
      this.id = id;
    }

    /** Whether it has been given up, or will be. */
    public boolean isLost() {
      return isLost;
    }

    public boolean leads() {
      return leads;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Planning work cannot fail.
    public void lose(Loss how) {
      isLost = true;
      isPartitioned = how == Loss.PARTITIONED;
      process.isPaused = !isPartitioned;
      // What is on its way between the others may then come in a later term.
      for (Member other : members) {
        for (SimulatedExecutor frames : other.framesBySender.values()) {
          frames.hold(among(0, 0, 2 * MAX_DELAY_MOMENTS));
        }
      }
      machine.afterMoments(among(0, 1, MAX_DELAY_MOMENTS), SimulatedNetwork.this::removeSilent);
      if (how == Loss.PARTITIONED) {
        cutOffSoon();
      } else if (how == Loss.PAUSED) {
        removed.thenRun(() -> machine.afterTurns(random.nextInt(among(20, 600)), this::resume));
      }
    }

    /** Has a member that is lost run again, and soon find that out. */
    public void resume() {
      process.isPaused = false;
      cutOffSoon();
    }

    /** Has it stop for a while that is too short for it to be given up. */
    public void stall() {
      process.isPaused = true;
      machine.afterMoments(1 + random.nextInt(MAX_DELAY_MOMENTS), () -> process.isPaused &= isLost);
    }

    /** Keeps what that member sends to this one on its way, until it is released. */
    public void holdFramesFrom(Member sender) {
      heldSender = sender;
    }

    public void releaseFrames() {
      heldSender = null;
      heldFrames.forEach(Runnable::run);
      heldFrames.clear();
    }

    @Override
    public NodeId self() {
      return id;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The nudges end with their queue.
    public void join(Listener own) {
      listener = own;
      news.scheduleWithFixedDelay(own::nudge, 50, 50, TimeUnit.MILLISECONDS);
      machine.afterTurns(random.nextInt(20), () -> admit(this));
    }

    @Override
    public boolean isUp() {
      return members.contains(this);
    }

    @Override
    public Optional<List<NodeId>> members() {
      return view;
    }

    @Override
    public boolean isReachable(NodeId node) {
      return !find(node).isSilent();
    }

    @Override
    public void send(NodeId node, byte[] frame) {
      Member to = find(node);
      if (isPartitioned || to.isPartitioned || ended.isDone() || to.ended.isDone()) {
        return;
      }
      if (to.heldSender == this) {
        to.heldFrames.add(() -> send(node, frame));
        return;
      }
      if (random.nextInt(1000) < dropsPerThousand) {
        onFault.accept(Fault.FRAME_DROPPED);
        return;
      }
      SimulatedExecutor frames =
          to.framesBySender.computeIfAbsent(this, unused -> to.process.newQueue());
      if (random.nextInt(1000) < delaysPerThousand) {
        onFault.accept(Fault.FRAME_LATE);
        frames.hold(1 + random.nextInt(MAX_DELAY_MOMENTS));
      }
      frames.execute(() -> to.receive(this, frame));
    }

    @Override
    public CompletableFuture<?> whenEnded() {
      return ended;
    }

    @Override
    public CompletableFuture<?> end(boolean leaves) {
      if (leaves && isUp() && !isLost) {
        letLeave(this);
      } else {
        hasAnyClosed |= !isLost;
        terminate();
        machine.afterMoments(MOMENTS_TO_MISS_A_CLOSED_MEMBER, SimulatedNetwork.this::removeSilent);
      }
      return ended;
    }

    private boolean isSilent() {
      return isLost || ended.isDone();
    }

    private void receive(Member from, byte[] frame) {
      if (!ended.isDone()) {
        if (from.removed.isDone()) {
          onFault.accept(Fault.FRAME_FROM_A_REMOVED_MEMBER);
        }
        listener.receive(from.id, frame);
      }
    }

    private void hearOfDowning() {
      tell(
          () -> {
            view = Optional.empty();
            listener.membersChanged();
          });
    }

    private void hear(List<NodeId> next, List<Member> gone) {
      unheardLosses += gone.size();
      tell(
          () -> {
            unheardLosses -= gone.size();
            gone.forEach(other -> listener.lost(other.id));
            view = Optional.of(next);
            listener.membersChanged();
          });
      tell(() -> lead(next.get(0).equals(id)));
    }

    private void tell(Runnable change) {
      if (!isSilent()) {
        if (random.nextInt(16) == 0) {
          onFault.accept(Fault.MEMBERSHIP_NEWS_LATE);
          news.hold(1 + random.nextInt(MAX_DELAY_MOMENTS));
        }
        news.execute(change);
      }
    }

    private void lead(boolean isOldest) {
      if (leads != isOldest) {
        leads = isOldest;
        listener.leads(isOldest);
      }
    }

    private void loseMajority() {
      if (!isSilent()) {
        onFault.accept(Fault.MAJORITY_CLOSED);
        isLost = true;
        resume();
      }
    }

    private void cutOffSoon() {
      machine.afterMoments(
          among(0, 2, 2 * MAX_DELAY_MOMENTS),
          () -> {
            if (!ended.isDone()) {
              news.execute(listener::cutOff);
            }
          });
    }

    private void terminate() {
      news.shutdownNow();
      ended.complete(true);
    }

    private Member find(NodeId node) {
      return everyone.get(Integer.parseInt(node.path().substring(1)));
    }
  }
}
