package dev.orrery.internal.transaction;

import dev.orrery.internal.base.Ids;
import dev.orrery.internal.base.LongMap;
import dev.orrery.internal.base.UndoLog;
import dev.orrery.internal.dimension.ChecksumMeasure;
import dev.orrery.internal.dimension.DimensionChecksums;
import dev.orrery.internal.dimension.DimensionRunner;
import dev.orrery.internal.dimension.DimensionSource;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.dimension.Report;
import dev.orrery.internal.dimension.RunningHook;
import dev.orrery.internal.dimension.Task;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.entity.RowAddress;
import dev.orrery.internal.job.AttachmentState;
import dev.orrery.internal.job.JobTable;
import dev.orrery.internal.model.DimensionSpec;
import dev.orrery.internal.scheduler.JobResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The live dimensions of this JVM, and the way to find an entity among them. */
public final class LocalDimensions implements Dimensions, DimensionSource {
  /** Above any likely number of players, so that the hints are seldom forgotten. */
  private static final int MAX_HINTS = 1 << 20;

  /** The watchdog reads it from another thread. */
  private final Map<Integer, DimensionRunner> byOrdinal = new ConcurrentHashMap<>();

  /** Where each entity was last found. An id is in one place, so no result depends on these. */
  private LongMap hints = new LongMap();

  private IntConsumer onRemoved = ordinal -> {};

  /** Taken out by the command under way. */
  private final Map<Integer, DimensionRunner> removed = new HashMap<>(0);

  private final DimensionChecksums checksums = new DimensionChecksums(byOrdinal);
  private final WorldEnvironment world;
  private final IntPredicate ticking = this::ticks;

  public LocalDimensions(WorldEnvironment world) {
    this.world = world;
  }

  public DimensionRunner get(int ordinal) {
    return Objects.requireNonNull(byOrdinal.get(ordinal));
  }

  public Optional<DimensionRunner> withOrdinal(int ordinal) {
    return Optional.ofNullable(byOrdinal.get(ordinal));
  }

  /** All of them, in no order. Any thread may ask. */
  public Collection<DimensionRunner> all() {
    return byOrdinal.values();
  }

  /** Takes over an image, whose contents must be live. */
  public void add(DimensionState image) {
    byOrdinal.put(image.contents().ordinal, new DimensionRunner(image, world));
    checksums.noteChange(image.contents().ordinal);
  }

  /** Has the driver told of each dimension whose removal has succeeded. */
  public void onRemoved(IntConsumer action) {
    onRemoved = action;
  }

  /** The hooks that are running now, once for each thread. Any thread may ask. */
  public Stream<RunningHook> activities() {
    return all().stream()
        .flatMap(worker -> Stream.ofNullable(worker.activity()))
        .flatMap(hook -> world.parallelFor().threadsOf(hook.thread()).stream().map(hook::on));
  }

  /** Whether a dimension is here, and not in quarantine. */
  public boolean ticks(int ordinal) {
    DimensionRunner worker = byOrdinal.get(ordinal);
    return worker != null && worker.image().quarantine() == null;
  }

  @Override
  public DimensionSource survey() {
    return this;
  }

  @Override
  public DimensionState image(int ordinal) {
    return get(ordinal).image();
  }

  @Override
  public long total(Measure measure) {
    if (measure instanceof ChecksumMeasure checksum) {
      return checksums.total(checksum, world.shared().model(), world.parallelFor());
    }
    long total = 0;
    for (Iterator<DimensionRunner> left = all().iterator();
        left.hasNext() && total <= measure.limit(); ) {
      total += measure(left.next(), measure);
    }
    return total;
  }

  @Override
  public long of(int ordinal, Measure measure) {
    return measure(get(ordinal), measure);
  }

  private static long measure(DimensionRunner worker, Measure measure) {
    if (measure != Measure.Of.STATE_LEFT_OUT && measure != Measure.Of.STATE_HASH) {
      return measure.of(worker.image());
    }
    List<AttachmentState> states = worker.attachments().states(worker.image().contents());
    return measure == Measure.Of.STATE_HASH
        ? AttachmentState.hashOf(states)
        : AttachmentState.countLeftOut(states);
  }

  @Override
  public IntFunction<DimensionState> freeze(CopyScope scope) {
    return ordinal -> {
      Contents live = image(ordinal).contents();
      if (scope == CopyScope.TABLES) {

        return image(ordinal).with(live.freezeWithoutLayers());
      }
      Contents frozen = live.freeze();
      if (scope == CopyScope.WHOLE) {
        frozen.attachmentStates = get(ordinal).attachments().states(live);
      }
      return image(ordinal).with(frozen);
    };
  }

  @Override
  public int holderOf(long id) {
    DimensionRunner holder = byOrdinal.get(hintFor(id));
    if (holder != null && holds(holder, population -> population.findIfIndexed(id))) {
      return ordinalOf(holder);
    }
    holder = search(id, population -> population.findAddressable(id));
    return ordinalOf(holder != null ? holder : search(id, population -> population.find(id)));
  }

  @Override
  public int[] holdersOfAddressable(long[] ids) {
    return Arrays.stream(ids)
        .mapToInt(id -> ordinalOf(search(id, population -> population.findAddressable(id))))
        .toArray();
  }

  @Override
  public Report step(int ordinal, Task task, UndoLog undo) {
    return get(ordinal).performFor(undo, task);
  }

  @Override
  public void add(int ordinal, DimensionSpec spec, UndoLog undo) {
    DimensionRunner worker =
        new DimensionRunner(DimensionState.founded(spec, ordinal, world.shared().model()), world);
    undo.onRollback(worker.attachments()::close);
    undo.onRollback(() -> byOrdinal.remove(ordinal));
    byOrdinal.put(ordinal, worker);
    checksums.noteChange(ordinal);
  }

  @Override
  public void remove(int ordinal, UndoLog undo) {
    DimensionRunner worker = get(ordinal);
    undo.onRollback(
        () -> {
          removed.remove(ordinal);
          byOrdinal.put(ordinal, worker);
        });
    removed.put(ordinal, worker);
    byOrdinal.remove(ordinal);
    checksums.noteChange(ordinal);
  }

  @Override
  public List<Output.Emitted> retire(int ordinal) {
    DimensionRunner worker = Objects.requireNonNull(removed.remove(ordinal));
    List<Output.Emitted> events = new ArrayList<>(0);
    worker.jobs().retire(event -> events.add(new Output.Emitted(worker.image().name(), event)));
    worker.attachments().close();
    onRemoved.accept(ordinal);
    return events;
  }

  @Override
  public void resume(int ordinal, UndoLog undo) {
    get(ordinal).resume(undo);
    checksums.noteChange(ordinal);
  }

  @Override
  public void abandon(int ordinal) {
    withOrdinal(ordinal).ifPresent(DimensionRunner::abandon);
  }

  @Override
  public boolean areJobsReadyFor(long tick) {
    return world.jobs().board.isReadyFor(tick, ticking);
  }

  @Override
  public Map<Integer, List<JobResult>> collectJobs(long tick) {
    return world.jobs().board.collect(tick, ticking);
  }

  @Override
  public void launchJobs(long tick) {
    all().forEach(worker -> worker.jobs().open(tick));
  }

  @Override
  public long writeOffLostJobs() {
    long lost = 0;
    for (DimensionRunner worker : all()) {
      JobTable book = worker.image().contents().jobs;
      if (book.lost > 0) {
        lost += book.lost;
        book.lost = 0;
      }
    }
    return lost;
  }

  @Override
  public Map<Integer, List<Output.Emitted>> cancelAnonymousJobs() {
    Map<Integer, List<Output.Emitted>> events = new TreeMap<>();
    byOrdinal.forEach(
        (ordinal, worker) ->
            worker
                .jobs()
                .cancelAnonymous(
                    event ->
                        events
                            .computeIfAbsent(ordinal, unused -> new ArrayList<>())
                            .add(new Output.Emitted(worker.image().name(), event))));
    return events;
  }

  private static int ordinalOf(@Nullable DimensionRunner worker) {
    return worker == null ? NOWHERE : worker.image().contents().ordinal;
  }

  private @Nullable DimensionRunner search(long id, ToLongFunction<Population> finder) {
    DimensionRunner likely = byOrdinal.get(hintFor(id));
    if (likely != null && holds(likely, finder)) {
      return likely;
    }
    for (DimensionRunner worker : all()) {
      if (holds(worker, finder)) {
        hints = hints.size() < MAX_HINTS ? hints : new LongMap();
        hints.put(id, worker.image().contents().ordinal);
        return worker;
      }
    }
    return null;
  }

  private int hintFor(long id) {
    long hint = hints.get(id);
    return hint == LongMap.ABSENT ? Ids.ordinalOf(id) : (int) hint;
  }

  private static boolean holds(DimensionRunner worker, ToLongFunction<Population> finder) {
    return finder.applyAsLong(worker.image().contents().population) != RowAddress.NOWHERE;
  }
}
