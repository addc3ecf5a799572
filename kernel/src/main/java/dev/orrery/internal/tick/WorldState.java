package dev.orrery.internal.tick;

import dev.orrery.FailurePolicy;
import dev.orrery.Model;
import dev.orrery.Snapshot;
import dev.orrery.WorldView;
import dev.orrery.internal.dimension.DimensionImage;
import dev.orrery.internal.dimension.DimensionWorker;
import dev.orrery.internal.entity.Contents;
import dev.orrery.internal.model.ModelDef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A live world: its dimensions and its conductor. While a round is under way each dimension belongs
 * to whoever performs its task. At a boundary they all belong to the driver, which may then read.
 */
public final class WorldState {
  private final long seed;
  private final boolean isNew;
  private final List<DimensionWorker> workers;
  private final Conductor conductor;

  /** How a world is run. The audit of slices is for the test kit. */
  public record Options(FailurePolicy onFailure, boolean auditSlices) {
    public Options(FailurePolicy onFailure) {
      this(onFailure, false);
    }

    public Options {
      Objects.requireNonNull(onFailure, "onFailure");
    }
  }

  private WorldState(
      long seed,
      long tick,
      boolean isNew,
      List<DimensionImage> images,
      List<List<Record>> inboxes,
      Options options) {
    this.seed = seed;
    this.isNew = isNew;
    workers =
        images.stream()
            .map(image -> new DimensionWorker(image, seed, options.auditSlices))
            .toList();
    List<Seat> seats =
        IntStream.range(0, images.size())
            .mapToObj(i -> new Seat(images.get(i), inboxes.get(i)))
            .toList();
    conductor = new Conductor(seats, tick, options.onFailure);
  }

  /** An empty world whose create hooks have yet to run. */
  public static WorldState create(Model model, long seed, Options options) {
    ModelDef def = (ModelDef) Objects.requireNonNull(model, "model");
    List<DimensionImage> images = new ArrayList<>();
    def.dimensions()
        .forEach(
            (name, type) ->
                images.add(
                    new DimensionImage(
                        name, type, new Contents(images.size(), def, type.variables()), null)));
    return new WorldState(
        seed, 0, true, images, Collections.nCopies(images.size(), List.of()), options);
  }

  /** A world that shares all its pages with a snapshot. */
  public static WorldState restore(Snapshot snapshot, Options options) {
    WorldSnapshot frozen = (WorldSnapshot) Objects.requireNonNull(snapshot, "snapshot");
    List<DimensionImage> images =
        frozen.images.stream().map(image -> image.with(image.contents().thaw())).toList();
    return new WorldState(frozen.seed(), frozen.tick(), false, images, frozen.inboxes, options);
  }

  /** The dimensions, by ordinal. */
  public List<DimensionWorker> workers() {
    return workers;
  }

  public Conductor conductor() {
    return conductor;
  }

  /** The round that comes before all others. */
  public Round start() {
    return conductor.start(isNew);
  }

  /** Freezes the world at a boundary. */
  public Snapshot snapshot() {
    List<DimensionImage> images = new ArrayList<>(workers.size());
    List<List<Record>> inboxes = new ArrayList<>(workers.size());
    for (DimensionWorker worker : workers) {
      Contents contents = worker.image().contents();
      images.add(worker.image().with(contents.freeze()));
      inboxes.add(conductor.inboxOf(contents.ordinal));
    }
    return new WorldSnapshot(
        conductor.finishedTick(), seed, conductor.directory(), images, inboxes);
  }

  /** Asks a user's condition at a boundary. */
  public boolean test(Predicate<WorldView> condition) {
    BorrowedView view = new BorrowedView(seed, conductor, workers);
    try {
      return condition.test(view);
    } finally {
      view.giveBack();
    }
  }
}
