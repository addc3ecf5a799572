package dev.orrery.internal.world;

import dev.orrery.HookException;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.model.ModelDef.HostState;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.TickCoordinator;
import dev.orrery.internal.transaction.CommandRunner;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that comes before a world's first tick: the host's state, any replay, and the start hooks.
 */
public final class Startup {
  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

  private final LiveWorld live;
  private final TickCoordinator coordinator;
  private final CommandRunner commands;
  private final boolean isNew;
  private Map<String, Object> hostStates;
  private Runnable beforeHooks = () -> {};
  private @Nullable Replay replay;
  private Journal.@Nullable Recovery recovery;

  /** {@code savedHostStates} is null for a new world. */
  Startup(
      LiveWorld live,
      TickCoordinator coordinator,
      CommandRunner commands,
      @Nullable Map<String, Object> savedHostStates) {
    this.live = live;
    this.coordinator = coordinator;
    this.commands = commands;
    isNew = savedHostStates == null;
    hostStates = savedHostStates == null ? Map.of() : savedHostStates;
  }

  /**
   * Has the start go on with a run. What its start hooks change is in the world already, so they
   * are rehearsed. It comes after {@link #replayFirst}.
   */
  public void recoverInto(Journal.Recovery run) {
    recovery = run;
    if (replay != null) {
      replay.partOf(run);
    }
  }

  /** Has the start replay a journal before its hooks. */
  public void replayFirst(Journal.ReplayPlan plan) {
    replay = new Replay(live, coordinator, commands, plan);
  }

  /** Whether the world has no past: neither a snapshot nor a save. */
  public boolean isNew() {
    return isNew;
  }

  public boolean isReplaying() {
    return replay != null;
  }

  /** Whether the start hooks count, as they do unless it goes on with a run. */
  boolean beginsRun() {
    return recovery == null;
  }

  /** Whether it has had a replay, and goes on with the run that wrote it. */
  boolean hasRecovered() {
    return replay == null && recovery != null;
  }

  void restoreHostStates() {
    HostState.restoreAll(live.world().shared().model().saves().hostStates(), hostStates);
    hostStates = Map.of();
  }

  /** {@code afterReplay} runs before the start hooks, whether or not there is a replay. */
  ShardTask firstRound(Runnable afterReplay) {
    beforeHooks = afterReplay;
    return replay == null ? startRound() : coordinator.idle();
  }

  /** To a driver, a replay is only a longer start. {@code merge} gives a tick's next round. */
  ShardTask advanceReplay(Supplier<@Nullable ShardTask> merge) {
    Replay underWay = Objects.requireNonNull(replay);
    ShardTask next;
    try {
      next = merge.get();
    } catch (HookException e) {
      throw underWay.blame(e);
    }
    next = next == null ? underWay.next() : next;
    if (next == null) {
      replay = null;
      next = startRound();
    }
    return next;
  }

  /** Reports the jobs that the world's snapshot lacked. From here on it is a world of its own. */
  private void forgetLostJobs() {
    long lost =
        live.shards().askAll(new ShardRequest.ForgetLostJobs()).stream()
            .mapToLong(count -> count)
            .sum();
    if (lost > 0) {
      LOG.warn(
          "the world of tick {} is inexact: it lacks {} anonymous job{}; drain() before a save, or"
              + " use named jobs",
          coordinator.finishedTick(),
          lost,
          lost == 1 ? "" : "s");
    }
  }

  private ShardTask startRound() {
    forgetLostJobs();
    beforeHooks.run();
    live.world().shared().outboxes.beginInput();
    if (recovery == null) {
      return coordinator.start(isNew);
    }
    for (DimensionEntry entry : live.registry().entries()) {
      if (!entry.started && recovery.hadStarted(entry.ordinal)) {
        entry.started = true;
        commands.rehearseStart(entry, coordinator.finishedTick());
      }
    }
    live.shards().askAll(new ShardRequest.LaunchJobs(coordinator.finishedTick()));
    return coordinator.idle();
  }
}
