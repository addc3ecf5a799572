package dev.orrery.internal.dimension;

import dev.orrery.Dimension;
import dev.orrery.internal.access.SliceAudit;
import dev.orrery.internal.base.LogContext;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.StartCounters;
import dev.orrery.internal.layer.LayerCells;
import dev.orrery.internal.model.TypeDef;
import dev.orrery.internal.model.ZoneSpec;
import dev.orrery.internal.page.ReleasedBlocks;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.Attachments;
import dev.orrery.internal.scheduler.DimensionJobs;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.teleport.Departures;
import dev.orrery.internal.zone.AwakeZones;
import dev.orrery.internal.zone.ZoneGenerator;
import dev.orrery.internal.zone.ZoneSurvey;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One live dimension. It performs one task at a time, on whichever thread it is given, and between
 * rounds it belongs to whoever runs the boundary.
 */
public final class DimensionRunner {
  private final HookContext.Tools tools;
  private final HookRunner hooks;
  private final TickDelivery deliveries;
  private final Arrivals landing;
  private final ObjLongConsumer<String> exit;
  private final List<TypeDef.Hook<Consumer<Dimension>>> tickHooks;
  private final @Nullable AwakeZones awakeZones;

  /** Null unless it has zones, and its shard is one of a cluster. */
  private @Nullable Spanning spanning;

  /** Null unless it is a helper's copy of another node's dimension. */
  private @Nullable PeerExchange helping;

  /**
   * The last tick in which it had a task. One that sleeps may have its first as travellers come.
   */
  private long enteredTick = -1;

  /** Takes over a dimension's contents, which must be live. */
  public DimensionRunner(DimensionState state, WorldEnvironment world) {
    this(
        state,
        world,
        new RandomStreams(world.seed(), state.contents().ordinal),
        new DimensionJobs(world.jobs(), state.name(), state.contents()),
        new Attachments(world.jobs()),
        world.auditSlices() ? new SliceAudit() : null,
        false);
    ZoneSpec zones = state.type().zones();
    if (zones != null && state.type().hasKeepers()) {
      Contents contents = state.contents();
      contents.layers.layers().values().forEach(layer -> layer.pageTo(world.paging()));
      contents.population.generator =
          zones.onGenerate() == null ? null : new ZoneGenerator(zones, contents);
    }
  }

  private DimensionRunner(
      DimensionState state,
      WorldEnvironment world,
      RandomStreams random,
      DimensionJobs jobs,
      Attachments attachments,
      @Nullable SliceAudit audit,
      boolean rehearsal) {
    tools =
        new HookContext.Tools(
            world,
            state.contents().newEditor(),
            new OutputBuffer(new Departures(state.contents(), state.name())),
            random,
            jobs,
            attachments,
            audit,
            rehearsal);
    hooks = new HookRunner(state, tools);
    deliveries = new TickDelivery(hooks);
    landing = new Arrivals(hooks);
    exit = tools.outputs().departures::add;
    ZoneSpec zones = state.type().zones();
    awakeZones = zones == null ? null : new AwakeZones(zones, state.contents());
    hooks.sleep = state.type().hasKeepers() ? awakeZones : null;
    tickHooks = ZonedHook.tickHooksOf(state, awakeZones, this::exchange);
  }

  /** Lets it span other nodes, if it has zones. */
  public void allowSpanning(Peers.Source source) {
    ZoneSpec zones = state().type().zones();
    spanning = zones == null ? null : new Spanning(hooks, zones, source);
  }

  void helpThrough(PeerExchange exchange) {
    helping = exchange;
  }

  private @Nullable PeerExchange exchange() {
    return spanning == null ? helping : spanning.exchange();
  }

  /** The dimension with all its cells up to date. It waits for any other nodes that it spans. */
  public DimensionState gather() {
    if (spanning != null) {
      spanning.gather();
    }
    return state();
  }

  /** Must come before a node joins or leaves. */
  public void beforeNodesChange() {
    if (spanning != null) {
      spanning.beforeNodesChange();
    }
  }

  private void recall() {
    if (spanning != null) {
      spanning.recall("a command or a traveller has come");
    }
  }

  /** Lets go of what it holds outside the world, once it is gone for good. */
  public void close() {
    attachments().close();
    if (spanning != null) {
      spanning.close();
    }
  }

  /**
   * The dimension with its live contents. To read a cell of an entity or a layer, {@link #gather}.
   */
  public DimensionState state() {
    return hooks.state();
  }

  public DimensionJobs jobs() {
    return tools.jobs();
  }

  public Attachments attachments() {
    return tools.attachments();
  }

  /** The hook that is running now, if one is. Any thread may ask. */
  public Probe.@Nullable RunningHook runningHook() {
    return hooks.runningHook();
  }

  /** How much of it is awake and in memory, at a boundary. */
  public Probe.Footprint footprint() {
    Contents contents = state().contents();
    long onDisk = 0;
    for (LayerCells layer : contents.layers.layers().values()) {
      onDisk += layer.bytesOnDisk();
    }
    int awake = awakeZones != null && isTicking() ? awakeZones.count() : 0;
    long entities = 0;
    for (int kind = 0; awakeZones != null && kind < contents.population.model.kindCount(); kind++) {
      EntityTable table = contents.population.existingTable(kind);
      ReleasedBlocks released = table == null ? null : table.rows.released();
      entities += released == null ? 0 : released.bytesOnDisk();
    }
    return new Probe.Footprint(awake, contents.layers.bytes() - onDisk, onDisk, entities);
  }

  /** Its zones at this boundary, or null if none has had a tick here. */
  public @Nullable ZoneSurvey surveyZones() {
    return awakeZones == null
        ? null
        : awakeZones.survey(isTicking(), spanning == null ? List.of() : spanning.bands());
  }

  private boolean isTicking() {
    return !state().contents().asleep && !hooks.hasFailed();
  }

  /** Starts no more hooks, since the world is given up. Any thread may call it. */
  public void abandon() {
    hooks.abandon();
  }

  /** Ends the quarantine. */
  public void resume(UndoLog undo) {
    DimensionState before = state();
    undo.onRollback(() -> hooks.setState(before));
    hooks.setState(new DimensionState(before.name(), before.type(), before.contents(), null));
  }

  /**
   * Does a task as a part of a command. A stand-in does it, so that a failure is the command's and
   * not the dimension's, and the log can undo all that it changed.
   */
  public Task.Report performFor(UndoLog undo, Task task) {
    recall();
    Contents contents = state().contents();
    contents.track(undo);
    RandomStreams draws =
        RandomStreams.forCommand(tools.world(), contents.ordinal, task.tick(), undo);
    boolean rehearsal =
        task instanceof Task.Stop || (task instanceof Task.Start begin && begin.rehearsal());
    DimensionRunner standIn =
        new DimensionRunner(state(), tools.world(), draws, jobs(), attachments(), null, rehearsal);
    StartCounters last = contents.lastStart;
    if (task instanceof Task.Start start && start.rehearsal() && last != null) {
      standIn.tools.editor().rewindTo(last, undo);
      contents.jobs.rewindTo(last.jobsStarted(), undo);
      return standIn.perform(Task.Start.toRehearse(last.tick()), null);
    }
    return standIn.perform(task, null);
  }

  /** Does one phase's work. Whatever goes wrong is in the report. With null, no hook is timed. */
  public Task.Report perform(Task task, Probe.@Nullable HookTimes times) {
    hooks.timeIn(times);
    List<Record> unread = List.of();
    long idleUntil = 0;
    Object answer = null;
    LogContext logContext = LogContext.enter(state().name(), task.tick());
    try {
      // One that spans nodes has no stop hooks, and its helpers may be lost by then.
      if (!(task instanceof Task.Tick || task instanceof Task.Stop)) {
        recall();
      }
      if (task instanceof Task.Tick tick) {
        unread = tick(tick);
      } else if (task instanceof Task.Arrive arrive) {
        enterTick(task.tick());
        landing.arrive(arrive);
      } else if (task instanceof Task.Return comeBack) {
        landing.takeBack(comeBack);
      } else if (task instanceof Task.Work work) {
        answer = work(work);
      } else if (task instanceof Task.Start start) {
        start(start);
      } else {
        tools.outputs().leaveBoundary();
        tools.random().restart(task.tick(), RandomStreams.Occasion.STOP);
        hooks.runAll(task, state().type().onStop());
      }
      hooks.settleAttachments(task);
      if (task instanceof Task.Start start && start.start() && !hooks.hasFailed()) {
        jobs().open(task.tick());
      }
      idleUntil = task instanceof Task.Tick ? idleUntil() : 0;
    } catch (Throwable thrown) {
      hooks.fail(task, "the work between the hooks", thrown, true);
    } finally {
      logContext.leave();
      if (state().type().hasKeepers()) {
        state().contents().layers.layers().values().forEach(LayerCells::endWrites);
      }
    }
    return tools.outputs().take(hooks.takeFailure(unread), idleUntil, answer);
  }

  private @Nullable Object work(Task.Work work) {
    @Nullable Object[] answer = {null};
    hooks.wake();
    tools.editor().openExitOnly(exit);
    hooks.runEvenInQuarantine(
        work, work.name(), dimension -> answer[0] = work.step().run(dimension, dimension.lease()));
    return answer[0];
  }

  private void start(Task.Start task) {
    // A replayed tick may have left writes here that its boundary has applied.
    tools.outputs().leaveBoundary();
    TypeDef type = state().type();
    TypeDef.DimensionSpec spec = task.spec();
    if (spec != null) {
      tools.random().restart(task.tick(), RandomStreams.Occasion.CREATE);
      if (spec.creation() != null) {
        hooks.runFor(task, type.onCreateWith(), spec.creation());
      }
      hooks.runAll(task, type.onCreate());
    }
    if (task.start() && !type.onStart().isEmpty()) {
      runStartHooks(task);
    }
  }

  private void runStartHooks(Task.Start task) {
    Contents contents = state().contents();
    StartCounters last = contents.lastStart;
    if (task.rehearsal() && last != null) {
      tools.random().repeat(last.tick(), last.occasion());
    } else {
      tools.random().restart(task.tick(), RandomStreams.Occasion.START);
    }
    long spawned = contents.counters.entities;
    long timersSet = contents.counters.timers;
    long jobsStarted = contents.jobs.started;
    hooks.runAll(task, state().type().onStart());
    if (!task.rehearsal()) {
      // Only now, since a part of a command gets its occasion at its first draw.
      contents.lastStart =
          new StartCounters(
              task.tick(), tools.random().occasion(), spawned, timersSet, jobsStarted);
    }
  }

  private void enterTick(long tick) {
    boolean inCommand = state().contents().population.undo() != null;
    if (tick != enteredTick && !inCommand) {
      enteredTick = tick;
      tools.random().restart(tick, RandomStreams.Occasion.TICK);
      tools.outputs().leaveBoundary();
    }
  }

  private long idleUntil() {
    DimensionState state = state();
    Population population = state.contents().population;
    boolean idle = state.contents().asleep || state.type().onTick().isEmpty();
    return idle && !population.hasIntents() ? population.timers.firstDueTick() : 0;
  }

  /** Returns the messages that a failure left unread. */
  private List<Record> tick(Task.Tick task) {
    enterTick(task.tick());
    SliceAudit audit = tools.audit();
    if (audit != null) {
      audit.startTick();
    }
    if (spanning != null) {
      spanning.beginTick(task.tick(), hasOnlyTickHooks(task));
    }
    tools.editor().openExit(exit);
    List<Record> unread = deliveries.deliver(task);
    if (!state().contents().asleep) {
      hooks.runAll(task, tickHooks);
    }
    if (audit != null) {
      hooks.run(task, "a hook", dimension -> audit.checkForLateWrites());
    }
    tools.editor().closeExit();
    if (spanning != null) {
      spanning.endTick();
    }
    if (hooks.sleep != null && !hooks.hasFailed()) {
      hooks.sleep.releaseSleepers(tools.world().paging());
    }
    return unread;
  }

  private boolean hasOnlyTickHooks(Task.Tick task) {
    Contents contents = state().contents();
    return task.messages().isEmpty()
        && task.mail().isEmpty()
        && task.jobs().isEmpty()
        && !contents.asleep
        && !contents.population.hasIntents()
        && contents.population.timers.firstDueTick() > task.tick();
  }
}
