package dev.orrery.internal.view;

import dev.orrery.WorldView;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.base.Names;
import dev.orrery.internal.dimension.Survey;
import dev.orrery.internal.exclusive.Stage;
import dev.orrery.internal.exclusive.Workers;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the live world at a boundary, on one thread, for one call. */
public final class BorrowedView extends WorldReader {
  private final Stage stage;
  private final Survey survey;

  private BorrowedView(Lease lease, Stage stage) {
    super(lease, stage.world().seed(), stage.roster().directory, stage.world().shared());
    this.stage = stage;
    survey = stage.dimensions().survey();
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

  @Override
  boolean hasNoLiveAnonymousJob() {
    // Where the jobs are at hand, a dimension without any costs nothing.
    return survey instanceof Workers
        ? !stage.world().jobs().board.hasAnonymous(stage.roster()::ticks)
        : super.hasNoLiveAnonymousJob();
  }

  @Override
  protected Survey survey() {
    return survey;
  }

  @Override
  protected String hashOf(@Nullable String dimension) {
    return hashOf(
        dimension,
        ordinal -> Objects.requireNonNull(stage.roster().find(ordinal)).messages(),
        stage.dispatch().waitingOrders());
  }
}
