package dev.orrery.cluster.internal.shard;

import dev.orrery.cluster.internal.protocol.Message;
import dev.orrery.cluster.internal.protocol.ToClock;
import dev.orrery.cluster.internal.protocol.ToShard;
import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.cluster.internal.setup.ClusterSettings;
import dev.orrery.cluster.internal.transport.Delivery;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.tick.Round;
import dev.orrery.runtime.internal.host.ActorRuntime;
import dev.orrery.runtime.internal.host.Watchdog;
import dev.orrery.runtime.internal.metrics.LaneLoad;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The dimensions that one node holds, from one start to the next loss. Any thread may call it, and
 * no call waits. All is done as its foreman's work, in the order in which it came.
 */
public final class Shard {
  private final Ground ground;
  private final Phases phases;
  private final CommandParts commands;
  private final Questions questions;
  private final Moves moves;
  private final Duration closeTimeout;
  private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
  private final AtomicBoolean dismissed = new AtomicBoolean();

  private volatile @Nullable ShardSaves shares;
  private boolean hadStalls;

  public Shard(
      ModelDef model,
      long seed,
      ClusterSettings settings,
      ActorRuntime runtime,
      ShardAssignment duty) {
    ground = new Ground(model, seed, settings.isJournaled(), runtime, duty);
    phases = new Phases(ground);
    commands = new CommandParts(ground);
    questions = new Questions(ground);
    moves = new Moves(ground, settings.all.saves().store());
    closeTimeout = settings.all.closeTimeout();
    shares = duty.epoch().map(ShardSaves::new).orElse(null);
    ground.foreman.onWake(
        () -> {
          if (!dismissed.get()) {
            phases.goOn();
          }
        });
  }

  /** Goes on as it is under a clock that has been handed over. */
  public void reassign(ShardAssignment duty) {
    Optional.ofNullable(shares).ifPresent(ShardSaves::close);
    shares = duty.epoch().map(ShardSaves::new).orElse(null);
    ground.duty = duty;
  }

  public void take(Delivery call) {
    if (call.message() instanceof ToShard.WriteShare order) {
      call.replyAfter(Objects.requireNonNull(shares).write(order));
    } else {
      inTurn(mirror -> work(call));
    }
  }

  /** Does something once all that came before it is done. */
  public void inTurn(Consumer<Replica> work) {
    ground.foreman.execute(
        () -> {
          if (!dismissed.get()) {
            work.accept(ground.mirror);
          }
        });
  }

  public int[] ordinals() {
    return questions.ordinals();
  }

  /** The names of the nodes that it knows of. */
  public List<String> members() {
    return ground.mirror.nodes().stream()
        .filter(Update.Member::isPresent)
        .map(Update.Member::name)
        .toList();
  }

  /** Tells the clock what it has on its hands, if that is wanted. One thread at a time may. */
  public void pulse() {
    List<Watchdog.Sighting> stalls =
        ground.foreman.stalls().stream().map(Watchdog.Sighting.class::cast).toList();
    if (hadStalls || !stalls.isEmpty() || ground.foreman.watch.isOn()) {
      hadStalls = !stalls.isEmpty();
      List<LaneLoad> lanes =
          ground.scheduler.services().stream().map(ground.foreman.workerPool::loadOf).toList();

      ground.duty.channel().tell(ground.duty.clock(), new ToClock.Pulse(stalls, lanes));
    }
  }

  /**
   * Ends it. Start hooks may hold things outside the world, so any that have not been answered by
   * their stop hooks are now. Hooks that outlast {@code orrery.close-timeout} are given up.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Giving up cannot fail.
  public CompletableFuture<?> dismiss() {
    if (dismissed.compareAndSet(false, true)) {
      Optional.ofNullable(shares).ifPresent(ShardSaves::close);
      ground.scheduler.workerPool().dismiss();
      ground.foreman.execute(this::stopHooks);
      gone.copy()
          .orTimeout(closeTimeout.toNanos(), TimeUnit.NANOSECONDS)
          .exceptionally(
              late -> {
                abandon();
                return true;
              });
    }
    return gone;
  }

  /** Interrupts the hooks that are running, and starts no more. */
  public void abandon() {
    ground.workers.all().forEach(DimensionRunner::abandon);
    ground.workers.activities().forEach(hook -> hook.thread().interrupt());
    ground.scheduler.close();
    gone.complete(true);
  }

  private void work(Delivery call) {
    Message message = call.message();
    if (message instanceof Update update) {
      ground.apply(update);
    } else if (message instanceof ToShard.ForCommand part) {
      call.replyWith(() -> commands.take(part));
    } else if (message instanceof ToShard.Question question) {
      call.replyWith(() -> questions.answer(question));
    } else if (message instanceof ToShard.Move move) {
      moves.take(call, move);
    } else if (message instanceof ToShard.Freeze order) {
      Objects.requireNonNull(shares).freeze(order, ground);
    } else {
      phases.take(call);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // It only completes another.
  private void stopHooks() {
    commands.rollBackTo(0);
    Round round = new Round(Round.Phase.STOP, ground.started.size());
    Task stop = new Task.Stop(ground.lastTick);
    ground.started.stream()
        .filter(ground.workers::ticks)
        .forEach(ordinal -> round.add(ordinal, stop));
    ground.foreman.perform(
        round,
        () -> {
          ground.scheduler.close();
          ground.foreman.stop();
          ground.foreman.workerPool.whenGone().whenComplete((done, thrown) -> gone.complete(true));
        });
  }
}
