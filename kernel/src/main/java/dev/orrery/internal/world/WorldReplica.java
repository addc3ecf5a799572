package dev.orrery.internal.world;

import dev.orrery.WorldView;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.model.ModelDef;
import dev.orrery.internal.page.Paging;
import dev.orrery.internal.scheduler.JobScheduler.JobRules;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.shared.SharedTracker;
import dev.orrery.internal.shared.SharedTracker.SharedChanges;
import dev.orrery.internal.snapshot.BorrowedView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A shard's own copy of what every dimension may read. It changes only between rounds. */
public final class WorldReplica {
  public final WorldEnvironment environment;
  private final Directory directory = new Directory();
  private final SharedStore shared;
  private final Map<Integer, Integer> shardByOrdinal = new HashMap<>();
  private long restarts = -1;

  /** What a replica lacks. What is null is as it was, and the {@code unlisted} are gone. */
  public record Diff(
      @Nullable SharedChanges shared,
      List<Placed> listed,
      List<String> unlisted,
      @Nullable Mode mode) {}

  /** A dimension, and the number of the shard that holds it. */
  public record Placed(Directory.Listing listing, int shard) {}

  /**
   * How hooks are to run.
   *
   * @param restarts grows whenever the count of script calls starts afresh
   * @param aborted the calls that a replay must cut short
   * @param replayed the rules of a replay that is under way
   */
  public record Mode(
      long restarts,
      List<LimitLog.AbortedCall> aborted,
      @Nullable JobRules replayed,
      boolean isWatched) {}

  public WorldReplica(ModelDef model, long seed, @Nullable Paging paging) {
    shared = new SharedStore(model);
    environment = WorldEnvironment.of(seed, directory, shared, false, paging);
  }

  public int ordinalOf(String dimension) {
    return directory.get(dimension).ordinal();
  }

  /** The number of the shard that holds a dimension. */
  public int shardOf(int ordinal) {
    return Objects.requireNonNull(shardByOrdinal.get(ordinal));
  }

  /** Takes over the count of {@link WorldEnvironment#draws}, for a part of a command. */
  public void setDraws(long draws) {
    shared.set(SharedStore.Counter.DRAWS, draws);
  }

  public void apply(Diff changes) {
    changes.unlisted.forEach(name -> unlistUnless(name, -1));
    changes.listed.forEach(placed -> unlistUnless(placed.listing.name(), placed.listing.ordinal()));
    for (Placed placed : changes.listed) {
      directory.put(placed.listing);
      shardByOrdinal.put(placed.listing.ordinal(), placed.shard);
    }
    if (changes.shared != null) {
      changes.shared.applyTo(shared);
    }
    Mode mode = changes.mode;
    if (mode != null) {
      environment.jobs().replayUnder(mode.replayed);
      if (mode.restarts != restarts) {
        restarts = mode.restarts;
        environment.jobs().limiter.restart(mode.aborted);
      }
    }
  }

  /** Lends a view to a reader on this thread. {@code hashOf} takes a dimension, or null for all. */
  public <R extends @Nullable Object> R read(
      long tick,
      DimensionSource source,
      Function<@Nullable String, String> hashOf,
      Function<WorldView, R> reader) {
    return BorrowedView.lend(environment, tick, source, (view, name) -> hashOf.apply(name), reader);
  }

  private void unlistUnless(String name, int ordinal) {
    Directory.Listing known = directory.find(name);
    if (known != null && known.ordinal() != ordinal) {
      directory.remove(name);
      shardByOrdinal.remove(known.ordinal());
    }
  }

  /** Notes the changes to a world, for its replicas. It belongs to the boundary. */
  public static final class Tracker {
    private final WorldEnvironment world;
    private final IntUnaryOperator shardOf;
    private final BooleanSupplier isWatched;
    private final SharedTracker shared;
    private final Set<String> relisted = new LinkedHashSet<>();
    private Mode mode;

    public Tracker(WorldEnvironment world, IntUnaryOperator shardOf, BooleanSupplier isWatched) {
      this.world = world;
      this.shardOf = shardOf;
      this.isWatched = isWatched;
      shared = new SharedTracker(world.shared());
      world.directory().watch(relisted::add);
      mode = modeNow();
    }

    /** Notes that a dimension is in another shard. */
    public void moved(String name) {
      relisted.add(name);
    }

    /** All that a new replica needs. Nothing may be left to {@link #take}. */
    public Diff whole() {
      return changesOf(shared.whole(), world.directory().names(), mode);
    }

    /** What has changed since this was last asked, if anything. */
    public @Nullable Diff take() {
      SharedChanges written = shared.take();
      Mode before = mode;
      mode = modeNow();
      if (written == null && relisted.isEmpty() && mode.equals(before)) {
        return null;
      }
      Diff changes = changesOf(written, relisted, mode.equals(before) ? null : mode);
      relisted.clear();
      return changes;
    }

    private Mode modeNow() {
      LimitLog limiter = world.jobs().limiter;
      return new Mode(
          limiter.restarts(),
          limiter.given(),
          world.jobs().replayedRules(),
          isWatched.getAsBoolean());
    }

    private Diff changesOf(
        @Nullable SharedChanges written, Iterable<String> names, @Nullable Mode next) {
      Diff changes = new Diff(written, new ArrayList<>(), new ArrayList<>(), next);
      for (String name : names) {
        Directory.Listing listing = world.directory().find(name);
        if (listing == null) {
          changes.unlisted.add(name);
        } else {
          changes.listed.add(new Placed(listing, shardOf.applyAsInt(listing.ordinal())));
        }
      }
      return changes;
    }
  }
}
