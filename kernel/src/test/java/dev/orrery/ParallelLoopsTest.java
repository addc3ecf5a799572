package dev.orrery;

import static dev.orrery.Worlds.BAG;
import static dev.orrery.Worlds.FRIENDS;
import static dev.orrery.Worlds.N;
import static dev.orrery.Worlds.ROCK;
import static dev.orrery.Worlds.ROLES;
import static dev.orrery.Worlds.STOCK;
import static dev.orrery.Worlds.TARGET;
import static dev.orrery.Worlds.WALKER;
import static dev.orrery.Worlds.X;
import static dev.orrery.Worlds.after;
import static dev.orrery.Worlds.numbered;
import static dev.orrery.Worlds.numbers;
import static dev.orrery.Worlds.walkers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Worlds.Note;
import dev.orrery.space.Cell;
import dev.orrery.space.ContinuousSpace;
import dev.orrery.space.GridSpace;
import dev.orrery.space.Neighbourhood;
import dev.orrery.space.Neighbours;
import dev.orrery.space.Network;
import dev.orrery.space.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a parallel loop means. That threads change none of it is tested with the runtime. */
class ParallelLoopsTest {
  private static final ContinuousSpace SKY = Space.continuous("sky", 100, 100).wrapping();
  private static final GridSpace BOARD = Space.grid("board", 20, 20);
  private static final GridSpace SEATS = Space.grid("seats", 20, 20).onePerCell();
  private static final Network TIES = Space.network("ties");
  private static final Kind BIRD = Kind.of("bird", SKY, BOARD, SEATS, TIES, N);
  private static final IntLayer CELLS = Layer.ofInts("cells", Box.sized(200, 100));
  private static final IntField COUNTER = Field.ofInt("counter");

  private static Model.Builder world(Consumer<Dimension> create, Consumer<Dimension> tick) {
    return Worlds.model()
        .kinds(BIRD)
        .objectives("points")
        .dimension(
            "home",
            d ->
                d.variables(COUNTER, BAG)
                    .layers(CELLS)
                    .onCreate(create)
                    .onTick(tick)
                    .onTimer(Note.class, (dim, note) -> {}))
        .dimension(
            "away",
            d ->
                d.variables(BAG)
                    .onMessage(
                        Note.class, (dim, note) -> dim.variables().get(BAG).add(note.text())));
  }

  private static DimensionView homeAfter(int walkers, Consumer<Dimension> tick) {
    return after(world(dim -> walkers(dim, walkers), tick), 1).dimension("home");
  }

  private static void each(Dimension dim, Query query, BiConsumer<Dimension, Entity> body) {
    dim.inParallel(query, (part, entities) -> entities.forEach(one -> body.accept(part, one)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 17, 5000, 40_000})
  void eachEntityIsInOnePartAndThePartsAreInOrder(int count) {
    DimensionView home =
        homeAfter(
            count,
            dim -> {
              dim.all(WALKER).removeIf(walker -> walker.get(N) % 7 == 3);
              List<List<Integer>> parts = dim.mapInParallel(WALKER, (part, own) -> numbers(own));
              assertThat(parts.stream().flatMap(List::stream)).isEqualTo(numbers(dim));
              each(dim, WALKER, (part, walker) -> walker.add(X, walker.get(N) + 1));
            });

    assertThat(home.all(WALKER)).allMatch(walker -> walker.get(X) == walker.get(N) + 1);
  }

  @Test
  void cutIsFixedForEver() {
    List<List<Integer>> sizes = new ArrayList<>();
    for (int count : new int[] {40, 2049, 600_000}) {
      after(
          world(
              dim -> IntStream.range(0, count).forEach(i -> dim.spawn(ROCK)),
              dim -> sizes.add(dim.mapInParallel(ROCK, (part, own) -> own.size()))),
          1);
    }

    assertThat(sizes.get(0)).containsExactly(16, 16, 8);
    assertThat(sizes.get(1)).hasSize(121).startsWith(17).endsWith(9);
    assertThat(sizes.get(2)).hasSize(147).startsWith(4096);
  }

  @Test
  void othersAreReadAsTheyWereAndOwnWritesShowAtOnce() {
    DimensionView home =
        homeAfter(
            100,
            dim -> {
              List<Entity> ring = List.copyOf(dim.all(WALKER));
              IntStream.range(0, 100)
                  .forEach(i -> ring.get(i).set(TARGET, ring.get((i + 99) % 100)));
              ring.forEach(walker -> walker.get(BAG).add("old"));
              each(
                  dim,
                  WALKER,
                  (part, walker) -> {
                    Entity before = walker.get(TARGET);
                    walker.set(N, before.get(N));
                    walker.add(X, walker.get(N));
                    walker.get(BAG).addAll(before.get(BAG));
                  });
              assertThat(ring.get(0).get(N)).isEqualTo(99);
            });

    assertThat(numbers(home))
        .isEqualTo(IntStream.range(0, 100).mapToObj(i -> (i + 99) % 100).toList());
    assertThat(home.all(WALKER))
        .allMatch(walker -> walker.get(X) == walker.get(N))
        .allMatch(walker -> walker.get(BAG).equals(List.of("old", "old")));
  }

  @Test
  void snapshotFromBeforeIsLeftAsItWas() {
    LocalSimulation world =
        LocalSimulation.start(
            world(
                    dim -> walkers(dim, 50).forEach(walker -> walker.get(STOCK).put("a", 1)),
                    dim ->
                        each(
                            dim,
                            WALKER,
                            (part, walker) -> walker.get(STOCK).put("a", walker.add(N, 1))))
                .build());
    Snapshot before = world.snapshot();

    world.step();

    assertThat(numbered(before.dimension("home"), 0).get(STOCK)).containsEntry("a", 1);
    assertThat(numbered(world.snapshot().dimension("home"), 50).get(STOCK)).containsEntry("a", 50);
  }

  /** Whatever a walker does here depends on no other, so a plain loop is the reference. */
  private static void live(Dimension dim, Entity walker) {
    int n = walker.get(N);
    dim.scores("points").add("all", n);
    dim.scores("points").set("last", n);
    switch (n % 6) {
      case 0 -> walker.remove();
      case 1 -> walker.teleportTo("away");
      case 2 -> dim.send("away", new Note("from " + n));
      case 3 -> {
        Entity child = dim.spawn(WALKER);
        child.set(N, 7 * n + 1);
        child.set(TARGET, walker);
        walker.get(FRIENDS).add(child);
        walker.get(ROLES).put("child", child);
        assertThat(walker.get(ROLES).get("child")).isEqualTo(child);
      }
      case 4 -> walker.changeKind(ROCK);
      default -> walker.add(N, 4);
    }
  }

  @Test
  void structuralChangesComeOutAsFromAPlainLoop() {
    Consumer<Dimension> create = dim -> walkers(dim, 300);
    Snapshot plain =
        after(world(create, dim -> dim.all(WALKER).forEach(walker -> live(dim, walker))), 4);

    Snapshot parallel = after(world(create, dim -> each(dim, WALKER, ParallelLoopsTest::live)), 4);

    assertThat(parallel.stateHash()).isEqualTo(plain.stateHash());
    assertThat(parallel.dimension("away").variables().get(BAG)).isNotEmpty();
  }

  @Test
  void changesWaitForTheEndOfTheLoop() {
    DimensionView home =
        homeAfter(
            40,
            dim ->
                each(
                    dim,
                    WALKER,
                    (part, walker) -> {
                      walker.remove();
                      part.spawn(ROCK).set(N, walker.get(N));
                      part.scores("points").add("all", 1);
                      assertThat(walker.isLeaving()).isTrue();
                      assertThat(part.count(Query.EVERYTHING)).isEqualTo(40);
                      assertThat(part.scores("points").has("all")).isFalse();
                    }));

    assertThat(numbers(home.all(ROCK))).isEqualTo(IntStream.range(0, 40).boxed().toList());
    assertThat(home.count(WALKER)).isZero();
  }

  @Test
  void partsAndLoopsHaveDrawsOfTheirOwn() {
    List<Long> draws = new ArrayList<>();
    Consumer<Dimension> tick =
        dim -> {
          for (int loop = 0; loop < 2; loop++) {
            draws.addAll(dim.mapInParallel(WALKER, (part, own) -> part.random("r").nextLong()));
            draws.add(dim.random("r").nextLong());
          }
        };

    after(world(dim -> walkers(dim, 160), tick), 2);

    assertThat(draws).hasSize(44).doesNotHaveDuplicates();
  }

  @Test
  void searchesSeeThePositionsFromBeforeTheLoop() {
    Consumer<Dimension> create =
        dim -> {
          for (int i = 0; i < 20; i++) {
            Entity bird = dim.spawn(BIRD);
            SKY.moveTo(bird, i, 0);
            BOARD.moveTo(bird, i, 0);
          }
        };
    Neighbourhood near = Neighbourhood.moore(1);
    Consumer<Dimension> tick =
        dim -> {
          assertThat(BOARD.countEmptyCells(dim)).isEqualTo(380);
          each(
              dim,
              BIRD,
              (part, bird) -> {
                int beside = bird.get(BOARD.x()) % 19 == 0 ? 1 : 2;
                Neighbours search = SKY.search(part, BIRD);
                assertThat(search.within(bird, 1)).hasSize(beside);
                assertThat(BOARD.countAround(bird, near, BIRD)).isEqualTo(beside);
                SKY.moveBy(bird, 0, 50);
                BOARD.moveTo(bird, 5, 5);
                assertThat(search.within(bird, 1)).isEmpty();
                assertThat(BOARD.countAround(bird, near, BIRD)).isZero();
                Entity chick = part.spawn(BIRD);
                SKY.moveTo(chick, 0, 1);
                BOARD.moveTo(chick, 0, 1);
                assertThat(search.within(chick, 1)).hasSize(1);
                assertThat(SKY.distance(chick, search.get(0))).isOne();
                assertThat(BOARD.countAround(chick, near, BIRD)).isEqualTo(2);
              });
          assertThat(SKY.search(dim, BIRD).within(10, 50, 1)).hasSize(3);
          assertThat(SKY.search(dim, BIRD).within(0, 1, 1)).hasSize(20);
          assertThat(BOARD.search(dim, BIRD).at(new Cell(5, 5))).hasSize(20);
          assertThat(BOARD.countEmptyCells(dim)).isEqualTo(398);
        };

    assertThat(after(world(create, tick), 1).count(BIRD)).isEqualTo(40);
  }

  @Test
  void tilesReadTheLayerAsItWas() {
    Box box = Box.at(1, 0, 199, 100);
    DimensionView home =
        homeAfter(
            0,
            dim -> {
              IntStream.range(0, 100).forEach(y -> dim.layer(CELLS).set(63 + y, y, 7));
              List<Long> cells =
                  dim.mapInParallel(
                      box,
                      (part, tile) -> {
                        IntGrid grid = part.layer(CELLS);
                        for (int y = tile.minY(); y <= tile.maxY(); y++) {
                          for (int x = tile.minX(); x <= tile.maxX(); x++) {
                            grid.set(x, y, grid.get(x - 1, y));
                          }
                        }
                        return tile.width() * tile.height();
                      });
              assertThat(cells)
                  .containsExactly(4096L, 4096L, 4096L, 448L, 2304L, 2304L, 2304L, 252L);
            });

    assertThat(home.layer(CELLS).count(box, 7)).isEqualTo(100);
    assertThat(IntStream.range(0, 100)).allMatch(y -> home.layer(CELLS).get(64 + y, y) == 7);
  }

  private interface Misdeed {
    void commit(Dimension outer, Dimension part, Entity bird);
  }

  private static Arguments refused(String words, Misdeed misdeed) {
    return Arguments.of(words, misdeed);
  }

  private static Entity first(Dimension part) {
    return part.all(BIRD).iterator().next();
  }

  static Stream<Arguments> misdeeds() {
    String outside = "cannot be used inside its parallel loop";
    String looked = "a bird that was looked up cannot be changed by a part of a parallel loop";
    return Stream.of(
        refused(outside, (outer, part, bird) -> outer.count(BIRD)),
        refused(outside, (outer, part, bird) -> outer.spawn(ROCK)),
        refused(looked, (outer, part, bird) -> first(part).set(N, 1)),
        refused(looked, (outer, part, bird) -> first(part).remove()),
        refused(looked, (outer, part, bird) -> SKY.moveTo(first(part), 1, 1)),
        refused("a variable cannot", (outer, part, bird) -> part.variables().add(COUNTER, 1)),
        refused("a variable cannot", (outer, part, bird) -> part.variables().get(BAG).add("a")),
        refused("a layer cannot", (outer, part, bird) -> part.layer(CELLS).set(0, 0, 1)),
        refused("room for one", (outer, part, bird) -> SEATS.moveTo(bird, 1, 1)),
        refused("a space cannot", (outer, part, bird) -> BOARD.swap(bird, bird)),
        refused("a space cannot", (outer, part, bird) -> SKY.resize(part, 200, 200)),
        refused("a space cannot", (outer, part, bird) -> TIES.forget(bird, bird.id())),
        refused("loop ends", (outer, part, bird) -> TIES.search(part, BIRD).of(part.spawn(BIRD))),
        refused("gets its id", (outer, part, bird) -> part.spawn(ROCK).id()),
        refused("an attachment", (outer, part, bird) -> bird.attachTo(first(part))),
        refused("set a timer", (outer, part, bird) -> part.setTimer(1, new Note(""))),
        refused("a dimension cannot", (outer, part, bird) -> part.sleep()),
        refused("a slice loop", (outer, part, bird) -> part.forEachSlice(BIRD, slice -> {})),
        refused("another parallel", (outer, part, bird) -> each(part, BIRD, (a, b) -> {})),
        refused(
            "already set to leave",
            (outer, part, bird) -> {
              bird.remove();
              bird.teleportTo("away");
            }));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("misdeeds")
  void breakingARuleSaysWhichAndChangesNothing(String words, Misdeed misdeed) {
    Consumer<Dimension> create =
        dim -> IntStream.range(0, 40).forEach(n -> dim.spawn(BIRD).set(N, n));
    Consumer<Dimension> tick =
        dim ->
            assertThatThrownBy(
                    () ->
                        each(
                            dim,
                            BIRD,
                            (part, bird) -> {
                              part.spawn(ROCK);
                              part.scores("points").add("all", 1);
                              part.send("away", new Note("never"));
                              SKY.moveToRandom(bird, part.random("r"));
                              if (bird.add(N, 1) == 35) {
                                misdeed.commit(dim, part, bird);
                              }
                            }))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(words);

    assertThat(after(world(create, tick), 2).stateHash())
        .isEqualTo(after(world(create, dim -> {}), 2).stateHash());
  }

  @Test
  void tileWritesOnlyItsOwnCellsAndAPartsHandlesEndWithIt() {
    homeAfter(
        1,
        dim -> {
          assertThatThrownBy(
                  () ->
                      dim.inParallel(
                          Box.sized(200, 100), (part, tile) -> part.layer(CELLS).set(0, 0, 1)))
              .hasMessageContaining("only to its own tile of layer \"cells\"");
          assertThat(dim.layer(CELLS).get(0, 0)).isZero();
          Entity kept = dim.mapInParallel(WALKER, (part, own) -> own.iterator().next()).get(0);
          assertThatThrownBy(() -> kept.set(N, 1)).hasMessageContaining("belongs to a part");
          assertThatThrownBy(
                  () -> dim.forEachSlice(WALKER, slice -> each(dim, WALKER, (a, b) -> {})))
              .hasMessageContaining("inside a slice loop");
        });
  }

  @Test
  void tooManyMessagesInAllFailTheLoopBeforeItChangesAnything() {
    Note note = new Note("");
    BiConsumer<Dimension, Entity> chatter =
        (part, walker) -> {
          walker.add(X, 1);
          IntStream.range(0, 25_001).forEach(i -> part.send("away", note));
        };

    DimensionView home =
        homeAfter(
            40,
            dim ->
                assertThatThrownBy(() -> each(dim, WALKER, chatter))
                    .hasMessageContaining("at most 1000000 messages"));

    assertThat(home.all(WALKER)).allMatch(walker -> walker.get(X) == 0);
  }

  @Test
  void partCannotWriteThroughTheWorldOfItsCommand() {
    LocalSimulation world = LocalSimulation.start(world(dim -> walkers(dim, 1), dim -> {}).build());

    assertThatThrownBy(
            () ->
                world.executeLocal(
                    all -> {
                      Scores points = all.scores("points");
                      return all.in(
                          "home",
                          dim ->
                              dim.mapInParallel(
                                  WALKER,
                                  (part, own) -> {
                                    points.add("all", 1);
                                    return 1;
                                  }));
                    }))
        .hasMessageContaining("cannot be used inside its parallel loop");
  }

  @Test
  void failedCommandUndoesItsLoops() {
    LocalSimulation world =
        LocalSimulation.start(world(dim -> walkers(dim, 100), dim -> {}).build());
    String before = world.snapshot().stateHash();
    Function<Dimension, Integer> work =
        dim -> {
          each(dim, WALKER, ParallelLoopsTest::live);
          dim.inParallel(Box.sized(9, 9), (part, tile) -> part.layer(CELLS).set(1, 1, 5));
          return dim.count(ROCK);
        };

    assertThatThrownBy(() -> world.executeLocal(all -> all.in("home", work::apply) / (all.tick())))
        .hasMessageContaining("by zero");

    assertThat(world.snapshot().stateHash()).isEqualTo(before);
    assertThat(world.<Integer>executeLocal(all -> all.in("home", work::apply))).isEqualTo(16);
  }
}
