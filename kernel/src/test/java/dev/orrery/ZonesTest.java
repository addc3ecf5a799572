package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Network;
import dev.orrery.space.Occupants;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesTest {
  private static final GridSpace GRID = Space.grid("grid", 40, 40);
  private static final Network ROADS = Space.network("roads");
  private static final IntField N = Field.ofInt("n");
  private static final RefField TARGET = Field.ofRef("target");
  private static final Kind ANT = Kind.of("ant", GRID, ROADS, N, TARGET);
  private static final Kind SICK = Kind.of("sick", GRID, N);
  private static final Kind NEST = Kind.of("nest", N, TARGET);
  private static final IntLayer SOIL = Layer.ofBytes("soil", Box.sized(40, 40));
  private static final DoubleLayer SCENT = Layer.ofDoubles("scent", Box.sized(40, 40));
  private static final Storage<String> NOTES = Storage.of("notes", String.class);

  record Note(String text) {}

  /** Sixteen zones of 10 by 10, with a reach of 2. */
  private static Model.Builder model(Consumer<Dimension> create, Consumer<DimensionBuilder> hooks) {
    return Model.builder()
        .kinds(ANT, SICK, NEST)
        .objectives("count")
        .dimension(
            "land",
            d ->
                hooks.accept(
                    d.zones(GRID, 10, 2)
                        .layers(SOIL, SCENT)
                        .variables(N, TARGET)
                        .storages(NOTES)
                        .onTimer(Note.class, (dim, note) -> {})
                        .onCreate(create)));
  }

  private static DimensionView afterATick(Consumer<Dimension> create, Consumer<Dimension> tick) {
    return Worlds.after(model(create, d -> d.onTick(tick)), 1).dimension("land");
  }

  private static Entity ant(Dimension dim, int x, int y) {
    Entity ant = dim.spawn(ANT);
    GRID.moveTo(ant, x, y);
    return ant;
  }

  private static void fill(Dimension dim) {
    for (int cell = 0; cell < 1600; cell++) {
      ant(dim, cell % 40, cell / 40);
    }
  }

  /** Asserts that a turn of an ant at (9, 9), whose target is at (30, 9), throws. */
  private static void assertRefused(BiConsumer<Dimension, Entity> turn, String... words) {
    assertThatThrownBy(
            () ->
                afterATick(
                    dim -> ant(dim, 9, 9).set(TARGET, ant(dim, 30, 9)),
                    dim -> dim.all(ANT).forEach(ant -> turn.accept(dim, ant))))
        .isInstanceOf(HookException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void aReferenceSaysWhetherItsTargetIsInReach() {
    DimensionView land =
        afterATick(
            dim -> {
              ant(dim, 9, 9).set(TARGET, ant(dim, 11, 9));
              ant(dim, 9, 8).set(TARGET, ant(dim, 30, 9));
            },
            dim ->
                dim.all(ANT).stream()
                    .filter(ant -> ant.get(TARGET) != null)
                    .forEach(ant -> ant.set(N, ant.get(TARGET).isInReach() ? 1 : -1)));

    assertThat(land.all(ANT)).extracting(ant -> ant.get(N)).containsExactly(1, 0, -1, 0);
  }

  @Test
  void allZonesFinishAHookBeforeTheNextAndTheirBoxesTileTheGrid() {
    List<String> calls = new ArrayList<>();
    Set<Box> boxes = new HashSet<>();
    Worlds.after(
        model(
            dim -> {},
            d ->
                d.onTick(
                        dim -> {
                          calls.add("a");
                          boxes.add(GRID.zone(dim));
                        })
                    .oncePerTick(dim -> calls.add(GRID.zone(dim).toString()))
                    .onTick(dim -> calls.add("b"))),
        1);

    assertThat(String.join("", calls))
        .isEqualTo("a".repeat(16) + "(0, 0) to (39, 39)" + "b".repeat(16));
    assertThat(boxes)
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 16).mapToObj(i -> Box.at(i % 4 * 10, i / 4 * 10, 10, 10)).toList());
  }

  @Test
  void everySortOfLoopGivesEachEntityOneTurnThoughItCrossesABorder() {
    Consumer<Entity> turn =
        ant -> {
          ant.add(N, 1);
          GRID.moveTo(ant, Math.min(39, ant.get(GRID.x()) + 2), Math.max(0, ant.get(GRID.y()) - 1));
        };
    DimensionView land =
        Worlds.after(
                model(
                    ZonesTest::fill,
                    d ->
                        d.onTick(dim -> dim.all(ANT).forEach(turn))
                            .onTick(dim -> dim.shuffled(ANT, dim.random("r")).forEach(turn))
                            .onTick(dim -> dim.sorted(ANT, GRID.x()).forEach(turn))
                            .onTick(dim -> dim.forEachSlice(ANT, slice -> slice.forEach(turn)))
                            .onTick(dim -> dim.forEachSlice(ANT, ZonesTest::addOne))),
                2)
            .dimension("land");

    assertThat(land.all(ANT)).hasSize(1600).allMatch(ant -> ant.get(N) == 10);
  }

  private static void addOne(Slice slice) {
    int[] numbers = slice.write(N);
    for (int i = slice.start(); i < slice.end(); i++) {
      numbers[i]++;
    }
  }

  @Test
  void aSliceLoopSpawnsAndRemovesInAZone() {
    DimensionView land =
        afterATick(
            ZonesTest::fill,
            dim ->
                dim.forEachSlice(
                    ANT,
                    slice -> {
                      for (Entity ant : slice) {
                        Entity child = dim.spawn(SICK);
                        GRID.moveTo(child, GRID.cellOf(ant));
                        child.set(N, 5);
                        ant.remove();
                      }
                    }));

    assertThat(land.count(ANT)).isZero();
    assertThat(land.all(SICK).stream().filter(e -> e.get(N) == 5).map(GRID::cellOf))
        .hasSize(1600)
        .doesNotHaveDuplicates();
  }

  @Test
  void anEntityThatJoinsAKindOverABorderWaitsForTheNextLoop() {
    DimensionView land =
        afterATick(
            dim -> {
              IntStream.range(10, 20).forEach(x -> ant(dim, x, 5));
              ant(dim, 9, 5).changeKind(SICK);
            },
            dim -> {
              Occupants ants = GRID.search(dim, ANT);
              for (Entity sick : dim.shuffled(SICK, dim.random("order"))) {
                List.copyOf(ants.around(sick, Neighbourhood.moore(1)))
                    .forEach(ant -> ant.changeKind(SICK));
              }
            });

    assertThat(land.count(SICK)).isEqualTo(2);
  }

  @Test
  void aRemovalInAZoneTakesTheEntitysEdges() {
    DimensionView land =
        afterATick(
            dim -> ROADS.connect(ant(dim, 1, 1), ant(dim, 35, 35)),
            dim -> dim.all(ANT).removeIf(ant -> ant.get(GRID.x()) == 1));

    assertThat(land.all(ANT))
        .singleElement()
        .satisfies(ant -> assertThat((Map<?, ?>) ant.valueOf(ANT.fields().get(2))).isEmpty());
  }

  @Test
  void lifeGivesTheSameCellsWithZones() {
    assertThat(life(d -> d.zones(TORUS, 7, 1))).isEqualTo(life(d -> {}));
  }

  private static final GridSpace TORUS = Space.grid("torus", 200, 45).wrapping();

  private static Region life(Consumer<DimensionBuilder> zones) {
    Box all = Box.sized(200, 45);
    IntLayer now = Layer.ofBytes("now", all);
    IntLayer next = Layer.ofBytes("next", all);
    Consumer<Dimension> seed =
        dim -> forEachCell(all, (x, y) -> dim.layer(now).set(x, y, dim.random("r").nextInt(2)));
    Consumer<Dimension> decide =
        dim -> {
          IntGrid before = dim.layer(now);
          IntGrid after = dim.layer(next);
          forEachCell(
              TORUS.zone(dim),
              (x, y) -> {
                int living = 0;
                for (Cell cell : TORUS.cellsAround(dim, new Cell(x, y), Neighbourhood.moore(1))) {
                  living += before.get(cell.x(), cell.y());
                }
                after.set(x, y, living == 3 ? 1 : living == 2 ? before.get(x, y) : 0);
              });
        };
    Model.Builder model =
        Model.builder()
            .kinds(Kind.of("none", TORUS))
            .dimension(
                "board",
                d ->
                    zones.accept(
                        d.layers(now, next)
                            .onCreate(seed)
                            .onTick(decide)
                            .onTick(
                                dim ->
                                    dim.layer(now).write(dim.layer(next).read(TORUS.zone(dim))))));
    IntGrid end = Worlds.after(model, 30).dimension("board").layer(now);
    assertThat(end.count(all, 1)).isBetween(500L, 3000L);
    return end.read(all);
  }

  private static void forEachCell(Box box, BiConsumer<Integer, Integer> action) {
    for (int y = box.minY(); y <= box.maxY(); y++) {
      for (int x = box.minX(); x <= box.maxX(); x++) {
        action.accept(x, y);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"3000, 20", "45000, 95"})
  void sumsOverNeighboursRoundAsWithNoZones(int birds, double size) {
    ContinuousSpace sky = Space.continuous("sky", 200.5, 190).wrapping();
    assertThat(flock(sky, birds, d -> d.zones(sky, size, 3))).isEqualTo(flock(sky, birds, d -> {}));
  }

  private static String flock(ContinuousSpace sky, int birds, Consumer<DimensionBuilder> zones) {
    DoubleField pull = Field.ofDouble("pull");
    Kind bird = Kind.of("bird", sky, pull);
    Consumer<Dimension> hatch =
        dim ->
            IntStream.range(0, birds)
                .forEach(i -> sky.moveToRandom(dim.spawn(bird), dim.random("r")));
    Consumer<Dimension> look =
        dim -> {
          Neighbours near = sky.search(dim, bird);
          for (Entity each : dim.all(bird)) {
            double sum = 0;
            for (int i = 0, count = near.within(each, birds > 5000 ? 1 : 3).size();
                i < count;
                i++) {
              sum += near.dx(i) * near.dy(i);
            }
            each.set(pull, Math.tanh(sum));
          }
        };
    Consumer<Dimension> fly =
        dim -> dim.all(bird).forEach(each -> sky.moveBy(each, 2 * each.get(pull), 1));
    Model.Builder model =
        Model.builder()
            .kinds(bird)
            .dimension("air", d -> zones.accept(d.onCreate(hatch).onTick(look).onTick(fly)));
    return Worlds.after(model, 4).stateHash();
  }

  @Test
  void whatIsTooFarNamesTheReachThatItNeeds() {
    String advice = "raise the reach in zones(...), or do that in a oncePerTick hook";
    assertRefused(
        (dim, ant) -> GRID.moveBy(ant, 3, 0),
        "a move to (12, 9) is too far for the zone from (0, 0) to (9, 9)",
        "a reach of at least 3, and the zones have 2",
        advice);
    assertRefused(
        (dim, ant) -> GRID.countAround(ant, Neighbourhood.moore(5), ANT), "within 5", "at least 5");
    assertRefused(
        (dim, ant) -> GRID.search(dim, ANT).around(new Cell(11, 0), Neighbourhood.moore(2)),
        "at least 4");
    assertRefused((dim, ant) -> GRID.isEmpty(dim, new Cell(0, 15)), "cell (0, 15)", "at least 6");
    assertRefused(
        (dim, ant) -> GRID.randomEmptyCellAround(ant, Neighbourhood.moore(3), dim.random("r")),
        "at least 3");
    assertRefused(
        (dim, ant) -> {
          IntGrid soil = dim.layer(SOIL);
          soil.set(11, 11, 1);
          soil.set(12, 11, 1);
        },
        "cell (12, 11) of layer \"soil\"",
        "at least 3");
    assertRefused((dim, ant) -> dim.layer(SOIL).decay(GRID.bounds(dim), 1), "at least 30", advice);
    assertRefused((dim, ant) -> ant.get(TARGET).get(N), "ant 0:2 is too far", "at least 21");
    assertRefused((dim, ant) -> ant.get(TARGET).remove(), "ant 0:2 is too far");
    assertRefused((dim, ant) -> ant.attachTo(ant.get(TARGET)), "ant 0:2 is too far");
  }

  @Test
  void whatOnlyTheWholeDimensionCanDoIsRefused() {
    Map<String, BiConsumer<Dimension, Entity>> turns = new LinkedHashMap<>();
    turns.put("count the entities", (dim, ant) -> dim.count(ANT));
    turns.put("change a variable", (dim, ant) -> dim.variables().add(N, 1));
    turns.put("change a storage", (dim, ant) -> dim.storage(NOTES).put("a", "b"));
    turns.put("set a timer of the dimension", (dim, ant) -> dim.setTimer(1, new Note("")));
    turns.put("start a job", (dim, ant) -> dim.startJob(context -> 1, (later, outcome) -> {}));
    turns.put("put the dimension to sleep", (dim, ant) -> dim.sleep());
    turns.put("start a parallel loop", (dim, ant) -> dim.inParallel(ANT, (part, ants) -> {}));
    turns.put("use space \"roads\"", (dim, ant) -> ROADS.search(dim, ANT));
    turns.put("draw an empty cell", (dim, ant) -> GRID.randomEmptyCell(dim, dim.random("r")));
    turns.put("count the empty cells", (dim, ant) -> GRID.countEmptyCells(dim));
    turns.put("resize", (dim, ant) -> GRID.resize(dim, 50, 50));
    turns.put("diffuse", (dim, ant) -> dim.layer(SCENT).diffuse(GRID.zone(dim), 0.5));
    turns.put("list the patches", (dim, ant) -> dim.layer(SOIL).patches());
    turns.forEach((words, turn) -> assertRefused(turn, "one zone cannot " + words, "oncePerTick"));
  }

  @Test
  void theNearestMustBeInReach() {
    ContinuousSpace sea = Space.continuous("sea", 100, 100);
    Kind ship = Kind.of("ship", sea, N);
    IntFunction<Model.Builder> seeking =
        count ->
            Model.builder()
                .kinds(ship)
                .dimension(
                    "ocean",
                    d ->
                        d.zones(sea, 50, 5)
                            .onCreate(
                                dim ->
                                    IntStream.of(48, 52, 90, 91)
                                        .forEach(x -> sea.moveTo(dim.spawn(ship), x, 1)))
                            .onTick(
                                dim -> {
                                  Neighbours near = sea.search(dim, ship);
                                  dim.all(ship)
                                      .forEach(e -> e.set(N, (int) near.nearest(e, count).dx(0)));
                                }));

    assertThat(Worlds.after(seeking.apply(1), 1).dimension("ocean").all(ship))
        .map(each -> each.get(N))
        .containsExactly(4, -4, 1, -1);
    assertThatThrownBy(() -> Worlds.after(seeking.apply(2), 1))
        .hasMessageContaining(
            "fewer than 2 entities are within the reach of the zones, which is 5");
  }

  @Test
  void aFarEntityCanBeNamedAndOneWithNoPositionCanBeRead() {
    DimensionView land =
        afterATick(
            dim -> {
              Entity nest = dim.spawn(NEST);
              nest.set(N, 7);
              nest.set(TARGET, ant(dim, 35, 5));
              dim.variables().set(TARGET, nest);
              ant(dim, 1, 1);
            },
            dim -> {
              dim.all(NEST).forEach(nest -> nest.add(N, 1));
              for (Entity ant : dim.all(ANT)) {
                Entity nest = dim.variables().get(TARGET);
                Entity queen = nest.get(TARGET);
                assertThat(queen.kind()).isEqualTo(ANT);
                assertThat(dim.find(queen.id())).contains(queen);
                ant.set(N, nest.get(N));
                ant.set(TARGET, queen);
                assertThat(ant.get(TARGET).isAlive()).isTrue();
                assertThatThrownBy(() -> nest.add(N, 1)).hasMessageContaining("oncePerTick");
                assertThatThrownBy(() -> ant.attachTo(nest)).hasMessageContaining("oncePerTick");
              }
            });

    assertThat(land.all(NEST)).map(nest -> nest.get(N)).containsExactly(8);
    assertThat(land.all(ANT))
        .map(ant -> ant.get(N) + " " + ant.get(TARGET).get(GRID.x()))
        .containsExactly("7 35", "7 35");
  }

  @Test
  void aReferenceToAFarEntityThatAnotherZoneRemovesIsNull() {
    DimensionView land =
        afterATick(
            dim -> {
              dim.variables().set(TARGET, ant(dim, 1, 1));
              ant(dim, 21, 1);
            },
            dim -> {
              for (Entity ant : dim.all(ANT)) {
                if (ant.get(GRID.x()) == 1) {
                  ant.remove();
                } else {
                  ant.set(TARGET, dim.variables().get(TARGET));
                  ant(dim, 22, 1).set(TARGET, ant);
                }
              }
            });

    assertThat(land.sorted(ANT, GRID.x()))
        .map(ant -> ant.get(TARGET) == null)
        .containsExactly(true, false);
  }

  @Test
  void anEntityThatHasLostItsPositionCannotBeReadWhileItsZoneRuns() {
    Consumer<Dimension> tick =
        dim -> {
          if (GRID.zone(dim).contains(0, 0)) {
            GRID.unplace(GRID.search(dim, ANT).at(new Cell(10, 1)).get(0));
          } else if (GRID.zone(dim).contains(30, 0)) {
            dim.variables().get(TARGET).get(N);
          }
        };

    assertThatThrownBy(() -> afterATick(dim -> dim.variables().set(TARGET, ant(dim, 10, 1)), tick))
        .hasMessageContaining("cannot use ant 0:1, which has no position");
  }

  @Test
  void aCrowdedZoneLoopsOverAKindThatIsInAnotherSpace() {
    Kind fish = Kind.of("fish", Space.continuous("sea", 10, 10), N);
    Model.Builder model =
        Model.builder()
            .kinds(ANT, fish)
            .dimension(
                "land",
                d ->
                    d.zones(GRID, 10, 2)
                        .onCreate(dim -> IntStream.range(0, 110_000).forEach(i -> dim.spawn(fish)))
                        .onTick(
                            dim -> dim.shuffled(fish, dim.random("r")).forEach(e -> e.add(N, 1))));

    assertThat(Worlds.after(model, 1).dimension("land").all(fish)).allMatch(e -> e.get(N) == 1);
  }

  @Test
  void aTreeMustBeInReach() {
    assertThatThrownBy(
            () ->
                afterATick(
                    dim -> ant(dim, 30, 1).attachTo(ant(dim, 1, 1)),
                    dim -> dim.all(ANT).forEach(ant -> ant.teleportTo("land"))))
        .hasMessageContaining("the attached ant 0:1 is too far");
  }

  @Test
  void anEntityThatIsPushedFarBeforeItsTurnAsksForLargerZones() {
    assertThatThrownBy(
            () ->
                afterATick(
                    dim -> ant(dim, 10, 1),
                    dim -> {
                      if (GRID.zone(dim).contains(0, 0)) {
                        GRID.moveTo(GRID.search(dim, ANT).at(new Cell(10, 1)).get(0), 2, 1);
                      }
                    }))
        .hasMessageContaining("moved ant 0:1 from the zone from (10, 0)")
        .hasMessageContaining("make the zones larger");
  }

  @Test
  void aZoneSeesItsOwnScoresAndThoseOfEarlierColours() {
    List<Long> seen = new ArrayList<>();
    DimensionView land =
        afterATick(
            dim -> {},
            dim -> {
              dim.scores("count").add("zones", 1);
              seen.add(dim.scores("count").get("zones"));
            });

    assertThat(seen.stream().distinct()).containsExactly(1L, 5L, 9L, 13L);
    assertThat(land.scores("count").get("zones")).isEqualTo(16);
  }

  @Test
  void noTwoZonesOrHooksDrawTheSame() {
    List<Long> drawn = new ArrayList<>();
    Consumer<Dimension> draw = dim -> drawn.add(dim.random("r").nextLong());
    Worlds.after(model(dim -> {}, d -> d.onTick(draw).onTick(draw).oncePerTick(draw)), 2);

    assertThat(drawn).hasSize(66).doesNotHaveDuplicates();
  }

  @Test
  void aZoneThatFailsUndoesItsColour() {
    Consumer<Dimension> tick =
        dim -> {
          dim.all(ANT).forEach(ant -> ant.add(N, 1));
          dim.layer(SOIL).set(GRID.zone(dim).minX(), GRID.zone(dim).minY(), 1);
          if (GRID.zone(dim).contains(30, 20)) {
            throw new IllegalStateException("no");
          }
        };
    Model model = model(ZonesTest::fill, d -> d.onTick(tick)).build();
    DimensionView land =
        Worlds.after(LocalSimulation.start(model, 1, FailurePolicy.QUARANTINE), 1)
            .dimension("land");

    assertThat(land.quarantineReason()).isPresent();
    assertThat(land.all(ANT).stream().mapToInt(ant -> ant.get(N)).sum()).isEqualTo(400);
    assertThat(land.layer(SOIL).count(GRID.bounds(land), 1)).isEqualTo(4);
  }

  @Test
  void idsStayUniqueAndAreNotWasted() {
    Set<EntityId> ids = new HashSet<>();
    List<Integer> counts = List.of(3, 70_000, 70_000, 5, 5, 5);
    Consumer<Dimension> spawn =
        dim -> {
          boolean isBusy = GRID.zone(dim).contains(0, 0);
          for (int i = isBusy ? counts.get((int) dim.tick() - 1) : 1; i > 0; i--) {
            Entity nest = dim.spawn(NEST);
            assertThat(ids.add(nest.id())).isTrue();
            nest.remove();
          }
        };
    LocalSimulation world =
        LocalSimulation.start(
            model(dim -> {}, d -> d.onTick(spawn).oncePerTick(dim -> ids.add(dim.spawn(NEST).id())))
                .build());
    world.step(3);
    LocalSimulation.start(world.snapshot()).step(3);

    assertThat(ids).hasSize(140_018 + 6 * 16).allMatch(id -> id.value() < 25 * 65_536);
  }

  @Test
  void badDeclarationsSayWhatToChange() {
    ContinuousSpace sky = Space.continuous("sky", 1000, 1000);
    Map<String, Consumer<DimensionBuilder>> bad = new LinkedHashMap<>();
    bad.put("a reach of 2 need a size of more than 4, not 4", d -> d.zones(GRID, 4, 2));
    bad.put("is 0 or more, not -1", d -> d.zones(GRID, 4, -1));
    bad.put("is 0 or more, not NaN", d -> d.zones(sky, 4, Double.NaN));
    bad.put("has zones already", d -> d.zones(GRID, 4, 1).zones(GRID, 8, 1));
    bad.put("which no kind is in", d -> d.zones(Space.grid("other", 9, 9), 4, 1));
    bad.put("a size of at least 5, not 4", d -> d.zones(sky, 4, 1.5).layers(SOIL));
    bad.put("at most 65536 zones", d -> d.zones(sky, 3, 1).onTick(dim -> {}));
    bad.forEach(
        (words, declare) ->
            assertThatThrownBy(
                    () ->
                        Worlds.after(
                            Model.builder()
                                .kinds(ANT, Kind.of("bird", sky))
                                .dimension("d", declare),
                            1))
                .hasMessageContaining(words));
  }
}
