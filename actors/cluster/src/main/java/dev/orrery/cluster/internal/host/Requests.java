package dev.orrery.cluster.internal.host;

import dev.orrery.SimulationException;
import dev.orrery.cluster.internal.protocol.Reply;
import dev.orrery.cluster.internal.protocol.RunStatus;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToHost;
import dev.orrery.cluster.internal.protocol.ToNode;
import dev.orrery.cluster.internal.protocol.Want;
import dev.orrery.cluster.internal.shard.Replica;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.cluster.internal.transport.TermChannel;
import dev.orrery.internal.tick.Failures;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * A host's calls, from their making until they are answered, by whichever clock.
 *
 * <p>Invariants:
 *
 * <ul>
 *   <li>Requests reach a clock in the order of their numbers. Each new clock is sent all that are
 *       unanswered.
 *   <li>The status is up to date before a caller hears of anything that it speaks of.
 *   <li>Each request's taker is called under this object's lock, so it must not wait.
 * </ul>
 */
public final class Requests {
  /** Tells this host's input from any other, in the journal. */
  public final long sender = UUID.randomUUID().getLeastSignificantBits();

  /** Completes when a clock first takes requests, or the run is over here. */
  public final CompletableFuture<Boolean> started = new CompletableFuture<>();

  /** Completes when the run has failed, or is over here. */
  final CompletableFuture<Boolean> stopped = new CompletableFuture<>();

  private final NavigableMap<Long, Pending> pending = new TreeMap<>();
  private long lastNumber;
  private @Nullable Line line;
  private volatile @Nullable RunStatus status;
  private volatile @Nullable SimulationException failure;
  private volatile ToNode.@Nullable End end;

  /** The way to the clock of a term. */
  public record Line(TermChannel channel, ActorRef clock) {}

  /** Takes the news of one request. */
  interface Taker {
    void take(ToHost.Item item);

    /** The world stands for it. It must see to it that the loan is answered. */
    default void borrow(Loan loan) {
      loan.giveBack(false);
    }

    /** The run is over here, or for a caller that waits has failed. No more will come. */
    void stop();

    /** The last of some items has been taken. */
    default void flush() {}
  }

  private static final class Pending {
    final long tick;
    final Taker taker;
    Want want;

    Pending(long tick, Want want, Taker taker) {
      this.tick = tick;
      this.want = want;
      this.taker = taker;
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

  /** Sends a request now, or to the next clock, and gives its number. */
  synchronized long open(Want want, Taker taker) {
    long number = ++lastNumber;
    if (end != null || (failure != null && !outlastsFailure(want))) {
      taker.stop();
      return number;
    }
    Pending request = new Pending(status == null ? 0 : status.tick(), want, taker);
    pending.put(number, request);
    if (line != null) {
      line.channel.tell(line.clock, requestOf(number, request));
    }
    return number;
  }

  /** Forgets a request that is done, though the clock does not say so. */
  synchronized void forget(long number) {
    pending.remove(number);
  }

  synchronized void withdraw(long number) {
    if (pending.remove(number) != null && line != null) {
      line.channel.tell(line.clock, new ToClock.Withdraw(number));
    }
  }

  /** Holds requests back, until another clock takes them. */
  public synchronized void disconnect() {
    line = null;
  }

  /** Gives all that is unanswered, and from now on sends each request as it is made. */
  public synchronized Reply connect(Line to, RunStatus first) {
    line = to;
    learn(first);
    started.complete(true);
    List<ToClock.Request> unanswered = new ArrayList<>();
    pending.forEach((number, request) -> unanswered.add(requestOf(number, request)));
    return new Reply.Unanswered(unanswered);
  }

  public synchronized void take(ToHost.ResponseBatch responses) {
    // A caller hears of a failure only once it has had the answers that came before it.
    status = later(responses.status());
    Set<Taker> touched = new LinkedHashSet<>();
    for (ToHost.Item item : responses.items()) {
      Pending request = pending.get(item.request());
      if (request != null && item instanceof ToHost.Accepted accepted) {
        request.want =
            request.want instanceof Want.Run run
                ? new Want.Run(run.hasCondition(), false)
                : new Want.StepsUpTo(accepted.endTick());
      } else if (request != null) {
        if (item instanceof ToHost.Answered || item instanceof ToHost.Threw) {
          pending.remove(item.request());
        }
        noteFailure(responses.status().failure());
        request.taker.take(item);
        touched.add(request.taker);
      }
    }
    touched.forEach(Taker::flush);
    learn(responses.status());
  }

  /** Hands the world to the caller that asked for it, if that still waits. */
  public synchronized void lend(Delivery call, Replica mirror) {
    ToHost.Lend lend = (ToHost.Lend) call.message();
    Pending request = pending.get(lend.request());
    if (request == null || line == null || line.channel.term != call.term()) {
      call.reply(Reply.DONE);
      return;
    }
    learn(lend.status());
    request.taker.borrow(new Loan(call, line, mirror));
  }

  /** The run is over here. Only the first such news counts. */
  public synchronized void end(ToNode.End how) {
    if (end == null) {
      line = null;
      if (how.status() != null) {
        status = later(how.status());
        noteFailure(how.status().failure());
      }
      noteFailure(how.failure());
      end = how;
      List<Pending> left = List.copyOf(pending.values());
      pending.clear();
      left.forEach(request -> request.taker.stop());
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
        if (!outlastsFailure(request.want)) {
          all.remove();
          request.taker.stop();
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
  private static boolean outlastsFailure(Want want) {
    return want instanceof Want.Input
        || want instanceof Want.Listen
        || want == Want.Plain.CLOSE
        || want == Want.Plain.SAVE
        || want == Want.Plain.AWAIT_SAVES;
  }

  private static ToClock.Request requestOf(long number, Pending request) {
    return new ToClock.Request(number, request.tick, request.want);
  }
}
