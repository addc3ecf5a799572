package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.LocalWorld;
import dev.orrery.Model;
import dev.orrery.Outcome;
import dev.orrery.Parameters;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.command.BuiltIn;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.failure.Failures;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.outbox.Outboxes;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.shard.Shard;
import dev.orrery.internal.shard.ShardRequest;
import dev.orrery.internal.shard.ShardTask;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.shard.Shards;
import dev.orrery.internal.shard.Teleports;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.BorrowedView;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.tick.OutputRouter;
import dev.orrery.internal.tick.TickCoordinator;
import dev.orrery.internal.transaction.CommandRunner;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A live world, and the order of its boundary. A driver gets a {@link ShardTask} from {@link
 * #start}, {@link #tick} or {@link #stop}, has it performed, and hands the report to {@link
 * #advance}, until that gives no further task. The world is then at a boundary, where all of it
 * belongs to the driver.
 */
public final class WorldState {
  public final LiveWorld live;
  final CommandRunner commands;
  final Startup startup;

  final TickCoordinator coordinator;

  private @Nullable HostLink host;
  private @Nullable JournalRecorder recorder;

  private @Nullable TickListener tickListener;

  private boolean failed;

  /** How many ticks and host's commands there have been. */
  private long changes;

  /** Not set by the start: nobody can be listening yet, so its events wait. */
  private boolean hasNews;

  /** Whether commands have run since the last release. A consumer's are no news. */
  private boolean hasOutcomes;

  /**
   * How a world is run.
   *
   * @param auditSlices whether misuse of slices is caught, as in the test kit
   * @param shards makes the shards that are to hold the dimensions
   * @param paging null to page only the layers that were paged before
   */
  public record Options(
      FailurePolicy onFailure,
      boolean auditSlices,
      Function<WorldEnvironment, Shards> shards,
      @Nullable Paging paging) {
    /** A world with one shard, in this JVM. */
    public Options(FailurePolicy onFailure) {
      this(onFailure, false, Shard::new, null);
    }

    public Options {
      Objects.requireNonNull(onFailure, "onFailure");
    }
  }

  /**
   * Looks at a world after each tick, replayed ones included, before any command of the host's. It
   * may stop the simulation with a {@link dev.orrery.SimulationException}.
   */
  public interface TickListener {
    /** The start hooks have run. */
    void started();

    void tickEnded();
  }

  private WorldState(long seed, @Nullable FrozenWorld from, SharedStore shared, Options options) {
    EventLog events =
        from == null
            ? new EventLog(0, 0, shared.outboxes)
            : new EventLog(from.tick(), from.nextEvent(), shared.outboxes);
    DimensionRegistry registry = new DimensionRegistry();

    WorldEnvironment environment =
        WorldEnvironment.of(seed, registry.directory, shared, options.auditSlices, options.paging);

    live =
        new LiveWorld(
            environment,
            registry,
            options.shards.apply(environment),
            new OutputRouter(
                registry, from == null ? List.of() : from.orders(), events, environment.probes()));
    coordinator =
        new TickCoordinator(registry, shared, live.outputs(), events.tick(), options.onFailure);
    commands = new CommandRunner(live);

    startup = new Startup(live, coordinator, commands, from == null ? null : from.hostStates());
  }

  /** An empty world whose create hooks have yet to run. */
  public static WorldState create(Model model, long seed, Parameters parameters, Options options) {
    ModelDef def = (ModelDef) Objects.requireNonNull(model, "model");
    SharedStore shared = new SharedStore(def);
    shared.set(parameters);
    WorldState world = new WorldState(seed, null, shared, options);
    return world.populate(
        IntStream.range(0, def.dimensions().size())
            .mapToObj(
                ordinal ->
                    new DimensionEntry(
                        DimensionEntry.Info.fresh(ordinal, def.dimensions().get(ordinal))))
            .toList(),
        ShardRequest.Create::new);
  }

  /** A world that shares all its pages with a snapshot. */
  public static WorldState restore(Snapshot snapshot, Options options) {
    WorldSnapshot whole = (WorldSnapshot) Objects.requireNonNull(snapshot, "snapshot");
    FrozenWorld frozen = whole.state;
    return withNoDimensions(whole, options)
        .populate(
            frozen.dimensions().values().stream()
                .map(part -> new DimensionEntry(part.state(), part.inbox()))
                .toList(),
            ordinals ->
                new ShardRequest.Adopt(Arrays.stream(ordinals).mapToObj(frozen::state).toList()));
  }

  /** A world with all of a snapshot but its dimensions, which the caller must register. */
  public static WorldState withNoDimensions(WorldSnapshot snapshot, Options options) {
    return new WorldState(snapshot.seed(), snapshot.state, snapshot.state.shared().thaw(), options);
  }

  private WorldState populate(
      List<DimensionEntry> entries, Function<int[], ShardRequest<Boolean>> requestFor) {
    SortedMap<Integer, String> names = new TreeMap<>();
    entries.forEach(entry -> names.put(entry.ordinal, entry.name));
    live.shards().distribute(names, requestFor);
    entries.forEach(live.registry()::add);
    return this;
  }

  /** Adds dimensions that a shard holds already. */
  public void register(List<DimensionEntry.Info> entries) {
    entries.forEach(entry -> live.registry().add(new DimensionEntry(entry)));
  }

  /** Has the start replay a journal before its hooks. */
  public void replayFirst(Journal.ReplayPlan plan) {
    startup.replayFirst(plan);
  }

  /** Has the start go on with a run. It comes after {@link #replayFirst}. */
  public void recoverInto(Journal.Recovery run) {
    startup.recoverInto(run);
  }

  /** Whether the world has no past: neither a snapshot nor a save. */
  public boolean isNew() {
    return startup.isNew();
  }

  public boolean isReplaying() {
    return startup.isReplaying();
  }

  public WorldEnvironment environment() {
    return live.world();
  }

  public Shards shards() {
    return live.shards();
  }

  /** The command that is running now, if any. Any thread may ask. */
  public Probe.@Nullable RunningHook runningCommand() {
    return commands.runningHook();
  }

  /**
   * Has a dimension taken to another shard. Its stop hooks run before, and its start hooks after,
   * and what they change in the world is undone. So no result depends on a move.
   */
  public void move(DimensionEntry entry, Runnable transfer) {
    if (entry.started) {
      commands.rehearse(entry.ordinal, new Task.Stop(finishedTick()));
    }
    transfer.run();
    if (entry.started) {
      commands.rehearseStart(entry, finishedTick());
    }
  }

  /** Joins the world to its host. It comes before all else. */
  public HostLink connect(HostLink.Wiring wiring) {
    Journal journal = wiring.journal();
    recorder = journal == null ? null : new JournalRecorder(live, journal);
    host = new HostLink(live, this::runForHost, wiring);
    return host;
  }

  /** Sets the probe, or takes it out, at a boundary. What a replay does is no news to it. */
  public void setProbe(@Nullable Probe probe) {
    live.world().probes().probe = startup.isReplaying() ? null : probe;
  }

  /** Comes before the start. */
  public void setTickListener(TickListener only) {
    tickListener = only;
  }

  /** A dimension as it is at this boundary, if there is one with that ordinal. */
  public Optional<DimensionState> stateOf(int ordinal) {
    return Optional.ofNullable(live.registry().find(ordinal))
        .map(entry -> live.shards().source().state(ordinal));
  }

  /** What the boundary knows of each dimension, by ordinal. */
  public Collection<DimensionEntry> entries() {
    return live.registry().entries();
  }

  public boolean isClosing() {
    return live.registry().isClosing();
  }

  /** Opens the model's extensions. It comes before any hook. */
  public void openJobs(JobScheduler.Wiring wiring) {
    jobs().open(model().extensions(), wiring);
  }

  public JobScheduler jobs() {
    return live.world().jobs();
  }

  /** Whether the next tick may start. If not, the jobs' wiring wakes the driver once it may. */
  public boolean areJobsReady() {
    return live.shards().areJobsReadyFor(finishedTick() + 1);
  }

  public long seed() {
    return live.world().seed();
  }

  public long finishedTick() {
    return coordinator.finishedTick();
  }

  public Teleports.Counts traffic() {
    return live.outputs().traffic();
  }

  /** The task that comes before all others. */
  public ShardTask start() {
    startup.restoreHostStates();
    return startup.firstRound(
        () -> {
          if (recorder != null) {
            recorder.beginRun();
          }
        });
  }

  /** Performs a task on this thread, in a world with one shard, and gives the next, if any. */
  @Nullable ShardTask performHere(ShardTask task) {
    return advance(((Shard) live.shards()).perform(task));
  }

  /** The first phase of the next tick, whose jobs must be ready. */
  public ShardTask tick() {
    outboxes().beginInput();
    Map<Integer, List<HostMessage>> mail = host().messageRouter.route();
    if (recorder != null) {
      recorder.tickStarts(mail);
    }
    return coordinator.tick(mail, Map.of());
  }

  /** The task of the stop hooks. It may follow a failure. */
  public ShardTask stop() {
    outboxes().beginInput();
    if (recorder != null && !failed) {
      recorder.stopStarts(finishedTick());
    }
    return coordinator.stop();
  }

  /**
   * Merges the report of a phase, and returns the next phase. If there is none, it runs the
   * boundary up to the host's commands, and returns null.
   *
   * @throws SimulationException if the simulation must stop
   */
  public @Nullable ShardTask advance(ShardReport report) {
    if (startup.isReplaying() && !failed) {
      ShardTask next = startup.advanceReplay(() -> merge(report));
      hasNews |= startup.hasRecovered();
      return next;
    }
    if (recorder != null && !report.jobs().isEmpty()) {
      recorder.jobsDelivered(report.jobs());
    }
    ShardTask next = merge(report);
    if (next == null && !failed) {
      reachBoundary(report.phase());
    }
    return next;
  }

  private @Nullable ShardTask merge(ShardReport report) {
    ShardTask next = coordinator.advance(report);
    if (next == null && !failed) {
      commands.runOrders(finishedTick(), report.phase().isInTick());
      if (report.phase().isInTick()) {
        commands.runTimers(finishedTick());
        live.outputs().events.add(Names.WORLD, new Event.TickEnded());
        if (tickListener != null) {
          tickListener.tickEnded();
        }
      } else if (report.phase() == ShardTask.Phase.STOP) {
        live.cancelAnonymousJobs();
      }
    }
    return next;
  }

  private void reachBoundary(ShardTask.Phase last) {
    if (last.isInTick()) {
      changes++;
      List<Output.MailResult> mailResults = live.outputs().takeMailResults();
      host().messageRouter.settle(mailResults);
      if (recorder != null) {
        recorder.tickEnded(finishedTick(), mailResults);
      }
    } else if (last == ShardTask.Phase.STOP && recorder != null) {
      recorder.stopped();
    }
    hasNews |= last != ShardTask.Phase.START;
    live.outputs().events.markComplete();
    if (tickListener != null && last == ShardTask.Phase.START) {
      tickListener.started();
    }
  }

  /** Runs the commands that the host has queued. */
  public void serveHost() {
    if (host().runCommands()) {
      afterHostCommands();
    }
  }

  private <R extends @Nullable Object> Outcome<R> runForHost(Command<R> command) {
    return recorded(command, () -> commands.run(finishedTick(), command));
  }

  private <R extends @Nullable Object> Outcome<R> recorded(
      @Nullable Command<R> command, Supplier<Outcome<R>> work) {
    outboxes().beginInput();
    hasNews |= !(command instanceof BuiltIn.PollOutbox);
    if (recorder != null) {
      recorder.inputStarts();
    }
    Outcome<R> outcome = work.get();
    if (recorder != null) {
      recorder.commandEnded(command, outcome, commands.lastEnteredADimension());
    }
    return outcome;
  }

  private void afterHostCommands() {
    hasOutcomes = true;
    changes++;
    if (recorder != null) {
      recorder.check(finishedTick(), () -> true);
    }
  }

  /** It grows whenever the world may have changed since its start. */
  public long changes() {
    return changes;
  }

  /** The entry that a file of the journal which starts at this boundary begins with. */
  public JournalEntry.Began beginning() {
    return Objects.requireNonNull(recorder)
        .beginning(finishedTick(), startup.beginsRun(), host().inputQueue.settled());
  }

  /** Lets out events and outcomes. A driver first makes public what they speak of. */
  public void release() {
    if (hasNews || hasOutcomes) {
      boolean withEvents = hasNews;
      hasNews = false;
      hasOutcomes = false;
      if (recorder != null && !failed) {
        recorder.check(finishedTick(), host()::hasAcknowledgements);
      }
      if (withEvents) {
        host().release(isClosing());
      } else {
        host().releaseOutcomes();
      }
    }
  }

  /** Runs a command now. */
  <R extends @Nullable Object> Outcome<R> execute(Command<R> command) {
    Outcome<R> outcome = runForHost(command);
    afterHostCommands();
    return outcome;
  }

  /** Runs a host's lambda now, as a command. */
  <R extends @Nullable Object> Outcome<R> executeLocal(Function<LocalWorld, R> code) {
    Outcome<R> outcome =
        recorded(null, () -> commands.run(finishedTick(), JournalRecorder.LAMBDA, code));
    afterHostCommands();
    return outcome;
  }

  /** Freezes the world at a boundary. */
  public Snapshot snapshot() {
    return snapshot(ModelDef.HostState.captureAll(model().saves().hostStates()));
  }

  /** A snapshot to look at, and not to go on from: it has no layers, and no host's state. */
  public WorldSnapshot picture() {
    return freeze(Map.of(), Shards.CopyScope.TABLES);
  }

  /** A snapshot to look at that has the layers too. */
  public WorldSnapshot pictureWithLayers() {
    return freeze(Map.of(), Shards.CopyScope.READABLE);
  }

  /** Freezes the world with those states of the host's, in their stored form. */
  public WorldSnapshot snapshot(Map<String, Object> hostStates) {
    return freeze(hostStates, Shards.CopyScope.WHOLE);
  }

  private WorldSnapshot freeze(Map<String, Object> hostStates, Shards.CopyScope scope) {
    return new WorldSnapshot(
        FrozenWorld.of(live, finishedTick(), hostStates, scope), live.world().seed());
  }

  /** Freezes all but the dimensions. */
  public WorldSnapshot snapshotOfRest() {
    return new WorldSnapshot(FrozenWorld.restOf(live, finishedTick()), live.world().seed());
  }

  /** Lends a view to a user's code at a boundary. */
  public <R extends @Nullable Object> R read(Function<WorldView, R> reader) {
    return BorrowedView.lend(live, finishedTick(), reader);
  }

  /** Tells the host of the failure that has stopped the world, and runs no more commands. */
  public void fail(SimulationException failure) {
    if (!failed) {
      failed = true;
      live.world().jobs().workerPool().dismiss();
      host().fail(String.valueOf(failure.getMessage()));
    }
  }

  /**
   * Answers the input that is left when the simulation closes, and ends its jobs. Any thread may
   * call it.
   */
  public void end() {
    jobs().close();
    host().inputQueue.stop(Failures.CLOSED);
  }

  /** Starts no more hooks or commands, since the world is given up. Any thread may call it. */
  public void abandon() {
    commands.abandon();
    live.shards().abandon();
    end();
  }

  public ModelDef model() {
    return live.world().shared().model();
  }

  /** How many events wait in an outbox. Any thread may ask. */
  public int backlogOf(String outbox) {
    return outboxes().backlog(outbox).size();
  }

  /** How long the oldest event of an outbox has waited, or 0. Any thread may ask. */
  public long backlogAgeMillis(String outbox) {
    return outboxes().backlog(outbox).ageMillis();
  }

  private Outboxes outboxes() {
    return live.world().shared().outboxes;
  }

  private HostLink host() {
    return Objects.requireNonNull(host);
  }
}
