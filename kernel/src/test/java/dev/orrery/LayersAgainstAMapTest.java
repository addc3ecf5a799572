package dev.orrery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.RandomLayer.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Edits random layers in hooks and commands, beside a map of their cells. {@code -Dlayers.seeds=N}
 * runs seeds 1 to N.
 */
class LayersAgainstAMapTest {
  private static final int ROUNDS = 24;

  private final List<Kept> kept = new ArrayList<>();
  private long seed;
  private SplittableRandom random;
  private RandomLayer layer;
  private Model model;
  private CellMap expected;

  private record Kept(Snapshot snapshot, CellMap cells) {}

  /** The edits that a key stands for. It serves as a command and as a message. */
  record Edits(long seed, long key, boolean fails) implements Command.InDimension<Void> {
    @Override
    public String dimension() {
      return "home";
    }

    @Override
    public Void runIn(Dimension dim) {
      RandomLayer layer = RandomLayer.of(seed);
      layer.edits(key).forEach(edit -> layer.apply(dim, edit));
      if (fails) {
        throw new IllegalStateException("planned");
      }
      return null;
    }
  }

  static LongStream seeds() {
    int each = RandomLayer.Type.values().length * RandomLayer.SHAPES.size();
    return LongStream.rangeClosed(1, Long.getLong("layers.seeds", each));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void layerAgreesWithAMapOfItsCells(long ofTrial) {
    seed = ofTrial;
    random = new SplittableRandom(~seed);
    layer = RandomLayer.of(seed);
    expected = new CellMap(layer, new HashMap<>());
    model =
        Model.builder()
            .commands(Edits.class)
            .dimension(
                "home",
                d -> d.layers(layer.layer()).onMessage(Edits.class, (dim, e) -> e.runIn(dim)))
            .build();
    try {
      Snapshot last = playRounds();
      checkHash(last);
      checkSnapshots();
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed " + seed + " fails, with " + layer, e);
    }
  }

  private Snapshot playRounds() {
    LocalSimulation world = LocalSimulation.start(model);
    for (int round = 0; round < ROUNDS; round++) {
      switch (random.nextInt(8)) {
        case 0, 1 -> {
          world.send("home", nextEdits(false));
          world.step();
        }
        case 2, 3 -> world.executeLocal(this::editAndAttempt);
        case 4 -> failCommand(world);
        case 5 -> world = fork(world);
        default -> keep(world);
      }
      world.read(view -> checkSome(view.dimension("home")));
    }
    return keep(world).snapshot();
  }

  private Edits nextEdits(boolean fails) {
    Edits edits = new Edits(seed, random.nextLong(), fails);
    if (!fails) {
      layer.edits(edits.key()).forEach(expected::apply);
    }
    return edits;
  }

  private Void editAndAttempt(LocalWorld world) {
    for (int i = random.nextInt(3); i >= 0; i--) {
      if (random.nextBoolean()) {
        world.run(nextEdits(false));
      } else {
        Edits edits = nextEdits(random.nextBoolean());
        assertThat(world.attempt(edits).reason()).isEqualTo(edits.fails() ? "planned" : "");
      }
      world.in("home", this::checkSome);
    }
    return null;
  }

  private void failCommand(LocalSimulation world) {
    CellMap before = expected.copy();
    String hash = world.read(view -> view.stateHash("home"));
    assertThatThrownBy(
            () ->
                world.executeLocal(
                    all -> {
                      editAndAttempt(all);
                      throw new IllegalStateException("a change of mind");
                    }))
        .hasMessageContaining("a change of mind");
    expected = before;
    assertThat(world.<String>read(view -> view.stateHash("home"))).isEqualTo(hash);
  }

  /** Goes on from any snapshot so far. The world that is left behind is edited once more. */
  private LocalSimulation fork(LocalSimulation world) {
    keep(world);
    Kept from = RandomLayer.among(kept, random);
    LocalSimulation fork = LocalSimulation.start(from.snapshot());
    world.execute(nextEdits(false));
    keep(world);
    expected = from.cells().copy();
    return fork;
  }

  private Kept keep(LocalSimulation world) {
    kept.add(new Kept(world.snapshot(), expected.copy()));
    return kept.get(kept.size() - 1);
  }

  private Void checkSome(DimensionView dim) {
    expected.checkSome(dim, random);
    return null;
  }

  private void checkSnapshots() {
    for (Kept later : kept) {
      later.cells().checkAll(later.snapshot().dimension("home"));
      Kept earlier = RandomLayer.among(kept, random);
      List<Box> changed =
          later.snapshot().changesSince(earlier.snapshot()).cells("home", layer.layer());
      List<Cell> differences = later.cells().differencesFrom(earlier.cells());
      assertThat(differences).allMatch(c -> changed.stream().anyMatch(c::isIn), "is listed");
      assertThat(changed).allMatch(b -> differences.stream().anyMatch(c -> c.isIn(b)), "changed");
    }
  }

  /** A twin gets the same cells with no history, and then each other value in one of them. */
  private void checkHash(Snapshot last) {
    LocalSimulation twin = LocalSimulation.start(model);
    twin.step(last.tick());
    assertThat(hashAfter(twin, expected.cells())).isEqualTo(last.stateHash("home"));
    Cell cell = RandomLayer.among(layer.anchors(), random);
    assertThat(layer.type().values.stream().map(v -> hashAfter(twin, Map.of(cell, v))).toList())
        .doesNotHaveDuplicates()
        .contains(last.stateHash("home"));
  }

  private String hashAfter(LocalSimulation world, Map<Cell, Double> cells) {
    world.executeLocal(
        all ->
            all.in(
                "home",
                dim -> {
                  cells.forEach((cell, value) -> layer.set(dim, cell, value));
                  return null;
                }));
    return world.read(view -> view.stateHash("home"));
  }
}
