package dev.orrery.internal.snapshot;

import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.shard.Shards.DimensionSource;
import dev.orrery.internal.transaction.LiveWorld;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the live world at a boundary, on one thread, for one call. */
public final class BorrowedView extends WorldReader {
  private final LiveWorld live;
  private final DimensionSource source;

  private BorrowedView(Lease lease, LiveWorld live) {
    super(lease, live.world().seed(), live.registry().directory, live.world().shared());
    this.live = live;
    source = live.shards().source();
  }

  public static <R extends @Nullable Object> R lend(
      LiveWorld live, long tick, Function<WorldView, R> reader) {
    Lease lease =
        Lease.toRead(live.world().shared().contents.population, Names.WORLD, tick, "a view");
    try {
      return reader.apply(new BorrowedView(lease, live));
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
    return hashOf(
        dimension,
        ordinal -> Objects.requireNonNull(live.registry().find(ordinal)).messages(),
        live.outputs().waitingOrders());
  }
}
