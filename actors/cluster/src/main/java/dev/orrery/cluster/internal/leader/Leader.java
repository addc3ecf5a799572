package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.base.Names;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.NoSerializationVerificationNeeded;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The actor that leads a cluster, on its oldest node. It leads one term after another, until the
 * run is over or another node is the oldest. Each of its states is a behaviour:
 *
 * <pre>{@code
 * gathering -> starting -> running <-> joining, leaving, closing
 *     ^                       |
 *     +------ cleaning up <---+ -> stopped
 * }</pre>
 *
 * <p>It never waits. A step that must, such as loading a world, runs on another thread and ends
 * with a message. Meanwhile the hosts' requests are served, or kept if the term is still starting.
 */
public final class Leader {
  private static final Logger LOG = LoggerFactory.getLogger(Leader.class);

  /** How long a node that cannot leave yet waits before it tries again. */
  private static final Duration LEAVE_RETRY = Duration.ofMillis(50);

  /** What the leader is sent. */
  public sealed interface Command
      extends NoSerializationVerificationNeeded, DeadLetterSuppression {}

  /** Look again at the members and the term. One too many does no harm. */
  public record Wake() implements Command {}

  /** Another node is the oldest, or this one is ending. */
  record Stop() implements Command {}

  /** A member's answer to a greeting, or null if it was lost first. */
  record Greeted(NodeId member, Reply.@Nullable Greeting greeting) implements Command {}

  /** A host's request, or its withdrawal. */
  record FromHost(Delivery delivery) implements Command {}

  /** A host wants to leave or to close. */
  record Farewell(long term, Gateway.Asked asked) implements Command {}

  /** Responses wait to be sent. */
  record Flush() implements Command {}

  /** It is time to tell the hosts of any change in the status. */
  record SendStatus() implements Command {}

  private record JoinTimedOut() implements Command {}

  private record LeaveTimedOut(Gateway.Asked asked) implements Command {}

  /** The step on the other thread has ended. */
  private record StepDone() implements Command {}

  private final NodeContext context;
  private final Leadership leadership;
  private final ActorRef<Command> self;
  private final Handshakes handshakes;

  /** Requests that came while the term was starting. Each host limits its own. */
  private final Queue<Delivery> stash = new ArrayDeque<>();

  private final Queue<Gateway.Asked> leavers = new ArrayDeque<>();

  /** The requests to leave that are blocked, and whether the time of each is up. */
  private final Map<Gateway.Asked, Boolean> blockedLeavers = new HashMap<>();

  /** Completes when a host of this term wants to close. */
  private CompletableFuture<Boolean> closeWanted = new CompletableFuture<>();

  private boolean isServing;

  private boolean isStopping;
  private boolean joinTimedOut;
  private int joinedSoFar;

  private Leader(NodeContext context, Leadership leadership, ActorRef<Command> self) {
    this.context = context;
    this.leadership = leadership;
    this.self = self;
    handshakes = new Handshakes(context, self);
  }

  static Behavior<Command> create(NodeContext context, Leadership leadership) {
    return Behaviors.setup(
        actor -> {
          Leader leader = new Leader(context, leadership, actor.getSelf());
          leader.later(context.settings().joinTimeout, new JoinTimedOut());
          return leader.gathering();
        });
  }

  /** Waits until enough nodes have answered, or any has been in this run before. */
  private Behavior<Command> gathering() {
    if (isStopping) {
      return stopped();
    }
    List<Handshakes.Candidate> candidates = handshakes.candidates();
    int wanted = context.settings().nodes;
    if (candidates.size() >= wanted
        || candidates.stream().anyMatch(each -> each.greeting().hasRun())) {
      return starting(candidates);
    }
    if (candidates.size() > joinedSoFar) {
      joinedSoFar = candidates.size();
      LOG.info("{} of {} nodes have joined, and the world waits for the rest", joinedSoFar, wanted);
    }
    if (joinTimedOut && !candidates.isEmpty()) {
      return failing(
          new SimulationException(
              "only %s of %s nodes had joined after %s ms: %s (orrery.cluster.nodes and join-timeout)"
                  .formatted(
                      candidates.size(),
                      wanted,
                      context.settings().joinTimeout.toMillis(),
                      Names.list(candidates.stream().map(each -> each.greeting().name()).toList())),
              null));
    }
    return waiting(this::gathering);
  }

  private Behavior<Command> starting(List<Handshakes.Candidate> candidates) {
    return during(
        () -> leadership.begin(candidates, self),
        term -> {
          isServing = true;
          // One that starts from the final save has only that to tell.
          if (!term.over.isDone() && term.history.wasClosed()) {
            closeWanted.complete(true);
          } else {
            stash.forEach(this::serve);
          }
          stash.clear();
          return running(term, new Reconfiguration(term, closeWanted));
        });
  }

  private Behavior<Command> running(Term term, Reconfiguration own) {
    if (term.over.isDone()) {
      return cleaningUp(term, this::gathering);
    }
    if (closeWanted.isDone()) {
      return closing(term, own);
    }
    if (!leavers.isEmpty()) {
      return leaving(term, own, leavers.remove());
    }
    for (Handshakes.Candidate candidate : handshakes.candidates()) {
      if (term.nodes.numberOf(candidate.id()).isEmpty()) {
        return joining(term, own, candidate);
      }
    }
    return waiting(() -> running(term, own));
  }

  private Behavior<Command> joining(Term term, Reconfiguration own, Handshakes.Candidate joiner) {
    return during(
        () -> own.admit(joiner),
        wasRefused -> {
          if (wasRefused) {
            handshakes.ignore(joiner.id());
          }
          return running(term, own);
        });
  }

  private Behavior<Command> leaving(Term term, Reconfiguration own, Gateway.Asked asked) {
    return during(
        () -> own.letLeave(asked),
        departure -> {
          if (departure instanceof Reconfiguration.Blocked blocked) {
            retryOrRefuse(term, own, asked, blocked.dimension());
          }
          if (!(departure instanceof Reconfiguration.Left left)) {
            return running(term, own);
          }
          handshakes.ignore(asked.host());
          boolean isOwnNode = asked.host().equals(context.transport().self);
          return notifying(
              List.of(asked.host()),
              left.notice(),
              0,
              () -> isOwnNode ? cleaningUp(term, this::stopped) : running(term, own));
        });
  }

  private Behavior<Command> closing(Term term, Reconfiguration own) {
    return during(
        own::close,
        notice ->
            notice.isEmpty()
                ? cleaningUp(term, this::gathering)
                : notifying(
                    handshakes.everyone(), notice.get(), 0, () -> cleaningUp(term, this::stopped)));
  }

  private Behavior<Command> cleaningUp(Term term, Supplier<Behavior<Command>> next) {
    isServing = false;
    closeWanted = new CompletableFuture<>();
    leavers.clear();
    blockedLeavers.clear();
    return during(
        () -> {
          term.cleanUp();
          return true;
        },
        done -> {
          stash.clear();
          handshakes.refresh();
          Throwable failure = term.failure();
          return failure == null ? next.get() : failing(failure);
        });
  }

  /** Ends the run on every node that has not gone on to a later term. */
  private Behavior<Command> failing(Throwable cause) {
    Term last = leadership.term();
    return isStopping
        ? stopped()
        : notifying(
            handshakes.everyone(),
            ToNode.End.failed(cause),
            last == null ? 0 : last.channel.term,
            this::stopped);
  }

  /**
   * Tells nodes that the run is over for them. This node is the last, since it then shuts down.
   *
   * @param term the last in which the notice counts, or 0 for any
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Neither can fail.
  private Behavior<Command> notifying(
      List<NodeId> nodes, ToNode.End notice, long term, Supplier<Behavior<Command>> next) {
    TermChannel channel = new TermChannel(context.transport(), term);
    NodeId own = context.transport().self;
    CompletableFuture<Boolean> heard = new CompletableFuture<>();
    if (nodes.contains(own)) {
      leadership.willEnd(notice);
    }
    // A node ends as it answers, so an answer that is dropped never comes again.
    leadership.stopped.thenRun(() -> heard.complete(false));
    Future<?> patience =
        context.after(context.settings().lostAfter.multipliedBy(2), () -> heard.complete(false));
    CompletableFuture.allOf(
            nodes.stream()
                .filter(node -> !node.equals(own))
                .map(node -> channel.ask(node, notice))
                .toArray(CompletableFuture<?>[]::new))
        .whenComplete((done, thrown) -> heard.complete(true));
    return until(
        heard,
        inTime -> {
          patience.cancel(false);
          if (nodes.contains(own)) {
            new TermChannel(context.transport(), 0).tell(own, notice);
          }
          return next.get();
        });
  }

  private Behavior<Command> stopped() {
    leadership.ended.complete(true);
    return Behaviors.stopped();
  }

  /** A state that is looked at again whenever anything may have changed. */
  private Behavior<Command> waiting(Supplier<Behavior<Command>> again) {
    return Behaviors.receiveMessage(command -> take(command) ? orFail(again) : Behaviors.same());
  }

  /** A state that lasts for one step on another thread. */
  private <T> Behavior<Command> during(Supplier<T> step, Function<T, Behavior<Command>> next) {
    return until(CompletableFuture.supplyAsync(step, context.blocking()), next);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure is read when the message comes.
  private <T> Behavior<Command> until(
      CompletableFuture<T> step, Function<T, Behavior<Command>> next) {
    step.whenComplete((result, thrown) -> self.tell(new StepDone()));
    return Behaviors.receiveMessage(
        command -> {
          if (!(command instanceof StepDone)) {
            take(command);
            return Behaviors.same();
          }
          return orFail(() -> next.apply(TermChannel.await(step)));
        });
  }

  /**
   * The next state. What goes wrong on the way ends the run, since a leader that had stopped would
   * leave it hanging.
   */
  private Behavior<Command> orFail(Supplier<Behavior<Command>> next) {
    try {
      return next.get();
    } catch (RuntimeException | Error thrown) {
      Term term = leadership.term();
      if (!isServing || term == null) {
        return failing(thrown);
      }
      term.fail(thrown);
      return cleaningUp(term, this::gathering);
    }
  }

  /** Does what is the same in every state, and says whether the state should be looked at again. */
  private boolean take(Command command) {
    if (command instanceof FromHost request) {
      if (isServing) {
        serve(request.delivery);
      } else {
        stash.add(request.delivery);
      }
      return false;
    } else if (command instanceof Flush) {
      withGateway(gateway -> gateway.responses.flush());
      return false;
    } else if (command instanceof SendStatus) {
      withGateway(gateway -> gateway.responses.broadcastStatus());
      return false;
    } else if (command instanceof Greeted greeted) {
      handshakes.take(greeted.member, greeted.greeting);
    } else if (command instanceof Farewell farewell) {
      note(farewell);
    } else if (command instanceof LeaveTimedOut late) {
      blockedLeavers.replace(late.asked, true);
    }
    isStopping |= command instanceof Stop;
    joinTimedOut |= command instanceof JoinTimedOut;
    return true;
  }

  private void serve(Delivery delivery) {
    if (leadership.inForce(delivery.term()).isPresent()) {
      withGateway(
          gateway -> {
            if (delivery.message() instanceof ToClock.Request request) {
              gateway.take(new Gateway.Asked(delivery.from(), request));
            } else {
              gateway.withdraw(delivery.from(), ((ToClock.Withdraw) delivery.message()).request());
            }
          });
    }
  }

  private void note(Farewell farewell) {
    if (leadership.inForce(farewell.term).isEmpty()) {
      return;
    }
    if (farewell.asked.request().call() == RemoteCall.Plain.LEAVE) {
      leavers.add(farewell.asked);
    } else {
      closeWanted.complete(true);
    }
  }

  private void withGateway(Consumer<Gateway> work) {
    Optional.ofNullable(leadership.term()).ifPresent(term -> term.withGateway(work));
  }

  private void retryOrRefuse(
      Term term, Reconfiguration own, Gateway.Asked asked, String dimension) {
    Boolean isLate = blockedLeavers.putIfAbsent(asked, false);
    if (isLate == null) {
      later(context.settings().all.closeTimeout(), new LeaveTimedOut(asked));
    }
    if (isLate == null || !isLate) {
      later(LEAVE_RETRY, new Farewell(term.channel.term, asked));
    } else {
      blockedLeavers.remove(asked);
      own.refuse(
          asked,
          "this node cannot leave, since dimension %s has an anonymous job pending, whose callback cannot travel; drain() first, or use named jobs"
              .formatted(Names.quote(dimension)));
    }
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // A message for a leader that has stopped is dropped.
  private void later(Duration delay, Command command) {
    context.after(delay, () -> self.tell(command));
  }
}
