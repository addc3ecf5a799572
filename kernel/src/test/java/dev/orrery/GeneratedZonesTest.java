package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.space.Cell;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GeneratedZonesTest {
  private static final GridSpace LAND = Space.unboundedGrid("land").onePerCell();
  private static final IntField N = Field.ofInt("n");
  private static final RefField MATE = Field.ofRef("mate");
  private static final Kind PLAYER = Kind.of("player", LAND);
  private static final Kind TREE = Kind.of("tree", LAND, N, MATE);
  private static final IntLayer HEIGHT = Layer.ofInts("height", Box.PLANE);

  private final List<Box> generated = new ArrayList<>();

  record Grow() {}

  /** Every cell gets a height from 1, and the lowest corner two trees that know each other. */
  private void generate(Dimension dim, Box zone, long seed) {
    generated.add(zone);
    RandomStream random = dim.random("land");
    for (int y = zone.minY(); y <= zone.maxY(); y++) {
      for (int x = zone.minX(); x <= zone.maxX(); x++) {
        dim.layer(HEIGHT).set(x, y, 1 + random.nextInt(1000) + (int) (seed & 0xff));
      }
    }
    Entity one = dim.spawn(TREE);
    Entity other = dim.spawn(TREE);
    LAND.moveTo(one, zone.minX(), zone.minY());
    LAND.moveTo(other, zone.minX() + 1, zone.minY());
    one.set(MATE, other);
    one.setTimer(1, new Grow());
  }

  private static Model.Builder model(
      DimensionBuilder.GenerateHook hook, Consumer<DimensionBuilder> rest) {
    return Model.builder()
        .kinds(PLAYER, TREE)
        .onEntityTimer(Grow.class, (dim, tree, grow) -> tree.get(MATE).add(N, 1))
        .dimension(
            "land",
            d ->
                rest.accept(
                    d.layers(HEIGHT).zones(LAND, 10, 1).keepers(PLAYER, 0).onGenerate(hook)));
  }

  private LocalSimulation start(long seed) {
    return LocalSimulation.start(model(this::generate, d -> {}).build(), seed);
  }

  private static void visit(Stepper simulation, Consumer<Dimension> work) {
    simulation.executeLocal(
        world -> {
          world.visit("land", work);
          return true;
        });
  }

  private static int[] heights(Stepper simulation, Box box) {
    return simulation.executeLocal(
        world -> world.in("land", dim -> dim.layer(HEIGHT).read(box).toInts()));
  }

  @Test
  void theLandDependsOnTheSeedAndNotOnWhoCameFirstOrWhen() {
    Box area = new Box(-25, -25, 0, 24, 24, 0);
    try (LocalSimulation atOnce = start(3);
        LocalSimulation piecemeal = start(3);
        LocalSimulation other = start(4)) {
      piecemeal.step(5);
      visit(piecemeal, dim -> dim.layer(HEIGHT).get(17, -3));
      visit(piecemeal, dim -> LAND.moveTo(dim.spawn(PLAYER), -15, 5));
      piecemeal.step(2);

      assertThat(heights(piecemeal, area))
          .doesNotContain(0)
          .isEqualTo(heights(atOnce, area))
          .isNotEqualTo(heights(other, area));
    }
  }

  @Test
  void allThatAwakeZonesCanReachIsGeneratedOnce() {
    Consumer<Dimension> walk =
        dim -> {
          for (Entity player : dim.all(PLAYER)) {
            LAND.moveBy(player, -1, 0);
            assertThat(dim.layer(HEIGHT).get(player.get(LAND.x()), 5)).isPositive();
          }
        };
    Consumer<Dimension> create = dim -> LAND.moveTo(dim.spawn(PLAYER), 5, 5);

    DimensionView land =
        Worlds.after(model(this::generate, d -> d.onCreate(create).onTick(walk)).build(), 30)
            .dimension("land");

    // It has been in the zones from 0 to -3.
    assertThat(generated).doesNotHaveDuplicates().hasSize(6 * 3);
    assertThat(land.all(TREE).stream().map(Entity::id)).doesNotHaveDuplicates().hasSize(36);
    assertThat(land.all(TREE).stream().mapToInt(tree -> tree.get(N)).sum()).isEqualTo(18);
  }

  @Test
  void whatAHookWritesToNewLandStays() {
    try (LocalSimulation simulation = start(1)) {
      visit(simulation, dim -> dim.layer(HEIGHT).set(1005, 1005, -7));
      visit(simulation, dim -> dim.layer(HEIGHT).drop(Box.at(1010, 1005, 1, 1)));
      visit(simulation, dim -> LAND.moveTo(dim.spawn(PLAYER), 1004, 1004));
      simulation.step();

      assertThat(heights(simulation, Box.at(1005, 1005, 6, 1))).startsWith(-7).endsWith(0);
    }
  }

  @Test
  void whatAParallelLoopWritesToNewLandStays() {
    Box line = Box.at(0, 0, 32, 1);
    try (LocalSimulation simulation = start(1)) {
      visit(simulation, dim -> dim.layer(HEIGHT).get(0, 0));
      visit(
          simulation,
          dim ->
              dim.inParallel(
                  line,
                  (part, tile) -> {
                    IntGrid height = part.layer(HEIGHT);
                    IntStream.rangeClosed(tile.minX(), tile.maxX())
                        .forEach(x -> height.set(x, 0, -9));
                  }));

      assertThat(heights(simulation, line)).containsOnly(-9);
    }
  }

  @Test
  void goingThroughThePatchesGeneratesNothing() {
    try (LocalSimulation simulation = start(1)) {
      heights(simulation, Box.at(-10, 0, 20, 10));
      visit(
          simulation,
          dim -> dim.layer(HEIGHT).patches().forEach(box -> dim.layer(HEIGHT).decay(box, 5000)));

      assertThat(heights(simulation, Box.at(-10, 0, 20, 10))).containsOnly(0);
      assertThat(generated).hasSize(2);
    }
  }

  @Test
  void generatingShiftsNoOtherId() {
    try (LocalSimulation explored = start(1);
        LocalSimulation untouched = start(1)) {
      heights(explored, Box.at(0, 0, 30, 30));

      assertThat(
              Stream.of(explored, untouched)
                  .map(
                      each ->
                          each.<EntityId>executeLocal(
                              world -> world.in("land", dim -> dim.spawn(PLAYER).id())))
                  .distinct())
          .hasSize(1);
    }
  }

  @Test
  void theZonesAtTheEndsOfTheGridAreCutShort() {
    int far = 1 << 29;
    Consumer<Dimension> create =
        dim -> {
          IntGrid height = dim.layer(HEIGHT);
          height.set(far, 0, -1);
          height.set(far - 1, 5, -2);
          LAND.moveTo(dim.spawn(PLAYER), -far + 1, far - 1);
        };
    Model model =
        Model.builder()
            .kinds(PLAYER, TREE)
            .onEntityTimer(Grow.class, (dim, tree, grow) -> {})
            .dimension(
                "land",
                d ->
                    d.layers(HEIGHT)
                        .zones(LAND, 10, 1)
                        .keepers(PLAYER, 45)
                        .onGenerate(this::generate)
                        .onCreate(create)
                        .onTick(LAND::zone))
            .build();
    try (LocalSimulation simulation = LocalSimulation.start(model)) {
      simulation.step();

      assertThat(heights(simulation, Box.at(far - 1, 5, 1, 1))).containsExactly(-2);
      assertThat(generated).doesNotHaveDuplicates().contains(Box.at(-far, far - 2, 2, 2));
    }
  }

  @Test
  void aCellOfNewLandMayBeTaken() {
    try (LocalSimulation simulation = start(1)) {
      visit(simulation, dim -> assertThat(LAND.isEmpty(dim, new Cell(50, 50))).isFalse());

      assertThatThrownBy(() -> visit(simulation, dim -> LAND.moveTo(dim.spawn(PLAYER), 70, 70)))
          .hasMessageContaining("is occupied by tree");
    }
  }

  @Test
  void aTravellerTakesNoCellThatATreeMayGet() {
    Consumer<Dimension> leave =
        dim -> {
          Entity player = dim.spawn(PLAYER);
          LAND.moveTo(player, 70, 70);
          player.teleportTo("land");
        };
    Model model = model(this::generate, d -> {}).dimension("home", d -> d.onCreate(leave)).build();

    assertThat(Worlds.after(model, 2).dimension("land").all(PLAYER))
        .singleElement()
        .matches(player -> !LAND.isPlaced(player));
  }

  @Test
  void aCommandThatFailsGeneratesNothing() {
    try (LocalSimulation failed = start(1);
        LocalSimulation untouched = start(1)) {
      for (int x : List.of(0, 500)) {
        assertThatThrownBy(
                () ->
                    visit(
                        failed,
                        dim -> {
                          dim.layer(HEIGHT).read(Box.at(x, 0, 40, 40));
                          throw new IllegalStateException("no");
                        }))
            .hasMessageContaining("no");
        assertThat(failed.snapshot().stateHash()).isEqualTo(untouched.snapshot().stateHash());

        List.of(failed, untouched).forEach(each -> heights(each, Box.at(x, 0, 15, 15)));
        List.of(failed, untouched).forEach(Stepper::step);
        assertThat(failed.snapshot().stateHash()).isEqualTo(untouched.snapshot().stateHash());
      }
    }
  }

  @Test
  void watchingGeneratesNothingAndAForkGeneratesNothingTwice() {
    try (LocalSimulation simulation = start(1)) {
      heights(simulation, Box.at(0, 0, 1, 1));
      Snapshot before = simulation.snapshot();

      assertThat(before.dimension("land").layer(HEIGHT).get(99, 99)).isZero();
      assertThat(
              simulation.<Integer>read(world -> world.dimension("land").layer(HEIGHT).get(99, 99)))
          .isZero();
      try (LocalSimulation fork = LocalSimulation.start(before)) {
        heights(fork, Box.at(0, 0, 10, 10));
      }
      assertThat(generated).hasSize(1);
    }
  }

  @Test
  void whatCannotBeGeneratedSaysWhy() {
    try (LocalSimulation simulation = start(1)) {
      assertThatThrownBy(() -> visit(simulation, dim -> dim.layer(HEIGHT).decay(Box.PLANE, 1)))
          .hasMessageContaining("would generate more than 65536 zones");
      assertThatThrownBy(
              () ->
                  visit(
                      simulation,
                      dim ->
                          dim.inParallel(
                              Box.at(0, 0, 5, 5), (part, tile) -> part.layer(HEIGHT).get(10, 0))))
          .hasMessageContaining("(10, 0) to (19, 9) has not been generated");
    }
    assertFails((dim, zone, seed) -> dim.layer(HEIGHT).get(zone.maxX() + 1, 0), "is too far");
    assertFails((dim, zone, seed) -> dim.spawn(TREE).teleportTo("land"), "cannot teleport");
  }

  private static void assertFails(DimensionBuilder.GenerateHook hook, String words) {
    Model model = model(hook, d -> d.onCreate(dim -> dim.layer(HEIGHT).get(0, 0))).build();

    assertThatThrownBy(() -> Worlds.after(model, 0))
        .isInstanceOf(HookException.class)
        .hasMessageContaining(words);
  }

  @Test
  void badDeclarationsSayWhatToChange() {
    GridSpace bounded = Space.grid("field", 50, 50);
    Kind hare = Kind.of("hare", bounded);

    assertThatThrownBy(
            () ->
                Model.builder()
                    .kinds(PLAYER)
                    .dimension("d", d -> d.zones(LAND, 10, 1).onGenerate(this::generate))
                    .build())
        .hasMessageContaining("onGenerate needs keepers");
    assertThatThrownBy(
            () ->
                Model.builder()
                    .kinds(hare)
                    .dimension(
                        "d",
                        d -> d.zones(bounded, 10, 1).keepers(hare, 1).onGenerate(this::generate))
                    .build())
        .hasMessageContaining("fill a bounded space in onCreate");
  }
}
