package dev.orrery.internal.tick;

import dev.orrery.Snapshot;
import dev.orrery.internal.access.Lease;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.Directory;
import java.util.List;

/** A frozen world. The lists are by ordinal. */
final class WorldSnapshot extends WorldReader implements Snapshot {
  final List<DimensionImage> images;
  final List<List<Record>> inboxes;

  WorldSnapshot(
      long tick,
      long seed,
      Directory directory,
      List<DimensionImage> images,
      List<List<Record>> inboxes) {
    super(tick, seed, directory);
    this.images = images;
    this.inboxes = inboxes;
  }

  @Override
  public Snapshot withSeed(long seed) {
    return new WorldSnapshot(tick(), seed, directory, images, inboxes);
  }

  @Override
  DimensionImage image(int ordinal) {
    return images.get(ordinal);
  }

  @Override
  List<Record> inbox(int ordinal) {
    return inboxes.get(ordinal);
  }

  @Override
  Lease lease(DimensionImage image) {
    return Lease.ofSnapshot(image.contents().population, image.name(), tick());
  }

  @Override
  public String toString() {
    return "snapshot of tick " + tick();
  }
}
