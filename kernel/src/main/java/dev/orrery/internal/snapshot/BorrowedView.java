package dev.orrery.internal.snapshot;

import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the live world at a boundary, on one thread, for one call. */
public final class BorrowedView extends WorldReader {
  private final DimensionSource source;
  private final StateHash hash;

  /** Works out the state hash of a dimension, or with null of the world. */
  public interface StateHash {
    String of(BorrowedView view, @Nullable String dimension);
  }

  private BorrowedView(
      Lease lease, WorldEnvironment world, DimensionSource source, StateHash hash) {
    super(lease, world.seed(), world.directory(), world.shared());
    this.source = source;
    this.hash = hash;
  }

  /** Lends a view of a world to a reader on this thread. */
  public static <R extends @Nullable Object> R lend(
      LiveWorld live, long tick, Function<WorldView, R> reader) {
    StateHash hash =
        (view, dimension) ->
            view.hashOf(
                dimension,
                ordinal -> Objects.requireNonNull(live.registry().find(ordinal)).messages(),
                live.outputs().waitingOrders());
    return lend(live.world(), tick, live.shards().source(), hash, reader);
  }

  /** Lends a view that is made of these parts of a world, or of a replica of them. */
  public static <R extends @Nullable Object> R lend(
      WorldEnvironment world,
      long tick,
      DimensionSource source,
      StateHash hash,
      Function<WorldView, R> reader) {
    Lease lease = Lease.toRead(world.shared().contents.population, Names.WORLD, tick, "a view");
    try {
      return reader.apply(new BorrowedView(lease, world, source, hash));
    } finally {
      lease.end();
    }
  }

  @Override
  protected DimensionSource source() {
    return source;
  }

  @Override
  protected String hashOf(@Nullable String dimension) {
    return hash.of(this, dimension);
  }
}
