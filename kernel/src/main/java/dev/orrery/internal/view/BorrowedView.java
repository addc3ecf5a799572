package dev.orrery.internal.view;

import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.Post;
import dev.orrery.internal.exclusive.Stage;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the live world at a boundary, on one thread, for one call. */
public final class BorrowedView extends WorldReader {
  private final Stage stage;

  private BorrowedView(Lease lease, Stage stage) {
    super(lease, stage.world().seed(), stage.roster().directory, stage.world().shared());
    this.stage = stage;
  }

  public static <R extends @Nullable Object> R lend(
      Stage stage, long tick, Function<WorldView, R> reader) {
    Lease lease =
        Lease.toRead(stage.world().shared().contents.population, Names.WORLD, tick, "a view");
    try {
      return reader.apply(new BorrowedView(lease, stage));
    } finally {
      lease.end();
    }
  }

  /** Whether no dimension that ticks has an anonymous job pending. The view is a borrowed one. */
  public static boolean isDrained(WorldView view) {
    Stage live = ((BorrowedView) view).stage;
    return !live.world().jobs().board.hasAnonymous(live.roster()::ticks);
  }

  @Override
  DimensionImage image(int ordinal) {
    return stage.workers().get(ordinal).image();
  }

  @Override
  List<Record> inbox(int ordinal) {
    return Objects.requireNonNull(stage.roster().find(ordinal)).messages();
  }

  @Override
  List<Post.Order> orders() {
    return stage.dispatch().waitingOrders();
  }
}
