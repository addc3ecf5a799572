package dev.orrery.internal.world;

import dev.orrery.Command;
import dev.orrery.Event;
import dev.orrery.FailurePolicy;
import dev.orrery.LocalWorld;
import dev.orrery.Outcome;
import dev.orrery.SimulationException;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.base.ParallelFor;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.HostMessage;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.RunningHook;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.host.HostLink;
import dev.orrery.internal.host.Journal;
import dev.orrery.internal.host.JournalEntry;
import dev.orrery.internal.model.HostState;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.probe.ProbeSlot;
import dev.orrery.internal.scheduler.JobResult;
import dev.orrery.internal.scheduler.JobScheduler;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.snapshot.BorrowedView;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import dev.orrery.internal.tick.DimensionEntry;
import dev.orrery.internal.tick.DimensionRegistry;
import dev.orrery.internal.tick.EventLog;
import dev.orrery.internal.tick.OutputRouter;
import dev.orrery.internal.tick.Round;
import dev.orrery.internal.tick.TeleportCounts;
import dev.orrery.internal.tick.TickCoordinator;
import dev.orrery.internal.tick.UsageErrors;
import dev.orrery.internal.transaction.CommandRunner;
import dev.orrery.internal.transaction.CopyScope;
import dev.orrery.internal.transaction.LiveWorld;
import dev.orrery.internal.transaction.LocalDimensions;
import dev.orrery.internal.transaction.Remote;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A live world, and the order of its boundary. While a round is under way each dimension belongs to
 * whoever performs its task. At a boundary all of it belongs to the driver.
 */
public final class WorldState {
  final LiveWorld live;
  final CommandRunner commands;

  public final Startup startup;

  final TickCoordinator coordinator;
  private final LocalDimensions workers;
  private final @Nullable Remote remote;
  private final WorldJobs jobs;
  private @Nullable HostLink host;
  private @Nullable JournalRecorder recorder;

  private @Nullable TickListener tickListener;

  private boolean failed;

  /** How many ticks and host's commands there have been. */
  private long changes;

  /** Not set by the start: nobody can be listening yet, so its events wait. */
  private boolean hasNews;

  /** How a world is run. The audit of slices is for the test kit. */
  public record Options(FailurePolicy onFailure, boolean auditSlices) {
    public Options(FailurePolicy onFailure) {
      this(onFailure, false);
    }

    public Options {
      Objects.requireNonNull(onFailure, "onFailure");
    }
  }

  WorldState(
      long seed,
      boolean isNew,
      SharedStore shared,
      List<Output.CommandCall> orders,
      EventLog events,
      Options options,
      @Nullable Remote remote) {

    this.remote = remote;
    DimensionRegistry registry = new DimensionRegistry();
    ProbeSlot probes = new ProbeSlot();
    WorldEnvironment environment =
        new WorldEnvironment(
            seed,
            registry.directory,
            shared,
            new JobScheduler(seed, probes),
            probes,
            new ParallelFor(),
            options.auditSlices);
    workers = new LocalDimensions(environment);
    live =
        new LiveWorld(
            environment,
            registry,
            remote == null ? workers : remote,
            new OutputRouter(registry, orders, events, probes));
    coordinator =
        new TickCoordinator(registry, shared, live.dispatch(), events.tick(), options.onFailure);
    commands = new CommandRunner(live);
    jobs = new WorldJobs(live, coordinator);
    startup = new Startup(live, coordinator, commands, isNew);
  }

  /** Joins the world to its host. It comes before all else. */
  public HostLink connect(HostLink.Wiring wiring) {
    Journal journal = wiring.journal();
    recorder = journal == null ? null : new JournalRecorder(live, journal);
    host = new HostLink(live, this::runForHost, wiring);
    return host;
  }

  /** Lets parallel loops use the pool that the hooks run in. It comes before the start. */
  public void shareWorkIn(Consumer<Runnable> pool, int threads) {
    live.world().parallelFor().workIn(pool, threads);
  }

  public int threads() {
    return live.world().parallelFor().threads();
  }

  /** Sets the probe, or takes it out, at a boundary. What a replay does is no news to it. */
  public void setProbe(@Nullable Probe probe) {
    live.world().probes().probe = startup.isReplaying() ? null : probe;
  }

  /** Comes before the start. */
  public void setTickListener(TickListener only) {
    tickListener = only;
  }

  /** The dimensions in this JVM. */
  public LocalDimensions workers() {
    return workers;
  }

  /** A dimension as it is at this boundary, if there is one with that ordinal. */
  public Optional<DimensionState> imageOf(int ordinal) {
    return Optional.ofNullable(live.registry().find(ordinal))
        .map(entry -> live.dimensions().survey().image(ordinal));
  }

  /** Those who hold the dimensions, unless they are here. */
  public @Nullable Remote remote() {
    return remote;
  }

  /**
   * Has a dimension moved to another node. Its stop hooks run before that and its start hooks
   * after, and what they change is undone.
   */
  public void move(DimensionEntry entry, Runnable carry) {
    if (entry.started) {
      commands.rehearse(entry.ordinal, new Task.Stop(finishedTick()));
    }
    carry.run();
    if (entry.started) {
      commands.rehearseStart(entry, finishedTick());
    }
  }

  public WorldJobs jobs() {
    return jobs;
  }

  public long seed() {
    return live.world().seed();
  }

  public long finishedTick() {
    return coordinator.finishedTick();
  }

  public TeleportCounts traffic() {
    return live.dispatch().traffic();
  }

  /** The command and the hooks that are running now, once for each thread. Any thread may ask. */
  public Stream<RunningHook> activities() {
    return Stream.concat(Stream.ofNullable(commands.activity()), workers.activities());
  }

  /** The round that comes before all others. */
  public Round start() {
    startup.restoreHostStates();
    return startup.firstRound(
        () -> {
          jobs.writeOffTheLost();
          if (recorder != null) {
            recorder.beginRun();
          }
        });
  }

  /** Performs a round's tasks on this thread. */
  void performHere(Round round) {
    for (int position = 0; position < round.size(); position++) {
      round.record(position, workers().get(round.ordinal(position)).perform(round.task(position)));
    }
  }

  /** The first round of the next tick, whose jobs must be ready. */
  public Round tick() {
    Map<Integer, List<HostMessage>> mail = host().routeMail();
    Map<Integer, List<JobResult>> ended = jobs.collect();
    if (recorder != null) {
      recorder.tickStarts(mail, ended);
    }
    return coordinator.tick(mail, ended);
  }

  /** The round of the stop hooks. It may follow a failure. */
  public Round stop() {
    if (recorder != null && !failed) {
      recorder.stopStarts(finishedTick());
    }
    return coordinator.stop();
  }

  /**
   * Merges a complete round, and returns the next. If there is none, it runs the boundary up to the
   * host's commands, and returns null.
   *
   * @throws SimulationException if the simulation must stop
   */
  public @Nullable Round advance(Round round) {
    if (startup.isReplaying() && !failed) {
      Round next = startup.advanceReplay(() -> merge(round));
      hasNews |= startup.hasComeBack();
      return next;
    }
    Round next = merge(round);
    if (next == null && !failed) {
      if (round.isInTick()) {
        changes++;
        List<Output.Undelivered> undelivered = live.dispatch().takeUndelivered();
        host().settleMail(undelivered);
        if (recorder != null) {
          recorder.tickEnded(finishedTick(), undelivered);
        }
      } else if (round.isStop() && recorder != null) {
        recorder.stopped();
      }
      hasNews |= !round.isStart();
      live.dispatch().events.markComplete();
      if (tickListener != null && round.isStart()) {
        tickListener.started();
      }
    }
    return next;
  }

  private @Nullable Round merge(Round round) {
    Round next = coordinator.advance(round);
    if (next == null && !failed) {
      commands.runOrders(finishedTick(), round.isInTick());
      if (round.isInTick()) {
        commands.runTimers(finishedTick());
        live.dispatch().events.add(Names.WORLD, new Event.TickEnded());
        if (tickListener != null) {
          tickListener.tickEnded();
        }
      } else if (round.isStop()) {
        jobs.cancelAnonymous();
      }
    }
    return next;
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
    hasNews = true;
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
    if (hasNews) {
      hasNews = false;
      if (recorder != null && !failed) {
        recorder.check(finishedTick(), host()::hasAcknowledgements);
      }
      host().release(live.registry().isClosing());
    }
  }

  /** Runs a command now. */
  public <R extends @Nullable Object> Outcome<R> execute(Command<R> command) {
    Outcome<R> outcome = runForHost(command);
    afterHostCommands();
    return outcome;
  }

  /** Runs a host's lambda now, as a command. */
  public <R extends @Nullable Object> Outcome<R> executeLocal(Function<LocalWorld, R> code) {
    Outcome<R> outcome =
        recorded(null, () -> commands.run(finishedTick(), JournalRecorder.LAMBDA, code));
    afterHostCommands();
    return outcome;
  }

  /** Throws unless the command is one that this world can run. Any thread may ask. */
  public void require(Command<?> command) {
    model().messageTypes().commands().require(command);
  }

  /** Freezes the world at a boundary. */
  public Snapshot snapshot() {
    return snapshot(HostState.captureAll(model().saves().hostStates()));
  }

  /** A snapshot to look at, and not to go on from: it has no layers, and no host's state. */
  public WorldSnapshot picture() {
    return freeze(Map.of(), CopyScope.TABLES);
  }

  /** A snapshot to look at that has the layers too. */
  public WorldSnapshot pictureWithLayers() {
    return freeze(Map.of(), CopyScope.READABLE);
  }

  /** Freezes the world with those states of the host's, in their stored form. */
  public WorldSnapshot snapshot(Map<String, Object> hostStates) {
    return freeze(hostStates, CopyScope.WHOLE);
  }

  private WorldSnapshot freeze(Map<String, Object> hostStates, CopyScope scope) {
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
    jobs.close();
    host().stop(String.valueOf(UsageErrors.closed().getMessage()));
  }

  /** Starts no more hooks or commands, since the world is given up. Any thread may call it. */
  public void abandon() {
    commands.abandon();
    workers().all().forEach(DimensionRunner::abandon);
    if (remote != null) {
      remote.abandon();
    }
    end();
  }

  public ModelDef model() {
    return live.world().shared().model();
  }

  private HostLink host() {
    return Objects.requireNonNull(host);
  }

  void add(DimensionState image, List<Record> inbox) {
    workers.add(image);
    live.registry().add(new DimensionEntry(image, inbox));
  }
}
