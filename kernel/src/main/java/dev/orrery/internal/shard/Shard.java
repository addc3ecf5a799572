package dev.orrery.internal.shard;

import dev.orrery.EntityId;
import dev.orrery.Query;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.DimensionChecksums;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Peers;
import dev.orrery.internal.dimension.SpanHelper;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.job.Extension.Attachment;
import dev.orrery.internal.probe.Probe;
import dev.orrery.internal.scheduler.PendingJob.JobResult;
import dev.orrery.internal.shard.ShardTask.ShardReport;
import dev.orrery.internal.state.Contents;
import dev.orrery.internal.teleport.TeleportBatch;
import dev.orrery.internal.teleport.TeleportBatch.RefusedTree;
import dev.orrery.internal.view.Capture;
import dev.orrery.internal.view.ViewCapturer;
import dev.orrery.internal.zone.ZoneSurvey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live dimensions of one JVM, with their jobs and their travellers.
 *
 * <p>From {@link #begin} to {@link #finish} each dimension of the round belongs to whichever thread
 * performs its task. At any other time all belong to one thread.
 */
public final class Shard implements Shards, Shards.DimensionSource {
  public final WorldEnvironment world;
  private final TeleportRouter teleports;

  /** The watchdog reads it from another thread. */
  private final Map<Integer, DimensionRunner> byOrdinal = new ConcurrentHashMap<>();

  final ActiveSet active = new ActiveSet();
  final EntityLocator locator = new EntityLocator(byOrdinal);
  final DimensionChecksums checksums = new DimensionChecksums(byOrdinal);
  final ViewCapturer views;

  /** Taken out by the command under way. */
  final Map<Integer, DimensionRunner> removed = new HashMap<>(0);

  /** The copies of other shards' dimensions that it helps with. */
  private final Set<DimensionRunner> copies = ConcurrentHashMap.newKeySet();

  private final IntPredicate ticking = this::ticks;
  private Peers.@Nullable Source helpers;
  private IntConsumer onRetired = ordinal -> {};

  /** Takes the size of a dimension, and the failure for which it is in quarantine, if it is. */
  public interface Census {
    void add(
        int ordinal,
        String name,
        int entities,
        long bytes,
        Probe.Footprint footprint,
        @Nullable String quarantine);
  }

  public Shard(WorldEnvironment world) {
    this.world = world;
    teleports = new TeleportRouter(world.directory());
    views = new ViewCapturer(world.model(), this::holderOfTarget, this::state);
  }

  /** The dimensions' tasks for a phase. A tick's jobs must be ready. */
  public Round begin(ShardTask order) {
    return switch (order.phase()) {
      case TICK -> beginTick(order);
      case ARRIVE -> roundOf(order, teleports.takeArrivals(order.tick()));
      case RETURN -> roundOf(order, teleports.takeReturns(order.tick()));
      case START, STOP -> roundOf(order, order.tasks());
    };
  }

  /** Sums up a round whose reports are all in. */
  public ShardReport finish(Round round) {
    ShardTask order = round.order;
    List<ShardReport.Result> results = new ArrayList<>(0);
    for (int position = 0; position < round.size(); position++) {
      int ordinal = round.ordinal(position);
      Task.Report report = round.report(position);
      teleports.add(round.task(position), report);
      if (!report.isQuiet()) {
        results.add(
            new ShardReport.Result(ordinal, report.outputs(), report.writes(), report.failure()));
      }
      if (report.failure() != null) {
        active.idle(ordinal, Long.MAX_VALUE);
      } else if (order.phase() != ShardTask.Phase.TICK) {
        active.activate(ordinal);
      } else if (report.idleUntil() > order.tick() + 1) {
        active.idle(ordinal, report.idleUntil());
      }
    }
    return new ShardReport(
        order.phase(), round.size(), results, teleports.takeSummary(), round.jobs);
  }

  /** The batches that have yet to arrive. A transport may exchange them with other shards'. */
  public List<TeleportBatch> arriving() {
    return teleports.arriving;
  }

  /** The trees that have yet to go back. A transport may exchange them too. */
  public List<RefusedTree> returning() {
    return teleports.returning;
  }

  /** Performs a phase on this thread, in the order of the ordinals. */
  public ShardReport perform(ShardTask order) {
    Round round = begin(order);
    for (int position = 0; position < round.size(); position++) {
      round.record(round.perform(position, null));
    }
    return finish(round);
  }

  /** All dimensions, in no order. Any thread may ask. */
  public Collection<DimensionRunner> all() {
    return byOrdinal.values();
  }

  /** The ordinals of all dimensions, lowest first. Any thread may ask. */
  public int[] ordinals() {
    return byOrdinal.keySet().stream().mapToInt(ordinal -> ordinal).sorted().toArray();
  }

  /** Whether a dimension is here, and not in quarantine. */
  public boolean ticks(int ordinal) {
    DimensionRunner dimension = byOrdinal.get(ordinal);
    return dimension != null && dimension.state().quarantine() == null;
  }

  /** Whether a dimension ticks here, and has pending jobs. */
  public boolean awaitsJobs(int ordinal) {
    return ticks(ordinal) && of(ordinal, Measure.Of.PENDING_JOBS) > 0;
  }

  /** The hooks that are running now, once for each thread. Any thread may ask. */
  public Stream<Probe.RunningHook> runningHooks() {
    return hooksOf(all());
  }

  /** The hooks that are running now for other shards. Any thread may ask. */
  public Stream<Probe.RunningHook> hooksOfHelpers() {
    return hooksOf(copies);
  }

  private Stream<Probe.RunningHook> hooksOf(Collection<DimensionRunner> dimensions) {
    return dimensions.stream()
        .flatMap(dimension -> Stream.ofNullable(dimension.runningHook()))
        .flatMap(hook -> world.parallelFor().threadsOf(hook.thread()).stream().map(hook::on));
  }

  /** The failures for which dimensions are in quarantine. Any thread may ask. */
  public Stream<String> quarantines() {
    return all().stream().flatMap(dimension -> Stream.ofNullable(dimension.state().quarantine()));
  }

  /** Whether every job that is due by a tick is settled. The driver is not woken later. */
  public boolean areJobsSettledFor(long tick) {
    return world.jobs().tracker.isSettledFor(tick, ticking);
  }

  /** Gives the size of each dimension, at a boundary. */
  public void takeCensus(Census census) {
    for (DimensionRunner dimension : all()) {
      DimensionState state = dimension.state();
      Contents contents = state.contents();
      Probe.Footprint footprint = dimension.footprint();
      census.add(
          contents.ordinal,
          state.name(),
          contents.population.count(Query.EVERYTHING),
          contents.bytes() - footprint.layerBytesOnDisk() - footprint.entityBytesOnDisk(),
          footprint,
          state.quarantine());
    }
  }

  /** A dimension's zones at this boundary, if it is here and they have had a tick. */
  public Optional<ZoneSurvey> surveyZones(int ordinal) {
    return find(ordinal).map(DimensionRunner::surveyZones);
  }

  /** Has an action run with the ordinal of each dimension that is gone for good. */
  public void onRetired(IntConsumer action) {
    onRetired = action;
  }

  /** Lets the dimensions that are added from now on span other nodes. */
  public void allowSpanning(Peers.Source source) {
    helpers = source;
  }

  /** Runs a band of another shard's dimension, on this thread, for as long as that is wanted. */
  public void help(Peers peers) {
    SpanHelper helper = new SpanHelper(world, peers);
    copies.add(helper.copy);
    try {
      helper.serve();
    } finally {
      copies.remove(helper.copy);
    }
  }

  /** Gives a dimension up, with its named jobs. The result has another shard adopt it. */
  public ShardRequest.Adopt release(int ordinal) {
    DimensionState frozen = freeze(Shards.CopyScope.WHOLE).apply(ordinal);
    retire(remove(ordinal));
    return new ShardRequest.Adopt(List.of(frozen));
  }

  @Override
  public <R> R ask(int ordinal, ShardRequest<R> request) {
    return request.applyTo(this);
  }

  @Override
  public <R> List<R> askAll(ShardRequest<R> request) {
    return List.of(request.applyTo(this));
  }

  @Override
  public <R> R change(int ordinal, ShardRequest.Change<R> change, UndoLog undo) {
    return change.applyTo(this, undo);
  }

  @Override
  public <R> List<R> distribute(
      SortedMap<Integer, String> names, Function<int[], ShardRequest<R>> requestFor) {
    return askAll(requestFor.apply(names.keySet().stream().mapToInt(ordinal -> ordinal).toArray()));
  }

  @Override
  public Shards.DimensionSource source() {
    return this;
  }

  @Override
  public DimensionState state(int ordinal) {
    return get(ordinal).gather();
  }

  @Override
  public long total(Measure measure) {
    if (measure instanceof Measure.Digest checksum) {
      return checksums.total(checksum, world.model(), world.parallelFor());
    }
    // Draining asks this before each tick, and then a dimension with no job must cost nothing.
    if (measure == Measure.Of.LIVE_ANONYMOUS_JOBS && !world.jobs().tracker.hasAnonymous(ticking)) {
      return 0;
    }
    long total = 0;
    for (DimensionRunner dimension : all()) {
      total += measure(dimension, measure);
    }
    return total;
  }

  @Override
  public long of(int ordinal, Measure measure) {
    return measure(get(ordinal), measure);
  }

  @Override
  public IntFunction<DimensionState> freeze(Shards.CopyScope scope) {
    return ordinal -> {
      Contents live = state(ordinal).contents();
      if (scope == Shards.CopyScope.TABLES) {
        return state(ordinal).with(live.freezeWithoutLayers());
      }
      Contents frozen = live.freeze();
      if (scope == Shards.CopyScope.WHOLE) {
        frozen.attachmentStates = get(ordinal).attachments().states(live);
      }
      return state(ordinal).with(frozen);
    };
  }

  @Override
  public int holderOf(long id) {
    return locator.holderOf(id);
  }

  @Override
  public boolean areJobsReadyFor(long tick) {
    return world.jobs().tracker.isReadyFor(tick, ticking);
  }

  @Override
  public void abandon() {
    all().forEach(DimensionRunner::abandon);
  }

  DimensionRunner get(int ordinal) {
    return Objects.requireNonNull(byOrdinal.get(ordinal));
  }

  Optional<DimensionRunner> find(int ordinal) {
    return Optional.ofNullable(byOrdinal.get(ordinal));
  }

  /** Takes over a dimension whose contents are live. */
  void add(DimensionState state) {
    DimensionRunner dimension = new DimensionRunner(state, world);
    if (helpers != null) {
      dimension.allowSpanning(helpers);
    }
    add(state.contents().ordinal, dimension);
  }

  void add(int ordinal, DimensionRunner dimension) {
    byOrdinal.put(ordinal, dimension);
    active.add(ordinal, dimension);
    checksums.noteChange(ordinal);
  }

  DimensionRunner remove(int ordinal) {
    active.remove(ordinal);
    checksums.noteChange(ordinal);
    return Objects.requireNonNull(byOrdinal.remove(ordinal));
  }

  /** Ends a dimension that has been removed, and gives the events of its cancelled jobs. */
  List<Output.Emitted> retire(DimensionRunner dimension) {
    List<Output.Emitted> events = new ArrayList<>(0);
    dimension
        .jobs()
        .retire(event -> events.add(new Output.Emitted(dimension.state().name(), event)));
    dimension.close();
    onRetired.accept(dimension.state().contents().ordinal);
    return events;
  }

  private int holderOfTarget(Capture.Target target) {
    EntityId entity = target.entity();
    if (entity != null) {
      return locator.holderOfAddressable(entity.value());
    }
    Directory.Listing listing = world.directory().find(target.dimension());
    return listing != null && byOrdinal.containsKey(listing.ordinal())
        ? listing.ordinal()
        : NOWHERE;
  }

  private Round beginTick(ShardTask order) {
    views.tickStarts();
    for (ShardTask.Assignment given : order.tasks()) {
      active.assign(given.ordinal(), none -> (Task.Tick) given.task());
    }
    // In a replay the outcomes come from the journal, with the tasks.
    Map<Integer, List<JobResult>> jobs =
        world.jobs().replayedRules() == null
            ? world.jobs().tracker.collect(order.tick(), ticking)
            : Map.of();
    jobs.forEach(
        (ordinal, ended) ->
            active.assign(
                ordinal,
                given ->
                    given == null
                        ? new Task.Tick(order.tick(), List.of(), List.of(), ended)
                        : new Task.Tick(order.tick(), given.messages(), given.mail(), ended)));
    Round round = active.roundOf(order);
    if (!jobs.isEmpty()) {
      round.jobs = new ArrayList<>();
      jobs.values().forEach(round.jobs::addAll);
    }
    return round;
  }

  private Round roundOf(ShardTask order, List<ShardTask.Assignment> tasks) {
    Round round = new Round(order, tasks.size());
    tasks.forEach(given -> round.add(given.ordinal(), get(given.ordinal()), given.task()));
    return round;
  }

  private static long measure(DimensionRunner dimension, Measure measure) {
    if (measure != Measure.Of.STATE_LEFT_OUT && measure != Measure.Of.STATE_HASH) {
      return measure.of(measure.readsCells() ? dimension.gather() : dimension.state());
    }
    List<Attachment.State> states = dimension.attachments().states(dimension.state().contents());
    return measure == Measure.Of.STATE_HASH
        ? Attachment.State.hashOf(states)
        : Attachment.State.countLeftOut(states);
  }

  /**
   * The tasks of one phase in one shard, which may run at once and in any order. Reports are kept
   * by the position of their task, which follows the ordinals, so the order in which they come is
   * never seen.
   */
  public static final class Round {
    public final ShardTask order;
    private final int[] ordinals;
    private final DimensionRunner[] dimensions;
    private final Task[] tasks;
    private final Task.Report[] reports;
    private int size;

    /** The outcomes of jobs that its tasks carry. */
    List<JobResult> jobs = List.of();

    /** A task that has been performed. */
    public record Done(int position, Task.Report report) {}

    Round(ShardTask order, int capacity) {
      this.order = order;
      ordinals = new int[capacity];
      dimensions = new DimensionRunner[capacity];
      tasks = new Task[capacity];
      reports = new Task.Report[capacity];
    }

    /** Adds a task, for a higher ordinal than any so far. */
    void add(int ordinal, DimensionRunner dimension, Task task) {
      ordinals[size] = ordinal;
      dimensions[size] = dimension;
      tasks[size++] = task;
    }

    public int size() {
      return size;
    }

    public int ordinal(int position) {
      return ordinals[position];
    }

    public String dimensionName(int position) {
      return dimensions[position].state().name();
    }

    public Task task(int position) {
      return tasks[position];
    }

    public Task.Report report(int position) {
      return reports[position];
    }

    /**
     * Performs the task at a position on this thread, which may be any. It writes nothing to the
     * round.
     *
     * @param times where the hooks are timed, or null for no timing
     */
    public Done perform(int position, Probe.@Nullable HookTimes times) {
      return new Done(position, dimensions[position].perform(tasks[position], times));
    }

    /** Keeps a task's report. Only the round's owner may call it. */
    public void record(Done done) {
      reports[done.position] = done.report;
    }
  }
}
