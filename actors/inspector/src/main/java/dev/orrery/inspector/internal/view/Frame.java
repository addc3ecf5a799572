package dev.orrery.inspector.internal.view;

import dev.orrery.Box;
import dev.orrery.internal.dimension.DimensionState;
import dev.orrery.internal.entity.Population;
import dev.orrery.internal.field.FieldDef;
import dev.orrery.internal.field.KindDef;
import dev.orrery.internal.field.SpaceDef;
import dev.orrery.internal.page.PagedTable;
import dev.orrery.internal.space.GridDef;
import dev.orrery.internal.space.NetworkDef;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The size that a space has in one dimension, along the two axes on view.
 *
 * @param single whether it is a grid with one member for each cell at most
 * @param fromAbove whether the axes are its x and y, as a layer's are
 */
record Frame(double width, double height, boolean grid, boolean single, boolean fromAbove) {
  /** The spaces with positions whose kinds are here. One that has died out still counts. */
  static List<SpaceDef> spacesIn(DimensionState dimension) {
    Population population = dimension.contents().population;
    List<KindDef> kinds =
        IntStream.range(0, population.model.kindCount())
            .filter(kind -> population.existingTable(kind) != null)
            .mapToObj(population.model::kind)
            .toList();
    return population.model.spaces().stream()
        .filter(space -> !(space instanceof NetworkDef))
        .filter(space -> kinds.stream().anyMatch(kind -> kind.has(space)))
        .toList();
  }

  /** There is one if both fields are coordinates of one space. */
  static Optional<Frame> of(DimensionState dimension, @Nullable String x, @Nullable String y) {
    for (SpaceDef space : spacesIn(dimension)) {
      int across = axisOf(space, x);
      int down = axisOf(space, y);
      if (across >= 0 && down >= 0) {
        return Optional.of(
            new Frame(
                size(dimension, space, across),
                size(dimension, space, down),
                space instanceof GridDef,
                space instanceof GridDef grid && grid.single(),
                across == 0 && down == 1));
      }
    }
    return Optional.empty();
  }

  /** The cells of a layer that lie under the space, if any do. A cell is one unit wide. */
  Optional<Box> under(Box bounds) {
    int maxX = (int) (Math.ceil(width) - 1);
    int maxY = (int) (Math.ceil(height) - 1);
    return fromAbove
        ? bounds.overlap(new Box(0, 0, bounds.minZ(), maxX, maxY, bounds.maxZ()))
        : Optional.empty();
  }

  private static int axisOf(SpaceDef space, @Nullable String field) {
    return field == null ? -1 : space.parts().stream().map(FieldDef::name).toList().indexOf(field);
  }

  private static double size(DimensionState dimension, SpaceDef space, int axis) {
    PagedTable variables = dimension.contents().variables.rows;
    FieldDef size = space.variables().get(axis);
    return space instanceof GridDef
        ? variables.getInt(size.column(), 0)
        : variables.getDouble(size.column(), 0);
  }
}
