package dev.orrery.internal.snapshot;

import dev.orrery.DimensionView;
import dev.orrery.Query;
import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Hasher;
import dev.orrery.internal.dimension.DimensionReader;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.Measure;
import dev.orrery.internal.dimension.Output;
import dev.orrery.internal.model.Figures.FigureValues;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.shared.SharedReader;
import dev.orrery.internal.shared.SharedStore;
import dev.orrery.internal.value.ValueHash;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Reads a world at a boundary: what a snapshot and a borrowed view have in common. */
public abstract class WorldReader extends SharedReader implements WorldView {
  private static final String WHAT = "a view of the world";

  private final long seed;
  final Directory directory;

  protected WorldReader(Lease lease, long seed, Directory directory, SharedStore shared) {
    super(lease, shared, null);
    this.seed = seed;
    this.directory = directory;
  }

  protected abstract DimensionSource source();

  @Override
  public final long seed() {
    return seed;
  }

  @Override
  public final List<DimensionView> dimensions() {
    lease.checkRead(WHAT);
    return directory.names().stream().map(this::dimension).toList();
  }

  @Override
  public final DimensionView dimension(String name) {
    lease.checkRead(WHAT);
    Directory.Listing listing = directory.get(name);
    return source().isAtHand(listing.ordinal())
        ? readerOf(name)
        : new LazyDimensionView(this, lease, shared, listing);
  }

  final DimensionReader readerOf(String name) {
    DimensionState state = state(name);
    return new DimensionReader(leaseOf(state), state, shared, null);
  }

  @Override
  public final long count(Query query) {
    return total(countOf(query));
  }

  @Override
  public final Map<String, Double> figures() {
    lease.checkRead(WHAT);
    return new FigureValues(shared.model().figures().ofWorld(), this);
  }

  @Override
  public final Map<String, Double> figures(String name) {
    DimensionView dimension = dimension(name);
    return new FigureValues(shared.model().figures().ofType(dimension.type()), dimension);
  }

  @Override
  public final long pendingJobs() {
    return total(Measure.Of.PENDING_JOBS);
  }

  @Override
  public final boolean isExact() {
    return total(Measure.Of.JOBS_LEFT_OUT) == 0 && total(Measure.Of.STATE_LEFT_OUT) == 0;
  }

  @Override
  public final String stateHash() {
    lease.checkRead(WHAT);
    return hashOf(null);
  }

  @Override
  public final String stateHash(String dimension) {
    lease.checkRead(WHAT);
    return hashOf(directory.get(dimension).name());
  }

  /** The state hash of a dimension that exists, or with null of the world. */
  protected abstract String hashOf(@Nullable String dimension);

  /** Works that out, for a reader that has what waits in the world. */
  final String hashOf(
      @Nullable String dimension,
      IntFunction<List<Record>> inboxes,
      List<Output.CommandCall> orders) {
    if (dimension != null) {
      return hex(hashOf(dimension, inboxes));
    }
    Hasher hasher = new Hasher().add(tick()).add(seed).add(directory.names().size());
    directory.names().forEach(name -> hasher.add(hashOf(name, inboxes)));
    shared.addTo(hasher);
    hasher.add(orders.size());
    orders.forEach(new ValueHash(hasher)::add);
    return hex(hasher.value());
  }

  final DimensionState state(String name) {
    lease.checkRead(WHAT);
    return source().state(directory.get(name).ordinal());
  }

  final Lease leaseOf(DimensionState state) {
    return lease.alsoToRead(state.contents().population, state.name());
  }

  /** Whether no dimension that ticks has an anonymous job pending. */
  public static boolean isDrained(WorldView view) {
    return ((WorldReader) view).total(Measure.Of.LIVE_ANONYMOUS_JOBS) == 0;
  }

  final Measure countOf(Query query) {
    return Measure.Count.of(shared.model(), query);
  }

  final long measure(int ordinal, Measure measure) {
    lease.checkRead(WHAT);
    return source().of(ordinal, measure);
  }

  private long total(Measure measure) {
    lease.checkRead(WHAT);
    return source().total(measure);
  }

  private long hashOf(String dimension, IntFunction<List<Record>> inboxes) {
    int ordinal = directory.get(dimension).ordinal();
    Hasher hasher = Hasher.after(source().of(ordinal, Measure.Of.HASH));
    List<Record> inbox = inboxes.apply(ordinal);
    hasher.add(inbox.size());
    inbox.forEach(new ValueHash(hasher)::add);
    return hasher.value();
  }

  private static String hex(long hash) {
    return java.util.HexFormat.of().toHexDigits(hash);
  }
}
