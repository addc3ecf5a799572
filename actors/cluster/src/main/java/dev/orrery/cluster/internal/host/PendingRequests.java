package dev.orrery.cluster.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.NodeId;
import dev.orrery.cluster.internal.protocol.RemoteCall;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.shard.Replica;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.world.HostRequest;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A host's calls, from their making until they are answered, by whichever leader.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Requests reach a leader in the order of their numbers. Each new leader is sent all that are
 *       unanswered.
 *   <li>The status is up to date before a caller hears of anything that it speaks of.
 *   <li>Each request's handler is called under this object's lock, so it must not wait.
 * </ul>
 */
public final class PendingRequests {
  /** Tells this host's input from any other, in the journal. */
  public final long sender = UUID.randomUUID().getLeastSignificantBits();

  /** Completes when a clock first takes requests, or the run is over here. */
  public final CompletableFuture<Boolean> started = new CompletableFuture<>();

  /** Completes when the run has failed, or is over here. */
  final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private final NavigableMap<Long, Pending> pending = new TreeMap<>();
  private long lastNumber;
  private @Nullable Route route;
  private volatile @Nullable RunStatus status;
  private volatile @Nullable SimulationException failure;
  private volatile ToNode.@Nullable End end;

  /** The way to the leader of a term. */
  public record Route(TermChannel channel, NodeId leader) {}

  /** Takes the responses to one request. */
  interface Handler {
    void take(ToHost.Item item);

    /** The world stands for it. It must see to it that the loan is answered. */
    default void borrow(RemoteRead loan) {
      loan.giveBack(false);
    }

    /** The run is over here, or for a caller that waits has failed. No more will come. */
    void stop();

    /** The last of some items has been taken. */
    default void flush() {}

    /** A new leader goes on from that save, or with 0 from none. */
    default void resumeFrom(long save) {}
  }

  private static final class Pending {
    final long tick;
    final Handler handler;
    RemoteCall call;

    Pending(long tick, RemoteCall call, Handler handler) {
      this.tick = tick;
      this.call = call;
      this.handler = handler;
    }
  }

  public @Nullable RunStatus status() {
    return status;
  }

  @Nullable SimulationException failure() {
    return failure;
  }

  ToNode.@Nullable End end() {
    return end;
  }

  /** No request before this one is unanswered. */
  public synchronized long oldest() {
    return pending.isEmpty() ? lastNumber + 1 : pending.firstKey();
  }

  /** Sends a request now, or to the next leader, and gives its number. */
  synchronized long open(RemoteCall call, Handler handler) {
    long number = ++lastNumber;
    if (end != null || (failure != null && !outlastsFailure(call))) {
      handler.stop();
      return number;
    }
    Pending request = new Pending(status == null ? 0 : status.tick(), call, handler);
    pending.put(number, request);
    if (route != null) {
      route.channel.tell(route.leader, requestOf(number, request));
    }
    return number;
  }

  /** Forgets a request that is done, though the clock does not say so. */
  synchronized void forget(long number) {
    pending.remove(number);
  }

  synchronized void withdraw(long number) {
    if (pending.remove(number) != null && route != null) {
      route.channel.tell(route.leader, new ToClock.Withdraw(number));
    }
  }

  /** Holds requests back, until another leader takes them. */
  public synchronized void disconnect() {
    route = null;
  }

  /** Says which save a new leader goes on from, before it makes any of its own. */
  public synchronized void resumeFrom(long save) {
    List.copyOf(pending.values()).forEach(request -> request.handler.resumeFrom(save));
  }

  /** Gives all that is unanswered, and from now on sends each request as it is made. */
  public synchronized List<ToClock.Request> connect(Route to, RunStatus first) {
    route = to;
    learn(first);
    started.complete(true);
    List<ToClock.Request> unanswered = new ArrayList<>();
    pending.forEach((number, request) -> unanswered.add(requestOf(number, request)));
    return unanswered;
  }

  public synchronized void take(ToHost.ResponseBatch responses) {
    // A caller hears of a failure only once it has had the answers that came before it.
    status = later(responses.status());
    Set<Handler> touched = new LinkedHashSet<>();
    for (ToHost.Item item : responses.items()) {
      Pending request = pending.get(item.request());
      if (request != null && item instanceof ToHost.Accepted accepted) {
        request.call =
            request.call instanceof RemoteCall.Run run
                ? new RemoteCall.Run(run.hasCondition(), false)
                : new RemoteCall.StepsUpTo(accepted.endTick());
      } else if (request != null) {
        if (item instanceof ToHost.Answered || item instanceof ToHost.Threw) {
          pending.remove(item.request());
        }
        noteFailure(responses.status().failure());
        request.handler.take(item);
        touched.add(request.handler);
      }
    }
    touched.forEach(Handler::flush);
    learn(responses.status());
  }

  /** Hands the world to the caller that asked for it, if that still waits. */
  public synchronized void lend(Delivery call, Replica replica) {
    ToHost.Lend lend = (ToHost.Lend) call.message();
    Pending request = pending.get(lend.request());
    if (request == null || route == null || route.channel.term != call.term()) {
      call.reply(false);
      return;
    }
    learn(lend.status());
    request.handler.borrow(new RemoteRead(call, route, replica));
  }

  /** The run is over here. Only the first such news counts. */
  public synchronized void end(ToNode.End how) {
    if (end == null) {
      route = null;
      if (how.status() != null) {
        status = later(how.status());
        noteFailure(how.status().failure());
      }
      noteFailure(how.failure());
      end = how;
      List<Pending> left = List.copyOf(pending.values());
      pending.clear();
      left.forEach(request -> request.handler.stop());
      stopped.complete(true);
      started.complete(true);
    }
  }

  private void learn(RunStatus news) {
    status = later(news);
    noteFailure(news.failure());
    if (failure != null) {
      for (Iterator<Pending> all = pending.values().iterator(); all.hasNext(); ) {
        Pending request = all.next();
        if (!outlastsFailure(request.call)) {
          all.remove();
          request.handler.stop();
        }
      }
      stopped.complete(true);
    }
  }

  private RunStatus later(RunStatus news) {
    return status == null || RunStatus.BY_AGE.compare(news, status) > 0 ? news : status;
  }

  private void noteFailure(@Nullable Throwable cause) {
    if (failure == null && cause != null) {
      failure = Failures.asStop(cause);
    }
  }

  /** The clock still answers these. */
  private static boolean outlastsFailure(RemoteCall call) {
    return call.forwards(HostRequest.Input.class)
        || call.forwards(HostRequest.Save.class)
        || call.forwards(HostRequest.AwaitSaves.class)
        || call instanceof RemoteCall.Listen
        || call == RemoteCall.Plain.CLOSE;
  }

  private static ToClock.Request requestOf(long number, Pending request) {
    return new ToClock.Request(number, request.tick, request.call);
  }
}
