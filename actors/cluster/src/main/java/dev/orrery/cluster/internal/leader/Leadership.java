package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.NodeContext;
import dev.orrery.internal.base.Names;
import dev.orrery.persistence.SaveException;
import dev.orrery.persistence.internal.store.Epoch;
import dev.orrery.runtime.internal.host.SimulationHandle;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Props;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's time as the oldest member: the {@link Leader} actor, and its current term, which other
 * threads must be able to end at once. Any thread may call it.
 */
public final class Leadership {
  private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

  /** Completes when the leader has let go of all that it held. */
  public final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Completes when the leader is told to stop. */
  final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private final NodeContext context;
  private final ActorRef<Leader.Command> actor;
  private volatile @Nullable Term term;
  private volatile ToNode.@Nullable End ownEnd;

  public Leadership(NodeContext context) {
    this.context = context;
    actor =
        context
            .system()
            .systemActorOf(
                Leader.create(context, this), "orrery-leader-" + UUID.randomUUID(), Props.empty());
  }

  public void membersChanged() {
    actor.tell(new Leader.Wake());
  }

  public void stop() {
    stopped.complete(true);
    actor.tell(new Leader.Stop());
    Optional.ofNullable(term).ifPresent(Term::cutShort);
  }

  /** A member is gone for good. This must come before the calls to it fail. */
  public void lost(NodeId node) {
    Term current = term;
    if (current != null && current.needs(node)) {
      current.cutShort();
    }
  }

  /**
   * Lets go of the last term, unless the actor has, as it cannot once its system has ended. It
   * waits.
   */
  public void cleanUp() {
    if (!ended.isDone()) {
      Optional.ofNullable(term).ifPresent(Term::cleanUp);
    }
  }

  public void take(Delivery delivery) {
    inForce(delivery.term()).ifPresent(current -> current.take(delivery));
  }

  /**
   * How the run ends for this node, once the leader only waits for the others to hear of theirs.
   */
  public Optional<ToNode.End> ownEnd() {
    return Optional.ofNullable(ownEnd);
  }

  public Optional<SimulationHandle> handle() {
    return Optional.ofNullable(term).flatMap(Term::findHandle);
  }

  public void checkOutside(String method) {
    Optional.ofNullable(term).ifPresent(current -> current.checkOutside(method));
  }

  void willEnd(ToNode.End how) {
    ownEnd = how;
  }

  @Nullable Term term() {
    return term;
  }

  /** The term of that number, unless it is over. */
  Optional<Term> inForce(long number) {
    return Optional.ofNullable(term)
        .filter(own -> own.channel.term == number && !own.over.isDone());
  }

  /** Starts a term, and waits until its hosts are served or it is over. */
  Term begin(List<Handshakes.Candidate> candidates, ActorRef<Leader.Command> leader) {
    long number =
        1
            + Math.max(
                newestEpoch(),
                candidates.stream().mapToLong(each -> each.greeting().term()).max().orElse(0));
    Term next =
        new Term(
            context,
            number,
            candidates.stream().map(Handshakes.Candidate::asMember).toList(),
            leader);
    term = next;
    if (stopped.isDone()
        || candidates.stream().anyMatch(each -> context.transport().isLost(each.id()))) {
      next.cutShort();
    }
    try {
      next.begin();
      LOG.info(
          "node {} has the clock of {} node{}",
          Names.quote(context.name()),
          candidates.size(),
          candidates.size() == 1 ? "" : "s");
    } catch (RuntimeException | Error thrown) {
      next.fail(thrown);
    }
    return next;
  }

  private long newestEpoch() {
    Optional<Path> folder = context.settings().folder;
    try {
      return folder.isPresent() ? Epoch.newestIn(folder.get()) : 0;
    } catch (IOException e) {
      throw new SaveException("cannot read the saves in " + folder.orElseThrow() + ": " + e, e);
    }
  }
}
