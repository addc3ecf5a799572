package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.SerializedWorld;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.pekko.actor.ActorRef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the coordinator does while a term's world runs: it lets nodes join and leave, and closes.
 */
final class Reign {
  private static final Logger LOG = LoggerFactory.getLogger(Reign.class);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  private final Term term;
  private final Handshakes handshakes;
  private final Nodes nodes;
  private final Rebalancer mover;
  private final ClusterSettings settings;

  /** When each node that cannot leave yet is to be refused. */
  private final Map<ActorRef, Long> leaveDeadlines = new HashMap<>();

  private volatile boolean handedOver;

  Reign(Term term, Handshakes handshakes) {
    this.term = term;
    this.handshakes = handshakes;
    nodes = term.nodes;
    mover = new Rebalancer(nodes, term.dimensions);
    settings = term.premises.settings();
  }

  /** Does what is due, and says whether this node has no more to lead. */
  boolean attend() {
    if (wantsToClose() || term.history.wasClosed()) {
      return close();
    }
    CatchUp.Asked leaver = term.farewells.poll();
    if (leaver != null && letLeave(leaver)) {
      return true;
    }
    try {
      for (Handshakes.Candidate candidate : handshakes.candidates()) {
        if (nodes.numberOf(candidate.door()).isEmpty() && !term.over.isDone()) {
          admit(candidate);
        }
      }
    } catch (TermEndedException e) {
      LOG.debug("a node was lost as it joined", e);
    }
    return false;
  }

  private boolean wantsToClose() {
    return term.farewells.stream().anyMatch(asked -> asked.request().want() == Want.Plain.CLOSE);
  }

  private void admit(Handshakes.Candidate joiner) {
    ActorRef door = joiner.door();
    handshakes.ignore(door);
    SimulationException failure = term.window().progress().failure();
    if (failure != null) {
      refuse(
          joiner,
          new SimulationException(
              "the cluster's simulation has failed: " + failure.getMessage(), failure));
      return;
    }
    int number = nodes.all().size();
    Reply.NodeState roll;
    try {
      roll = (Reply.NodeState) TermChannel.await(term.channel.ask(door, new ToNode.StartTerm()));
      TermChannel.await(
          term.channel.ask(door, new ToNode.Open(number, term.window().world().seed(), false)));
    } catch (TermEndedException e) {
      handshakes.forget(door);
      throw e;
    } catch (RuntimeException e) {
      refuse(joiner, e);
      return;
    }
    handshakes.forget(door);
    atBoundary(
        world -> {
          nodes.add(joiner.asColleague());
          if (term.premises.exchange().isLost(door)) {
            term.cutShort();
          }
          // It is served first, so that it knows of the run before it holds any of it. Its start
          // has not returned until then, so it has no requests yet.
          term.serve(door, roll.sender(), term.history.status(term.window()));
          mover.fill(world, number);
          return true;
        });
  }

  private void refuse(Handshakes.Candidate joiner, RuntimeException why) {
    LOG.warn("node {} cannot join: {}", Names.quote(joiner.greeting().name()), why.getMessage());
    term.channel.tell(joiner.door(), ToNode.End.refused(why));
  }

  /** Says whether it was the clock's own node that has left. */
  private boolean letLeave(CatchUp.Asked asked) {
    ActorRef door = asked.host();
    Optional<Integer> node = nodes.numberOf(door);
    if (node.isEmpty()) {
      return false;
    }
    if (nodes.present().size() == 1) {
      refuse(asked, "this is the only node, so it cannot leave; close the simulation instead");
      return false;
    }
    boolean isClock = door.equals(term.premises.exchange().door);
    Optional<Optional<String>> stuck =
        atBoundary(
            world -> {
              Optional<String> dimension = mover.empty(world, node.get());
              if (dimension.isEmpty()) {
                nodes.dismiss(node.get());
                if (isClock) {
                  handOver(world);
                }
              }
              return dimension;
            });
    if (stuck.isPresent() && stuck.get().isPresent()) {
      retryOrRefuse(asked, stuck.get().get());
      return false;
    }
    if (isClock ? !handedOver : stuck.isEmpty()) {
      return false;
    }
    handshakes.ignore(door);
    if (!isClock) {
      seeOff(door);
    }
    end(
        List.of(door),
        new ToNode.End(
            isClock ? null : term.history.status(term.window()),
            null,
            null,
            null,
            "this node has left the cluster, and has none of the world",
            true));
    return isClock;
  }

  /** It may still have to write its share of a save, and to hear of outcomes. */
  private void seeOff(ActorRef door) {
    term.window()
        .saver()
        .pending()
        .ifPresent(
            save ->
                CompletableFuture.anyOf(save.ended, term.over)
                    .handle((done, thrown) -> true)
                    .join());
    try {
      term.gateway().settle();
    } catch (TermEndedException e) {
      LOG.debug("a node was lost while another left", e);
    }
    term.gateway().dismiss(door);
  }

  /**
   * Leaves all that only the clock has with the other nodes, and ends the term at this boundary.
   */
  private void handOver(WorldState world) {
    term.history.handingOver = true;
    world.release();
    term.window().saver().finish().join();
    term.gateway().settle();
    ToNode.Handover handover =
        new ToNode.Handover(
            term.channel.term,
            SerializedWorld.of(world.snapshotOfRest()),
            term.dimensions.entries().stream().map(DimensionEntry::card).toList(),
            nodes.present().size());
    nodes.askEach(nodes.present(), node -> handover);
    handedOver = true;
    term.cutShort();
  }

  private void retryOrRefuse(CatchUp.Asked asked, String dimension) {
    long deadlineNanos =
        leaveDeadlines.computeIfAbsent(
            asked.host(), unused -> System.nanoTime() + settings.all.closeTimeout().toNanos());
    if (System.nanoTime() - deadlineNanos < 0) {
      term.farewells.add(asked);
    } else {
      refuse(
          asked,
          "this node cannot leave, since dimension %s has an anonymous job pending, whose callback cannot travel; drain() first, or use named jobs"
              .formatted(Names.quote(dimension)));
    }
  }

  private void refuse(CatchUp.Asked asked, String why) {
    leaveDeadlines.remove(asked.host());
    term.responses.post(
        asked.host(), new ToHost.Threw(asked.request().number(), new IllegalStateException(why)));
  }

  /**
   * Says whether the run is over. It is not if a node was lost first, and the next term is asked to
   * close.
   */
  private boolean close() {
    Simulation clock = term.clock;
    // Each host has been told of a failure, or will be.
    term.history.closingAfter(clock.failure().orElse(null));
    SimulationException closing = null;
    try {
      if (!term.history.wasClosed()) {
        clock.close();
      }
    } catch (SimulationException e) {
      closing = e;
    }
    SerializedWorld world = null;
    String noWorld =
        "the simulation is closed, and its world is larger than orrery.cluster.snapshot-on-close;"
            + " read it before closing, or open its save";
    try {
      if (clock.failure().isEmpty()
          && term.dimensions.survey().total(Measure.Of.BYTES) <= settings.snapshotOnClose) {
        world = SerializedWorld.of((WorldSnapshot) clock.snapshot());
      }
    } catch (IllegalStateException | TermEndedException e) {
      noWorld = String.valueOf(e.getMessage());
    }
    try {
      term.gateway().settle();
    } catch (TermEndedException e) {
      LOG.debug("a node was lost while the simulation closed", e);
    }
    if (term.over.isDone()) {
      return false;
    }
    RunStatus status = term.history.status(term.window());
    end(handshakes.everyone(), new ToNode.End(status, null, closing, world, noWorld, false));
    return true;
  }

  private void end(List<ActorRef> doors, ToNode.End how) {
    Coordinator.tellOfEnd(term.premises, doors, how);
  }

  /**
   * Does some work at the next boundary. It gives nothing if there is none, or closing is wanted
   * first.
   */
  private <T> Optional<T> atBoundary(Function<WorldState, T> work) {
    AtomicBoolean claimed = new AtomicBoolean();
    CompletableFuture<Optional<T>> done =
        term.window()
            .atBoundary(
                world -> {
                  try {
                    return claimed.getAndSet(true)
                        ? Optional.empty()
                        : Optional.of(work.apply(world));
                  } catch (RuntimeException | Error thrown) {
                    // Dimensions may be between nodes, so there is no going on from here.
                    term.fail(thrown);
                    return Optional.empty();
                  }
                });
    while (!Waiting.until(System.nanoTime() + POLL_NANOS, done)) {
      boolean isVain =
          term.over.isDone() || term.window().progress().failure() != null || wantsToClose();
      if (isVain && !claimed.getAndSet(true)) {
        return Optional.empty();
      }
    }
    return done.join();
  }
}
