package dev.orrery.inspector.internal.view;

import dev.orrery.Box;
import dev.orrery.internal.inspect.Inspection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bounds that a space has in one dimension, along the two axes on view.
 *
 * @param single whether it is a grid with one member for each cell at most
 * @param fromAbove whether the axes are its x and y, as a layer's are
 * @param unbounded whether it has no edge, and so a width and a height of 0
 */
record SpaceFrame(
    double width,
    double height,
    boolean grid,
    boolean single,
    boolean fromAbove,
    boolean unbounded,
    double minX,
    double minY) {
  /** The frame of the space whose coordinates both fields are, if there is one. */
  static Optional<SpaceFrame> of(
      List<Inspection.SpaceShape> spaces, @Nullable String x, @Nullable String y) {
    for (Inspection.SpaceShape space : spaces) {
      int across = x == null ? -1 : space.coordinates().indexOf(x);
      int down = y == null ? -1 : space.coordinates().indexOf(y);
      if (across >= 0 && down >= 0) {
        return Optional.of(
            new SpaceFrame(
                space.isUnbounded() ? 0 : space.sizes().get(across),
                space.isUnbounded() ? 0 : space.sizes().get(down),
                space.grid(),
                space.single(),
                across == 0 && down == 1,
                space.isUnbounded(),
                space.min(across),
                space.min(down)));
      }
    }
    return Optional.empty();
  }

  /** The cells of a layer that lie under the space, if any do. A cell is one unit wide. */
  Optional<Box> under(Box bounds) {
    int firstX = (int) Math.floor(minX);
    int firstY = (int) Math.floor(minY);
    int maxX = (int) (Math.ceil(minX + width) - 1);
    int maxY = (int) (Math.ceil(minY + height) - 1);
    return fromAbove
        ? bounds.overlap(new Box(firstX, firstY, bounds.minZ(), maxX, maxY, bounds.maxZ()))
        : Optional.empty();
  }
}
