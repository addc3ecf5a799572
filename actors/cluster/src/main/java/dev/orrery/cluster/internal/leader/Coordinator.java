package dev.orrery.cluster.internal.leader;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.cluster.internal.transport.TermEndedException;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.tick.Failures;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.internal.host.SimulationHandle;
import dev.orrery.runtime.internal.thread.Daemons;
import dev.orrery.runtime.internal.thread.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What Pekko's singleton does, on the oldest node: it leads one term after another, on a thread of
 * its own, until the run is over or the singleton moves.
 */
public final class Coordinator {
  private static final Logger LOG = LoggerFactory.getLogger(Coordinator.class);
  private static final long LOOK_MILLIS = 50;

  /** Completes when it has let go of all that it held. */
  public final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final NodeContext premises;
  private final Handshakes handshakes;
  private final Semaphore signal = new Semaphore(0);
  private volatile @Nullable Term term;
  private volatile boolean stopped;
  private int joinedSoFar;

  public Coordinator(NodeContext premises) {
    this.premises = premises;
    handshakes = new Handshakes(premises);
  }

  public void start() {
    Daemons.named("orrery-coordinator").newThread(this::lead).start();
  }

  // Any thread may call these, and none waits.

  public void stop() {
    stopped = true;
    handshakes.close();
    Optional.ofNullable(term).ifPresent(Term::cutShort);
    signal.release();
  }

  /** A member is gone for good. This must come before the calls to it fail. */
  public void lost(ActorRef door) {
    Term current = term;
    if (current != null && current.nodes.numberOf(door).isPresent()) {
      current.cutShort();
    }
  }

  public void take(Delivery call) {
    Term current = term;
    if (current != null && current.channel.term == call.term()) {
      current.take(call);
    }
  }

  public Optional<SimulationHandle> window() {
    return Optional.ofNullable(term).flatMap(Term::findWindow);
  }

  public void checkOutside(String method) {
    Optional.ofNullable(term).ifPresent(current -> current.checkOutside(method));
  }

  /** Tells nodes that the run is over for them. This node is the last, since it then shuts down. */
  static void tellOfEnd(NodeContext premises, List<ActorRef> doors, ToNode.End how) {
    TermChannel channel = new TermChannel(premises.exchange(), 0);
    ActorRef own = premises.exchange().door;
    CompletableFuture<?>[] told =
        doors.stream()
            .filter(door -> !door.equals(own))
            .map(door -> channel.ask(door, how))
            .toArray(CompletableFuture<?>[]::new);
    Waiting.until(
        System.nanoTime() + 2 * premises.settings().lostAfter.toNanos(),
        CompletableFuture.allOf(told));
    if (doors.contains(own)) {
      channel.tell(own, how);
    }
  }

  private void lead() {
    try {
      long deadlineNanos = System.nanoTime() + premises.settings().joinTimeout.toNanos();
      boolean isOver = false;
      while (!stopped && !isOver) {
        List<Handshakes.Candidate> candidates = gather(deadlineNanos);
        isOver = !candidates.isEmpty() && lead(candidates);
      }
    } catch (RuntimeException | Error thrown) {
      if (!stopped) {
        tellOfEnd(premises, handshakes.everyone(), ToNode.End.failed(thrown));
      }
    } finally {
      ended.complete(true);
    }
  }

  /** The nodes for a term, or none if it cannot begin yet. */
  private List<Handshakes.Candidate> gather(long deadlineNanos) {
    List<Handshakes.Candidate> candidates;
    try {
      candidates = handshakes.candidates();
    } catch (TermEndedException lostMeanwhile) {
      candidates = List.of();
    }
    int wanted = premises.settings().nodes;
    if (candidates.size() >= wanted
        || candidates.stream().anyMatch(each -> each.greeting().hasRun())) {
      return candidates;
    }
    if (candidates.size() > joinedSoFar) {
      joinedSoFar = candidates.size();
      LOG.info("{} of {} nodes have joined, and the world waits for the rest", joinedSoFar, wanted);
    }
    if (!candidates.isEmpty() && System.nanoTime() - deadlineNanos > 0) {
      throw new SimulationException(
          "only %s of %s nodes had joined after %s ms: %s (orrery.cluster.nodes and join-timeout)"
              .formatted(
                  candidates.size(),
                  wanted,
                  premises.settings().joinTimeout.toMillis(),
                  Names.list(candidates.stream().map(each -> each.greeting().name()).toList())),
          null);
    }
    rest();
    return List.of();
  }

  /** Leads one term, and says whether that was this node's last. */
  private boolean lead(List<Handshakes.Candidate> candidates) {
    long number =
        1
            + Math.max(
                newestEpoch(),
                candidates.stream().mapToLong(each -> each.greeting().term()).max().orElse(0));
    Term current =
        new Term(
            premises,
            number,
            candidates.stream().map(Handshakes.Candidate::asColleague).toList(),
            signal::release);
    term = current;
    if (stopped || candidates.stream().anyMatch(each -> premises.exchange().isLost(each.door()))) {
      current.cutShort();
    }
    boolean isOver = false;
    try {
      current.begin();
      LOG.info(
          "node {} has the clock of {} node{}",
          Names.quote(premises.name()),
          candidates.size(),
          candidates.size() == 1 ? "" : "s");
      for (Reign reign = new Reign(current, handshakes);
          !isOver && !current.over.isDone();
          rest()) {
        isOver = reign.attend();
      }
    } catch (RuntimeException | Error thrown) {
      current.fail(thrown);
    } finally {
      current.cleanUp();
    }
    Throwable trouble = current.trouble();
    if (trouble != null && !isOver) {
      throw Failures.unchecked(trouble);
    }
    handshakes.refresh();
    return isOver;
  }

  private long newestEpoch() {
    Optional<Path> folder = premises.settings().folder;
    try {
      return folder.isPresent() ? Epoch.newestIn(folder.get()) : 0;
    } catch (IOException e) {
      throw new SaveException("cannot read the saves in " + folder.orElseThrow() + ": " + e, e);
    }
  }

  private void rest() {
    try {
      if (signal.tryAcquire(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
        signal.drainPermits();
      }
    } catch (InterruptedException e) {
      stop();
    }
  }
}
