package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnboundedGridTest {
  private static final GridSpace PLAIN = Space.unboundedGrid("plain");
  private static final Kind ANT = Kind.of("ant", PLAIN);
  private static final int FAR = 1 << 29;

  private static void inAHook(Consumer<Dimension> hook) {
    Worlds.after(Model.builder().kinds(ANT).dimension("d", d -> d.onCreate(hook)).build(), 0);
  }

  /** All that some ants find and do around a centre, told as offsets from it. */
  private static List<String> story(GridSpace grid, int centreX, int centreY) {
    Kind ant = Kind.of("ant", grid);
    List<String> story = new ArrayList<>();
    Consumer<Cell> tell = cell -> story.add((cell.x() - centreX) + "," + (cell.y() - centreY));
    Consumer<Dimension> create =
        dim -> {
          for (int i = 0; i < 120; i++) {
            grid.moveTo(dim.spawn(ant), centreX - 7 + i % 15, centreY - 7 + i / 15 * 2);
          }
        };
    Consumer<Dimension> tick =
        dim -> {
          RandomStream random = dim.random("walk");
          Occupants search = grid.search(dim, ant);
          for (Entity each : dim.shuffled(ant, random)) {
            int radius = 1 + random.nextInt(4);
            Neighbourhood near =
                random.chance(0.5) ? Neighbourhood.moore(radius) : Neighbourhood.vonNeumann(radius);
            search.around(each, near).forEach(other -> tell.accept(grid.cellOf(other)));
            grid.cellsAround(dim, grid.cellOf(each), near).forEach(tell);
            Cell drawn = grid.randomCellAround(each, near, random);
            tell.accept(drawn);
            story.add(grid.countAround(each, near, ant) + " " + grid.isEmpty(dim, drawn));
            story.add(grid.dx(each, drawn.x()) + " " + grid.dy(each, drawn.y()));
            story.add("all " + search.around(each, Neighbourhood.moore(400)).size());
            grid.randomEmptyCellAround(each, near, random).ifPresent(to -> grid.moveTo(each, to));
          }
        };
    Worlds.after(
        Model.builder().kinds(ant).dimension("d", d -> d.onCreate(create).onTick(tick)).build(), 5);
    return story;
  }

  @ParameterizedTest
  @CsvSource({"0, 0, false", "0, 0, true", "-500000000, 400000000, true"})
  void itIsABoundedGridSeenFarFromTheEdges(int x, int y, boolean single) {
    GridSpace bounded = Space.grid("plain", 1000, 1000);

    assertThat(story(single ? PLAIN.onePerCell() : PLAIN, x, y))
        .hasSizeGreaterThan(10_000)
        .isEqualTo(story(single ? bounded.onePerCell() : bounded, 500, 500));
  }

  @Test
  void minusOneIsACellLikeAnyOther() {
    inAHook(
        dim -> {
          Entity ant = dim.spawn(ANT);
          assertThat(PLAIN.isPlaced(ant)).isFalse();
          PLAIN.moveTo(ant, -1, -1);
          assertThat(PLAIN.search(dim, ANT).at(new Cell(-1, -1))).containsExactly(ant);
          PLAIN.unplace(ant);
          assertThat(PLAIN.isPlaced(ant)).isFalse();
          assertThat(PLAIN.isEmpty(dim, new Cell(-1, -1))).isTrue();
        });
  }

  @Test
  void itEndsFarAway() {
    inAHook(
        dim -> {
          Entity ant = dim.spawn(ANT);
          PLAIN.moveTo(ant, -FAR, FAR - 1);

          assertThat(PLAIN.bounds(dim)).isEqualTo(new Box(-FAR, -FAR, 0, FAR - 1, FAR - 1, 0));
          assertThat(PLAIN.cellsAround(dim, PLAIN.cellOf(ant), Neighbourhood.moore(1))).hasSize(3);
          assertThat(PLAIN.countAround(ant, Neighbourhood.moore(Integer.MAX_VALUE), ANT)).isZero();
          assertThatThrownBy(() -> PLAIN.moveBy(ant, 0, 1)).hasMessageContaining("is not within");
        });
  }

  @Test
  void whatNeedsAllOfItsCellsIsRefused() {
    assertThatThrownBy(PLAIN::wrapping).hasMessageContaining("unbounded");
    inAHook(
        dim -> {
          RandomStream random = dim.random("any");
          assertThatThrownBy(() -> PLAIN.randomCell(dim, random)).hasMessageContaining("unbounded");
          assertThatThrownBy(() -> PLAIN.randomEmptyCell(dim, random))
              .hasMessageContaining("unbounded");
          assertThatThrownBy(() -> PLAIN.countEmptyCells(dim)).hasMessageContaining("unbounded");
          assertThatThrownBy(() -> PLAIN.resize(dim, 5, 5)).hasMessageContaining("unbounded");
        });
  }
}
