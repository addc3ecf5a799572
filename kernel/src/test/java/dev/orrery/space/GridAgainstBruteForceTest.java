package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orrery.Box;
import dev.orrery.Dimension;
import dev.orrery.DimensionView;
import dev.orrery.Entity;
import dev.orrery.Query;
import dev.orrery.RandomStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridAgainstBruteForceTest {
  @ParameterizedTest(name = "{0} by {1}, wrapping {2}, one per cell {3}")
  @CsvSource({
    "12, 9, false, false",
    "12, 9, true, false",
    "9, 8, false, true",
    "9, 8, true, true",
    "12, 12, false, true",
    "1, 2, true, false",
    "2, 40, true, true",
    "3000, 2000, true, true",
    "3000, 2000, false, false"
  })
  void everyQueryEqualsBruteForce(int width, int height, boolean wraps, boolean single) {
    GridSpace plain = Space.grid("board", width, height);
    GridSpace grid = single ? plain.onePerCell() : plain;
    Churn.holds(width, () -> new Pieces(wraps ? grid.wrapping() : grid, wraps, single));
  }

  private static final class Pieces extends Churn {
    private final GridSpace grid;
    private final boolean wraps;
    private final boolean single;

    Pieces(GridSpace grid, boolean wraps, boolean single) {
      super(grid, 160);
      this.grid = grid;
      this.wraps = wraps;
      this.single = single;
    }

    /** Near the corners, so that a huge grid has crowds. */
    private Cell someCell(DimensionView dim, RandomStream random) {
      Box box = grid.bounds(dim);
      return new Cell(
          Math.floorMod(random.nextInt(-6, 6), box.maxX() + 1),
          Math.floorMod(random.nextInt(-6, 6), box.maxY() + 1));
    }

    private Cell at(Entity entity) {
      return new Cell(entity.get(grid.x()), entity.get(grid.y()));
    }

    private List<Entity> placed(DimensionView dim, Query among) {
      return dim.all(among).stream().filter(e -> e.has(grid) && e.get(grid.x()) >= 0).toList();
    }

    @Override
    void resize(Dimension dim, RandomStream random) {
      Box box = grid.bounds(dim);
      grid.resize(dim, box.maxX() + 1 + random.nextInt(2), box.maxY() + 1);
    }

    @Override
    void move(Dimension dim, Entity entity, RandomStream random) {
      int sort = random.nextInt(20);
      List<Entity> others = placed(dim, bee);
      Cell to =
          sort < 5 && grid.countEmptyCells(dim) > 0
              ? grid.randomEmptyCell(dim, random)
              : someCell(dim, random);
      if (sort == 19) {
        grid.unplace(entity);
      } else if (sort == 18 && grid.isPlaced(entity) && !others.isEmpty()) {
        List<Cell> before = List.of(at(others.get(0)), at(entity));
        grid.swap(entity, others.get(0));
        assertThat(List.of(at(entity), at(others.get(0)))).isEqualTo(before);
      } else if (!single || grid.isEmpty(dim, to)) {
        grid.moveTo(entity, to);
        assertThat(grid.cellOf(entity)).isEqualTo(to);
      }
    }

    private boolean isNear(Box box, Cell centre, Cell cell, Neighbourhood near) {
      long dx = Math.abs(cell.x() - centre.x());
      long dy = Math.abs(cell.y() - centre.y());
      dx = wraps ? Math.min(dx, box.width() - dx) : dx;
      dy = wraps ? Math.min(dy, box.height() - dy) : dy;
      return (near.shape() == Neighbourhood.Shape.MOORE ? Math.max(dx, dy) : dx + dy)
          <= near.radius();
    }

    @Override
    List<?> check(DimensionView dim, RandomStream random) {
      Box box = grid.bounds(dim);
      List<Entity> everyone = placed(dim, Query.EVERYTHING);
      Set<Cell> taken = everyone.stream().map(this::at).collect(Collectors.toSet());
      assertThat(taken).allMatch(cell -> box.contains(cell.x(), cell.y()));
      assertThat(single ? taken.size() : everyone.size()).isEqualTo(everyone.size());
      assertThat(grid.countEmptyCells(dim)).isEqualTo(box.width() * box.height() - taken.size());
      if (grid.countEmptyCells(dim) > 0) {
        assertThat(taken).doesNotContain(grid.randomEmptyCell(dim, random));
      }
      Query among = someQuery(random);
      List<Entity> placed = placed(dim, among);
      Occupants found = grid.search(dim, among);
      Cell cell = someCell(dim, random);
      assertThat(grid.isEmpty(dim, cell)).isEqualTo(!taken.contains(cell));
      assertThat(ids(found.at(cell)))
          .isEqualTo(ids(placed.stream().filter(e -> at(e).equals(cell)).toList()));
      for (int radius : new int[] {0, 1, Integer.MAX_VALUE, 7, 2 + random.nextInt(3)}) {
        Neighbourhood near =
            new Neighbourhood(Neighbourhood.Shape.values()[random.nextInt(2)], radius);
        assertThat(ids(found.around(cell, near)))
            .as("%s", near)
            .isEqualTo(ids(placed.stream().filter(e -> isNear(box, cell, at(e), near)).toList()));
        if (!everyone.isEmpty()) {
          Entity centre = everyone.get(random.nextInt(everyone.size()));
          List<Entity> expected =
              placed.stream()
                  .filter(e -> !e.equals(centre) && isNear(box, at(centre), at(e), near))
                  .toList();
          assertThat(ids(found.around(centre, near))).as("%s", near).isEqualTo(ids(expected));
          assertThat(grid.countAround(centre, near, among)).isEqualTo(expected.size());
          if (radius <= 7) {
            checkCells(dim, centre, near, taken, random);
          }
        }
      }
      return ids(found);
    }

    private void checkCells(
        DimensionView dim,
        Entity entity,
        Neighbourhood near,
        Set<Cell> taken,
        RandomStream random) {
      Box box = grid.bounds(dim);
      Cell centre = at(entity);
      Set<Cell> expected = new HashSet<>();
      for (int dx = -near.radius(); dx <= near.radius(); dx++) {
        for (int dy = -near.radius(); dy <= near.radius(); dy++) {
          Cell cell =
              new Cell(
                  Math.floorMod(centre.x() + dx, box.maxX() + 1),
                  Math.floorMod(centre.y() + dy, box.maxY() + 1));
          if (!cell.equals(centre) && isNear(box, centre, cell, near)) {
            expected.add(cell);
          }
        }
      }
      List<Cell> cells = new ArrayList<>();
      grid.cellsAround(dim, centre, near).forEach(cells::add);
      assertThat(cells.size()).isEqualTo(expected.size());
      assertThat(expected.equals(Set.copyOf(cells))).isTrue();
      if (!expected.isEmpty()) {
        Cell drawn = grid.randomCellAround(entity, near, random);
        assertThat(drawn).isIn(expected);
        assertThat(Math.abs(grid.dx(entity, drawn.x()))).isLessThanOrEqualTo(near.radius());
        assertThat(Math.floorMod(centre.y() + grid.dy(entity, drawn.y()), box.maxY() + 1))
            .isEqualTo(drawn.y());
      }
      expected.removeAll(taken);
      assertThat(
              grid.randomEmptyCellAround(entity, near, random)
                  .map(expected::contains)
                  .orElseGet(expected::isEmpty))
          .isTrue();
    }
  }
}
