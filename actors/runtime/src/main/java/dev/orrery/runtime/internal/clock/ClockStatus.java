package dev.orrery.runtime.internal.clock;

import dev.orrery.SimulationException;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.world.WorldState;
import dev.orrery.runtime.Stats;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * What the clock tells other threads. They read it with no message, so it answers even while every
 * thread of the runtime is stuck.
 */
public final class ClockStatus {
  /** Completes when the clock has run the start hooks. */
  public final CompletableFuture<Boolean> started = new CompletableFuture<>();

  /** Completes when the clock has ended, for whatever reason, and touches the world no more. */
  public final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  private final Set<CompletableFuture<?>> calls = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable SimulationException> failure = new AtomicReference<>();
  private volatile Figures figures;
  private volatile boolean running;
  private volatile boolean stepping;
  private volatile OptionalLong awaitingSinceNanos = OptionalLong.empty();

  private volatile OptionalLong busySinceNanos = OptionalLong.empty();

  private volatile @Nullable Turn turn;

  /** The clock's own work at a boundary. */
  public record Turn(Thread thread, long sinceNanos) {}

  /** The figures at one boundary. */
  public record Figures(
      long tick, long ticks, long skippedTicks, Teleports.Counts traffic, Duration lastTickTime)
      implements Stats {
    @Override
    public String toString() {
      return "%s ticks, %s skipped; %s entities arrived, %s returned"
          .formatted(ticks, skippedTicks, arrived(), returned());
    }

    @Override
    public long departed() {
      return traffic.departed();
    }

    @Override
    public long arrived() {
      return traffic.arrived();
    }

    @Override
    public long returned() {
      return traffic.returned();
    }
  }

  public ClockStatus(long tick) {
    figures = new Figures(tick, 0, 0, Teleports.Counts.NONE, Duration.ZERO);
    track(started);
  }

  public Figures figures() {
    return figures;
  }

  public boolean isRunning() {
    return running;
  }

  public boolean isStepping() {
    return stepping;
  }

  public @Nullable Turn turn() {
    return turn;
  }

  /** When the tick under way began, or the start or stop hooks or the host's commands did. */
  public OptionalLong busySinceNanos() {
    return busySinceNanos;
  }

  /** Since when the next tick has been waiting for jobs, if it is. */
  public OptionalLong awaitingSinceNanos() {
    return awaitingSinceNanos;
  }

  public @Nullable SimulationException failure() {
    return failure.get();
  }

  /** Since when the tick under way has run, or the next has waited for its jobs. */
  public OptionalLong heldSinceNanos() {
    OptionalLong awaiting = awaitingSinceNanos;
    return awaiting.isPresent() ? awaiting : busySinceNanos;
  }

  /** Whether the clock has failed or ended, and so will answer nothing more. */
  public boolean isOver() {
    return failure() != null || ended.isDone();
  }

  /** Sees to it that a reply comes, even if the clock fails or ends without giving one. */
  // Forgetting a call cannot fail, and futures are told apart by identity.
  @SuppressWarnings({"FutureReturnValueIgnored", "CollectionUndefinedEquality"})
  public void track(CompletableFuture<?> reply) {
    calls.add(reply);
    reply.whenComplete((result, thrown) -> calls.remove(reply));
    if (isOver()) {
      refuseCalls();
    }
  }

  /** Records a failure, and says whether any caller was there to hear of it. */
  public boolean fail(SimulationException cause) {
    failure.compareAndSet(null, cause);
    boolean heard = calls.stream().anyMatch(call -> !call.isDone());
    refuseCalls();
    return heard;
  }

  void end() {
    ended.complete(true);
    refuseCalls();
  }

  void setRunning(boolean isRunning) {
    running = isRunning;
  }

  void setStepping(boolean isStepping) {
    stepping = isStepping;
  }

  void clockWorks(long nowNanos) {
    if (turn == null) {
      turn = new Turn(Thread.currentThread(), nowNanos);
    }
  }

  void clockRests() {
    if (turn != null) {
      turn = null;
    }
  }

  public void setBusy(long sinceNanos) {
    busySinceNanos = OptionalLong.of(sinceNanos);
  }

  public void setAwaitingJobs(boolean awaiting, long nowNanos) {
    if (awaiting != awaitingSinceNanos.isPresent()) {
      awaitingSinceNanos = awaiting ? OptionalLong.of(nowNanos) : OptionalLong.empty();
    }
  }

  public void setIdle() {
    busySinceNanos = OptionalLong.empty();
  }

  /** A replay may have taken the world past the tick that it was made at. */
  public void publishStart(long tick) {
    figures = new Figures(tick, 0, 0, Teleports.Counts.NONE, Duration.ZERO);
    started.complete(true);
  }

  /** Commands teleport between ticks too. */
  void publishTraffic(Teleports.Counts traffic) {
    Figures last = figures;
    if (!traffic.equals(last.traffic)) {
      figures = new Figures(last.tick, last.ticks, last.skippedTicks, traffic, last.lastTickTime);
    }
  }

  void publishTick(WorldState world, long skippedTicks, long nowNanos) {
    figures =
        new Figures(
            world.finishedTick(),
            figures.ticks + 1,
            skippedTicks,
            world.traffic(),
            Duration.ofNanos(nowNanos - busySinceNanos.orElseThrow()));
  }

  /** A call that the clock will never answer gets the failure, or else is cancelled. */
  private void refuseCalls() {
    SimulationException cause = failure();
    for (CompletableFuture<?> call : calls) {
      if (cause == null) {
        call.cancel(false);
      } else {
        call.completeExceptionally(cause);
      }
    }
  }
}
