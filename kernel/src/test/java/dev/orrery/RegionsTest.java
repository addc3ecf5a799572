package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class RegionsTest {
  private static final Box PAIR = Box.sized(2, 1);
  private static final Region STAMP = Region.of(PAIR, new int[] {1, 2});
  private static final IntLayer LAND = Layer.ofInts("land", Box.PLANE);
  private static final ValueField<Region> CLIP = Field.ofValue("clip", Region.class);

  private static final Model MODEL =
      Model.builder()
          .commands(Swap.class)
          .dimension(
              "home",
              d ->
                  d.layers(LAND)
                      .variables(CLIP)
                      .onMessage(
                          Clip.class, (dim, clip) -> dim.variables().set(CLIP, clip.cells())))
          .build();

  record Clip(Region cells) {}

  /** Writes a region, and answers with what was there. */
  record Swap(String dimension, Region cells) implements Command.InDimension<Region> {
    @Override
    public Region runIn(Dimension dim) {
      Region before = dim.layer(LAND).read(cells.box());
      dim.layer(LAND).write(cells);
      return before;
    }
  }

  private static Snapshot holding(Region region) {
    LocalSimulation world = LocalSimulation.start(MODEL);
    world.send("home", new Clip(region));
    return Worlds.after(world, 1);
  }

  @Test
  void arraysAreCopiedOnTheWayInAndOut() {
    int[] cells = {1, 2};
    Region region = Region.of(PAIR, cells);
    cells[0] = 9;
    region.toInts()[1] = 9;

    assertThat(region).isEqualTo(STAMP).hasSameHashCodeAs(STAMP);
  }

  @Test
  void regionStaysAsItIsWhenItsLayerChanges() {
    LocalSimulation world = LocalSimulation.start(MODEL);
    world.execute(new Swap("home", STAMP));
    Region taken = world.execute(new Swap("home", Region.of(PAIR, new int[] {3, 4})));

    assertThat(taken).isEqualTo(STAMP);
    assertThat(STAMP.toInts()).containsExactly(1, 2);
  }

  @Test
  void messageCarriesARegionIntoAField() {
    assertThat(holding(STAMP).dimension("home").variables().get(CLIP)).isEqualTo(STAMP);
  }

  @Test
  void regionsAreEqualAndHashAlikeOnlyWithTheSameBoxTypeAndCells() {
    List<Region> regions =
        List.of(
            STAMP,
            STAMP.movedTo(0, 0, 1),
            Region.of(Box.sized(1, 2), new int[] {1, 2}),
            Region.of(PAIR, new int[] {2, 1}),
            Region.of(PAIR, new short[] {1, 2}),
            Region.of(PAIR, new double[] {0.0, Double.NaN}),
            Region.of(PAIR, new double[] {-0.0, Double.NaN}));

    assertThat(regions).doesNotHaveDuplicates();
    assertThat(regions).map(region -> holding(region).stateHash()).doesNotHaveDuplicates();
    assertThat(holding(Region.of(PAIR, new int[] {1, 2})).stateHash())
        .isEqualTo(holding(STAMP).stateHash());
  }

  @Test
  void movedRegionKeepsItsCells() {
    assertThat(STAMP.movedTo(-5, 6, 7))
        .isEqualTo(Region.of(Box.at(-5, 6, 7, 2, 1, 1), new int[] {1, 2}));
    assertThatThrownBy(() -> STAMP.movedTo(Integer.MAX_VALUE, 0, 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("a box cannot have 2 cells from 2147483647");
  }

  @Test
  void cellsAreReadOnlyAsATypeThatHoldsThemAll() {
    assertThat(STAMP.toDoubles()).containsExactly(1, 2);
    assertThatThrownBy(STAMP::toShorts)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("a region of ints does not fit into shorts");
    assertThatThrownBy(STAMP::toFloats).hasMessageContaining("does not fit into floats");
  }

  @Test
  void arrayOfTheWrongSizeIsRefused() {
    assertThatThrownBy(() -> Region.of(PAIR, new byte[3]))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("the box from (0, 0) to (1, 0) has 2 cells, and the array has 3");
    assertThatThrownBy(() -> Region.of(Box.PLANE, new byte[0])).hasMessageContaining("at most");
  }

  @Test
  void boxWithNoCellIsRefused() {
    assertThatThrownBy(() -> Box.sized(0, 1)).hasMessage("a box cannot have 0 cells from 0");
    assertThatThrownBy(() -> new Box(0, 0, 1, 0, 0, 0)).hasMessageContaining("there is no cell");
  }
}
