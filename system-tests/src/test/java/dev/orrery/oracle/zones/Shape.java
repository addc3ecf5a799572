package dev.orrery.oracle.zones;

import dev.orrery.oracle.Dice;
import dev.orrery.space.Cell;
import java.util.List;

/**
 * The space and the zones of one seed.
 *
 * @param keeperDistance or -1 for no keepers
 * @param crowd how many more entities the first dimension starts with
 * @param zonesFail whether a zone's hook throws now and then
 */
record Shape(
    long seed,
    Edge edge,
    int width,
    int height,
    int size,
    int keeperDistance,
    boolean generates,
    int crowd,
    boolean zonesFail) {
  static final int REACH = 2;

  /** The last has no zones. */
  static final List<String> DIMENSIONS = List.of("east", "west", "inn");

  /** More than a page of rows. */
  private static final int CROWD = 16_500;

  enum Edge {
    BOUNDED,
    WRAPPING,
    UNBOUNDED
  }

  /** The sorts of space come in turn, so that even a short batch has each. */
  static Shape of(long seed) {
    Dice dice = new Dice(seed, 1);
    int sort = Math.floorMod(seed, 8);
    Edge edge = sort < 4 ? Edge.values()[sort % 2] : Edge.UNBOUNDED;
    int size = 2 * REACH + 1 + dice.below(5);
    boolean hasKeepers = sort >= 2 && sort != 4;
    return new Shape(
        seed,
        edge,
        size + dice.below(5 * size),
        size + dice.below(5 * size),
        size,
        hasKeepers ? dice.below(size + 2) : -1,
        sort >= 6,
        seed % 29 == 9 ? CROWD : 0,
        seed % 3 == 0);
  }

  boolean hasKeepers() {
    return keeperDistance >= 0;
  }

  /** Where things happen. Those of an unbounded grid are at the corners of pages of its layer. */
  List<Cell> sites() {
    return edge == Edge.UNBOUNDED
        ? List.of(
            new Cell(0, 0), new Cell(-256, 64), new Cell(384, -640), new Cell(1 << 28, -1 << 28))
        : List.of(new Cell(0, 0), new Cell(width - 1, height - 1), new Cell(width / 2, height / 2));
  }

  /** The cell that some coordinates wrap to, or else the nearest. */
  Cell cellAt(int x, int y) {
    return switch (edge) {
      case UNBOUNDED -> new Cell(x, y);
      case WRAPPING -> new Cell(Math.floorMod(x, width), Math.floorMod(y, height));
      case BOUNDED ->
          new Cell(Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1)));
    };
  }

  /** The greater of the distances along x and y. */
  int distance(Cell one, Cell other) {
    int dx = Math.abs(one.x() - other.x());
    int dy = Math.abs(one.y() - other.y());
    return edge == Edge.WRAPPING
        ? Math.max(Math.min(dx, width - dx), Math.min(dy, height - dy))
        : Math.max(dx, dy);
  }
}
