package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Simulation;
import dev.orrery.runtime.internal.save.Saver;
import dev.orrery.runtime.internal.thread.Waiting;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The steps that change who is in a running term: a node joins or leaves, or the run is closed.
 * Each waits for the clock and the nodes, so the leader runs one at a time, off its own thread.
 */
final class Reconfiguration {
  private static final Logger LOG = LoggerFactory.getLogger(Reconfiguration.class);

  /** Completes when a host wants to close, which a step that waits for a boundary gives way to. */
  private final CompletableFuture<?> closeWanted;

  private final Term term;
  private final Nodes nodes;

  /** What has come of a request to leave. */
  sealed interface Departure {}

  /** The node is out, and is to be told so. */
  record Left(ToNode.End notice) implements Departure {}

  /** A dimension has an anonymous job pending, so it cannot move yet. */
  record Blocked(String dimension) implements Departure {}

  /** The node stays: it was refused, or the term or the world has ended first. */
  record Stayed() implements Departure {}

  Reconfiguration(Term term, CompletableFuture<?> closeWanted) {
    this.closeWanted = closeWanted;
    this.term = term;
    nodes = term.nodes;
  }

  /** Gives a new node its share of the world, and says whether it was refused. */
  boolean admit(Handshakes.Candidate joiner) {
    NodeId id = joiner.id();
    SimulationException failure = term.handle().progress().failure();
    ToNode.NodeState state;
    try {
      if (failure != null) {
        throw new SimulationException(
            "the cluster's simulation has failed: " + failure.getMessage(), failure);
      }
      state = TermChannel.await(term.channel.ask(id, new ToNode.StartTerm()));
      TermChannel.await(
          term.channel.ask(id, new ToNode.Open(term.handle().world().seed(), false, 0)));
    } catch (TermEndedException e) {
      LOG.debug("a node was lost as it joined", e);
      return false;
    } catch (RuntimeException why) {
      LOG.warn("node {} cannot join: {}", Names.quote(joiner.greeting().name()), why.getMessage());
      term.channel.tell(id, ToNode.End.refused(why));
      return true;
    }
    atBoundary(
        world -> {
          world.shards().askAll(new ShardRequest.Recall());
          nodes.add(joiner.asMember());
          if (term.context.transport().isLost(id)) {
            term.cutShort();
          }
          // It is served first, so that it knows of the run before it holds any of it. Its start
          // has not returned until then, so it has no requests yet.
          term.serve(id, state.sender(), term.history.status(term.handle()));
          new Rebalancer(nodes, world).fill(nodes.all().size() - 1);
          return true;
        });
    return false;
  }

  /** Hands a node's dimensions to the others, and the run too if it is the leader's own. */
  Departure letLeave(Gateway.Asked asked) {
    NodeId id = asked.host();
    Optional<Integer> node = nodes.numberOf(id);
    if (node.isEmpty()) {
      return new Stayed();
    }
    if (nodes.present().size() == 1) {
      refuse(asked, "this is the only node, so it cannot leave; close the simulation instead");
      return new Stayed();
    }
    Optional<String> tooLarge =
        atBoundary(world -> new Rebalancer(nodes, world).tooLargeOn(node.get()))
            .flatMap(any -> any);
    if (tooLarge.isPresent()) {
      refuse(
          asked,
          "dimension %s is too large to hand over; save, and end this node's process, so that another loads it"
              .formatted(Names.quote(tooLarge.get())));
      return new Stayed();
    }
    boolean isLeader = id.equals(term.context.transport().self);
    Optional<Optional<String>> blocked =
        atBoundary(
            world -> {
              world.shards().askAll(new ShardRequest.Recall());
              Optional<String> dimension = new Rebalancer(nodes, world).empty(node.get());
              if (dimension.isEmpty()) {
                nodes.dismiss(node.get());
                if (isLeader) {
                  handOver(world);
                }
              }
              return dimension;
            });
    if (blocked.isEmpty() || blocked.get().isPresent()) {
      return blocked.isEmpty() ? new Stayed() : new Blocked(blocked.get().get());
    }
    if (!isLeader) {
      finishWith(id);
    }
    return new Left(
        new ToNode.End(
            isLeader ? null : term.history.status(term.handle()),
            null,
            null,
            null,
            "this node has left the cluster, and has none of the world",
            true));
  }

  void refuse(Gateway.Asked asked, String why) {
    term.gateway()
        .responses
        .post(
            asked.host(),
            new ToHost.Threw(asked.request().number(), new IllegalStateException(why)));
  }

  /**
   * Closes the world. It gives nothing if a node was lost first, and the next term is asked to
   * close.
   */
  Optional<ToNode.End> close() {
    Simulation clock = term.clock;
    // Each host has heard of a failure, or will.
    term.history.closingAfter(clock.failure().orElse(null));
    SimulationException closing = null;
    try {
      if (!term.history.wasClosed()) {
        clock.close();
      }
    } catch (SimulationException e) {
      closing = e;
    }
    WorldSnapshot.Serialized world = null;
    String noWorld =
        "the simulation is closed, and its world is larger than orrery.cluster.snapshot-on-close;"
            + " read it before closing, or open its save";
    try {
      Shards shards = term.handle().world().shards();
      if (clock.failure().isEmpty()
          && shards.source().bytesWithValues() <= term.context.settings().snapshotOnClose) {
        world = ((WorldSnapshot) clock.snapshot()).pack();
      }
    } catch (IllegalStateException | TermEndedException e) {
      noWorld = String.valueOf(e.getMessage());
    }
    settleHosts();
    return term.over.isDone()
        ? Optional.empty()
        : Optional.of(
            new ToNode.End(
                term.history.status(term.handle()), null, closing, world, noWorld, false));
  }

  /** A node that leaves may still have to write its share of a save, and to hear of outcomes. */
  private void finishWith(NodeId leaver) {
    term.handle().saver().pending().ifPresent(save -> Waiting.forAny(save.ended, term.over));
    settleHosts();
    term.gateway().dismiss(leaver);
  }

  private void settleHosts() {
    try {
      term.gateway().settle();
    } catch (TermEndedException e) {
      LOG.debug("a node was lost before every host had its outcomes", e);
    }
  }

  /**
   * Leaves all that only the leader has with the other nodes, and ends the term at this boundary.
   */
  private void handOver(WorldState world) {
    term.history.handingOver = true;
    world.release();
    boolean lostEvents = finishSaving();
    term.gateway().settle();
    if (lostEvents) {
      LOG.warn("the leader cannot save as it leaves, so the others go back to the last save");
    } else {
      ToNode.Handover handover =
          new ToNode.Handover(
              term.channel.term,
              world.snapshotOfRest().pack(),
              world.entries().stream().map(DimensionEntry::info).toList(),
              nodes.present().size());
      nodes.callAll(node -> handover);
    }
    term.cutShort();
  }

  /**
   * Makes the save that any events wait for, since a handover does not carry them. It says whether
   * that has failed, so that only running their ticks again can bring them back.
   */
  private boolean finishSaving() {
    Saver saver = term.handle().saver();
    boolean eventsWait = term.gateway().eventsAwaitASave();
    if (eventsWait) {
      saver.request();
      saver.offerFinal();
    }
    return Waiting.join(saver.finish()).isPresent() && eventsWait;
  }

  /**
   * Does some work at the next boundary. It gives nothing if there is none, or closing is wanted
   * first.
   */
  private <T> Optional<T> atBoundary(Function<WorldState, T> work) {
    AtomicBoolean claimed = new AtomicBoolean();
    CompletableFuture<Optional<T>> done =
        term.handle()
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
    CompletableFuture<?> doneOrFailed = done.copy();
    term.handle().progress().track(doneOrFailed);
    Waiting.forAny(doneOrFailed, term.over, closeWanted);
    return claimed.getAndSet(true) ? Waiting.join(done) : Optional.empty();
  }
}
