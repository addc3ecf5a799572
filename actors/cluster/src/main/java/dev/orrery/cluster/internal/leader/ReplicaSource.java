package dev.orrery.cluster.internal.leader;

import dev.orrery.cluster.internal.protocol.Update;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.dimension.WorldEnvironment;
import dev.orrery.internal.job.LimitLog;
import dev.orrery.internal.shared.SharedTracker;
import dev.orrery.internal.shared.SharedTracker.SharedChanges;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Works out what the nodes must be told for their replicas to be true. It is the boundary's. */
final class ReplicaSource {
  private final WorldEnvironment world;
  private final Placement placement;
  private final BooleanSupplier isWatched;
  private final SharedTracker shared;
  private final Set<String> relisted = new LinkedHashSet<>();
  private Update.Mode mode;

  ReplicaSource(WorldEnvironment world, Placement placement, BooleanSupplier isWatched) {
    this.world = world;
    this.placement = placement;
    this.isWatched = isWatched;
    shared = new SharedTracker(world.shared());
    world.directory().watch(relisted::add);
    mode = modeNow();
  }

  /** Notes that a dimension is on another node. */
  void moved(String name) {
    relisted.add(name);
  }

  /** All that a new replica needs. Nothing may be left to {@link #take}. */
  Update whole(List<Update.Member> nodes) {
    return new Update(
        shared.whole(),
        world.directory().names().stream()
            .map(name -> placed(world.directory().get(name)))
            .toList(),
        List.of(),
        mode,
        nodes);
  }

  /** What has changed since this was last asked, if anything. */
  @Nullable Update take() {
    SharedChanges changes = shared.take();
    Update.Mode before = mode;
    mode = modeNow();
    if (changes == null && relisted.isEmpty() && mode.equals(before)) {
      return null;
    }
    List<Update.Placed> listed = new ArrayList<>();
    List<String> unlisted = new ArrayList<>();
    for (String name : relisted) {
      Directory.Listing listing = world.directory().find(name);
      if (listing == null) {
        unlisted.add(name);
      } else {
        listed.add(placed(listing));
      }
    }
    relisted.clear();
    return new Update(changes, listed, unlisted, mode.equals(before) ? null : mode, null);
  }

  private Update.Placed placed(Directory.Listing listing) {
    return new Update.Placed(listing, placement.nodeOf(listing.ordinal()));
  }

  private Update.Mode modeNow() {
    LimitLog limiter = world.jobs().limiter;
    return new Update.Mode(
        limiter.restarts(),
        limiter.given(),
        world.jobs().replayedRules(),
        isWatched.getAsBoolean());
  }
}
