package dev.orrery.inspector.internal.sample;

import dev.orrery.inspector.internal.http.Rejection;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.dimension.Directory;
import dev.orrery.internal.entity.EntityTable;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.snapshot.FrozenWorld;
import dev.orrery.internal.snapshot.WorldSnapshot;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The world at one boundary, without its layers.
 *
 * @param version differs between two pictures of one simulation, if the world may
 */
public record Picture(WorldSnapshot world, long version) {
  /** In the order of their ordinals. */
  public Stream<DimensionState> dimensions() {
    return world.state.dimensions().values().stream().map(FrozenWorld.Part::image);
  }

  public DimensionState dimension(String name) {
    Directory.Listing listing = world.state.directory().find(name);
    if (listing == null) {
      throw Rejection.unknown("dimension", name, world.state.directory().names());
    }
    return Objects.requireNonNull(world.state.dimensions().get(listing.ordinal())).image();
  }

  /** The tables that hold a dimension's entities, in the order of their kinds. */
  public static List<EntityTable> tablesOf(DimensionState dimension) {
    Population population = dimension.contents().population;
    return IntStream.range(0, population.model.kindCount())
        .boxed()
        .flatMap(kind -> Stream.ofNullable(population.existingTable(kind)))
        .filter(table -> table.rows.size() > 0)
        .toList();
  }
}
