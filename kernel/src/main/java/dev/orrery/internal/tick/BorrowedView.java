package dev.orrery.internal.tick;

import dev.orrery.internal.access.Lease;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionWorker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the live world at a boundary, on one thread, until it is given back. */
final class BorrowedView extends WorldReader {
  private final Conductor conductor;
  private final List<DimensionWorker> workers;
  private final Map<String, Lease> leases = new HashMap<>();
  private @Nullable Thread borrower = Thread.currentThread();

  BorrowedView(long seed, Conductor conductor, List<DimensionWorker> workers) {
    super(conductor.finishedTick(), seed, conductor.directory());
    this.conductor = conductor;
    this.workers = workers;
  }

  void giveBack() {
    borrower = null;
    leases.values().forEach(Lease::end);
  }

  @Override
  DimensionImage image(int ordinal) {
    if (borrower != Thread.currentThread()) {
      throw new IllegalStateException(
          "the view of tick %s was good only during its condition, but %s used it; take a snapshot"
              .formatted(tick(), Lease.describeCaller()));
    }
    return workers.get(ordinal).image();
  }

  @Override
  List<Record> inbox(int ordinal) {
    return conductor.inboxOf(ordinal);
  }

  @Override
  Lease lease(DimensionImage image) {
    return leases.computeIfAbsent(
        image.name(), name -> Lease.toRead(image.contents().population, name, tick(), "a view"));
  }
}
