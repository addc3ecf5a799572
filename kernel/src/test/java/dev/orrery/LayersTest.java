package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
  private static final IntLayer SOIL = Layer.ofBytes("soil", Box.sized(10, 8));
  private static final IntLayer HEIGHT = Layer.ofShorts("height", Box.PLANE).withBlank(-1);
  private static final IntLayer BLOCKS = Layer.ofInts("blocks", Box.SPACE);
  private static final DoubleLayer WET = Layer.ofFloats("wet", Box.sized(10, 8));
  private static final DoubleLayer HEAT =
      Layer.ofDoubles("heat", Box.sized(4, 4, 4)).withBlank(Double.NaN);

  private static LocalSimulation start(Consumer<Dimension> tick) {
    return LocalSimulation.start(
        Model.builder()
            .dimensionType("land", d -> d.layers(SOIL, HEIGHT, BLOCKS, WET, HEAT).onTick(tick))
            .dimension("home", "land")
            .build());
  }

  private static DimensionView run(Consumer<Dimension> tick) {
    return Worlds.after(start(tick), 1).dimension("home");
  }

  private static String hashOf(Consumer<Dimension> tick) {
    return Worlds.after(start(tick), 1).stateHash();
  }

  /** The hook catches the error, so that no rollback can hide half a write. */
  private static void assertRefused(Consumer<Dimension> call, String message) {
    String hash =
        hashOf(
            dim -> {
              dim.layer(SOIL).set(9, 7, 1);
              assertThatThrownBy(() -> call.accept(dim))
                  .isInstanceOf(IllegalArgumentException.class)
                  .hasMessageContaining(message);
            });
    assertThat(hash).isEqualTo(hashOf(dim -> dim.layer(SOIL).set(9, 7, 1)));
  }

  @Test
  void farApartWritesTakeOnePageEach() {
    DimensionView home =
        run(dim -> IntStream.range(-100, 100).forEach(i -> farCell(dim.layer(BLOCKS), i)));

    assertThat(home.layer(BLOCKS).patches())
        .hasSize(200)
        .allMatch(box -> box.width() * box.height() * box.depth() * Integer.BYTES <= 32 << 10);
  }

  private static void farCell(IntGrid grid, int i) {
    grid.set(i * 20_000_000, i * -20_000_000, i * 7_000_000, 1);
  }

  /** It would never end if it went through the box, and not through the pages. */
  @Test
  void allOfSpaceCanBeAskedAboutAndDropped() {
    String hash =
        hashOf(
            dim -> {
              IntGrid blocks = dim.layer(BLOCKS);
              IntStream.range(-100, 100).forEach(i -> farCell(blocks, i));
              assertThat(blocks.isBlank(Box.SPACE)).isFalse();
              assertThat(blocks.isFilled(Box.SPACE)).isFalse();
              blocks.drop(Box.SPACE);
              assertThat(blocks.isBlank(Box.SPACE)).isTrue();
              assertThat(blocks.patches()).isEmpty();
            });

    assertThat(hash).isEqualTo(hashOf(dim -> {}));
  }

  @Test
  void hashTellsWhereAValueIsAndInWhichLayer() {
    assertThat(
            List.of(
                hashOf(dim -> dim.layer(BLOCKS).set(1, 0, 0, 5)),
                hashOf(dim -> dim.layer(BLOCKS).set(0, 1, 0, 5)),
                hashOf(dim -> dim.layer(BLOCKS).set(0, 0, 1, 5)),
                hashOf(dim -> dim.layer(BLOCKS).set(1 + (1 << 20), 0, 0, 5)),
                hashOf(dim -> dim.layer(SOIL).set(1, 0, 5)),
                hashOf(dim -> dim.layer(HEIGHT).set(1, 0, 5)),
                hashOf(dim -> dim.layer(SOIL).write(Region.of(Box.sized(2, 1), new byte[] {1, 2}))),
                hashOf(
                    dim -> dim.layer(SOIL).write(Region.of(Box.sized(2, 1), new byte[] {2, 1})))))
        .doesNotHaveDuplicates();
  }

  @Test
  void everyNanIsOneValueButMinusZeroIsNotZero() {
    double oddNan = Double.longBitsToDouble(0xfff8_0000_0000_0123L);
    String blank = hashOf(dim -> {});

    assertThat(hashOf(dim -> dim.layer(HEAT).set(1, 1, 1, oddNan))).isEqualTo(blank);
    assertThat(hashOf(dim -> dim.layer(WET).set(1, 1, oddNan)))
        .isEqualTo(hashOf(dim -> dim.layer(WET).set(1, 1, Double.NaN)));
    assertThat(hashOf(dim -> dim.layer(WET).set(1, 1, -0.0))).isNotEqualTo(blank);
  }

  @Test
  void floatLayerRoundsWhatIsWritten() {
    DoubleGrid wet =
        run(dim -> {
              dim.layer(WET).set(0, 0, 0.1);
              dim.layer(WET).set(1, 0, Double.MIN_VALUE);
            })
            .layer(WET);

    assertThat(wet.get(0, 0)).isEqualTo((double) 0.1f);
    assertThat(wet.isBlank(Box.at(1, 0, 1, 1))).isTrue();
  }

  @Test
  void regionOfANarrowerTypeIsWidened() {
    Region bytes = Region.of(Box.sized(2, 1), new byte[] {-128, 127});
    DimensionView home =
        run(dim -> List.of(dim.layer(HEIGHT), dim.layer(WET)).forEach(grid -> grid.write(bytes)));

    assertThat(home.layer(HEIGHT).read(Box.sized(3, 1)).toInts()).containsExactly(-128, 127, -1);
    assertThat(home.layer(WET).read(Box.sized(3, 1)).toFloats()).containsExactly(-128, 127, 0);
  }

  @Test
  void dimensionThatIsAddedHasCellsOfItsOwn() {
    LocalSimulation world = start(dim -> dim.layer(SOIL).set(dim.name().length(), 0, 1));
    Snapshot before = Worlds.after(world, 1);
    world.execute(Commands.addDimension("new", "land"));
    Snapshot after = Worlds.after(world, 1);

    assertThat(after.dimension("new").layer(SOIL).read(Box.at(3, 0, 2, 1)).toInts())
        .containsExactly(1, 0);
    assertThat(after.changesSince(before).cells("new", SOIL)).anyMatch(box -> box.contains(3, 0));
    assertThat(after.changesSince(before).cells("home", SOIL)).isEmpty();
  }

  @Test
  void cellOutsideTheBoundsIsRefused() {
    String bounds = " is not within layer \"soil\", which runs from (0, 0) to (9, 7)";
    assertRefused(dim -> dim.layer(SOIL).get(10, 0), "cell (10, 0)" + bounds);
    assertRefused(dim -> dim.layer(SOIL).set(0, -1, 1), "cell (0, -1)" + bounds);
    assertRefused(dim -> dim.layer(SOIL).set(0, 0, 1, 1), "cell (0, 0, 1)" + bounds);
    assertRefused(dim -> dim.layer(HEAT).set(0, 0, 4, 1), "cell (0, 0, 4) is not within");
  }

  @Test
  void boxThatReachesOutsideTheBoundsIsRefusedWhole() {
    Box box = Box.at(9, 7, 2, 1);
    String message = "the box from (9, 7) to (10, 7) is not within layer \"soil\"";
    assertRefused(dim -> dim.layer(SOIL).read(box), message);
    assertRefused(dim -> dim.layer(SOIL).write(Region.of(box, new byte[] {5, 5})), message);
    assertRefused(dim -> dim.layer(SOIL).drop(box), message);
    assertRefused(dim -> dim.layer(SOIL).isBlank(box), message);
    assertRefused(dim -> dim.layer(SOIL).isFilled(box), message);
  }

  @Test
  void valueThatTheTypeCannotHoldIsRefused() {
    assertRefused(
        dim -> dim.layer(SOIL).set(9, 7, 128),
        "layer \"soil\" holds bytes, from -128 to 127, and not 128");
    assertRefused(dim -> dim.layer(HEIGHT).set(0, 0, -32_769), "to 32767, and not -32769");
    assertRefused(dim -> SOIL.withBlank(255), "and not 255");
  }

  @Test
  void cellOfA3dLayerNeedsAZ() {
    assertRefused(dim -> dim.layer(BLOCKS).get(0, 0), "\"blocks\" is 3D, so a cell needs a z");
    assertRefused(dim -> dim.layer(BLOCKS).set(0, 0, 1), "needs a z");
    assertRefused(dim -> dim.layer(HEAT).get(0, 0), "needs a z");
    assertRefused(dim -> dim.layer(HEAT).set(0, 0, 1.0), "needs a z");
  }

  @Test
  void regionOfATypeThatMayNotFitIsRefused() {
    Box one = Box.sized(1, 1);
    assertRefused(
        dim -> dim.layer(SOIL).write(Region.of(one, new short[] {1})),
        "a region of shorts does not fit into bytes");
    assertRefused(dim -> dim.layer(WET).write(Region.of(one, new int[] {1})), "into floats");
    assertRefused(dim -> dim.layer(BLOCKS).write(Region.of(one, new float[] {1})), "into ints");
  }

  @Test
  void readOfMoreThanARegionHoldsIsRefused() {
    assertRefused(dim -> dim.layer(BLOCKS).read(Box.SPACE), "at most 134217728 cells");
  }

  @Test
  void layerThatWasNotDeclaredSoIsRefused() {
    assertRefused(
        dim -> dim.layer(Layer.ofInts("ore", Box.PLANE)), "\"home\" has no layer \"ore\"");
    assertRefused(dim -> dim.layer(SOIL.withBlank(1)), "declared differently");
  }

  @Test
  void twoDifferentLayersCannotShareAName() {
    Model.Builder model = Model.builder().dimension("a", d -> d.layers(SOIL));

    assertThatThrownBy(() -> model.dimension("b", d -> d.layers(SOIL.withBlank(1))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("two different layers named \"soil\"");
  }

  @Test
  void gridCannotBeUsedAfterItsHook() {
    List<IntGrid> leaked = new ArrayList<>();
    run(dim -> leaked.add(dim.layer(SOIL)));

    assertThat(Stream.concat(reads(), writes()))
        .allSatisfy(
            use ->
                assertThatThrownBy(() -> use.accept(leaked.get(0)))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("good only during that call"));
  }

  @Test
  void viewsAndSnapshotsRefuseWrites() {
    LocalSimulation world = start(dim -> {});

    assertReadOnly(world.snapshot());
    world.runUntil(
        view -> {
          assertReadOnly(view);
          return true;
        });
  }

  private static void assertReadOnly(WorldView view) {
    IntGrid soil = view.dimension("home").layer(SOIL);
    reads().forEach(use -> use.accept(soil));
    assertThat(writes())
        .allSatisfy(
            use ->
                assertThatThrownBy(() -> use.accept(soil))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("can only be read"));
  }

  private static Stream<Consumer<IntGrid>> reads() {
    return Stream.of(
        grid -> grid.get(0, 0),
        grid -> grid.read(SOIL.bounds()),
        grid -> grid.isBlank(SOIL.bounds()),
        grid -> grid.isFilled(SOIL.bounds()),
        grid -> grid.count(SOIL.bounds(), 0),
        Grid::patches);
  }

  private static Stream<Consumer<IntGrid>> writes() {
    return Stream.of(
        grid -> grid.set(0, 0, 1),
        grid -> grid.write(Region.of(Box.sized(1, 1), new byte[] {1})),
        grid -> grid.decay(SOIL.bounds(), 1),
        grid -> grid.drop(SOIL.bounds()));
  }
}
