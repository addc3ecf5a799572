package dev.orrery.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orrery.Dimension;
import dev.orrery.DimensionBuilder;
import dev.orrery.Entity;
import dev.orrery.EntityId;
import dev.orrery.Field;
import dev.orrery.IntField;
import dev.orrery.Kind;
import dev.orrery.LocalSimulation;
import dev.orrery.Model;
import dev.orrery.Query;
import dev.orrery.View;
import dev.orrery.ViewSpec;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class OriginTest {
  private static final ContinuousSpace PLAIN = Space.continuous("land", 1024, 1024);
  private static final ContinuousSpace LAND = PLAIN.startingAt(-512, -512);
  private static final IntField TURNS = Field.ofInt("turns");

  /** A world with one entity, which is at (0, 0). */
  private static LocalSimulation start(ContinuousSpace space, Consumer<DimensionBuilder> more) {
    Kind mole = Kind.of("mole", space, TURNS);
    return LocalSimulation.start(
        Model.builder()
            .kinds(mole)
            .addressable(mole)
            .dimension(
                "farm", d -> more.accept(d.onCreate(dim -> space.moveTo(dim.spawn(mole), 0, 0))))
            .dimension("pen", d -> d.onCreate(dim -> space.resize(dim, 100, 100)))
            .build());
  }

  private static void edit(LocalSimulation world, BiConsumer<Dimension, Entity> code) {
    world.executeLocal(
        all ->
            all.in(
                "farm",
                dim -> {
                  code.accept(dim, dim.all(Query.EVERYTHING).iterator().next());
                  return null;
                }));
  }

  private static List<Double> afterMove(ContinuousSpace space, double x, double y) {
    LocalSimulation world = start(space, d -> {});
    edit(world, (dim, mole) -> space.moveBy(mole, x, y));
    Entity mole = only(world, "farm");
    return List.of(mole.get(space.x()), mole.get(space.y()));
  }

  private static Entity only(LocalSimulation world, String dimension) {
    return world.snapshot().dimension(dimension).all(Query.EVERYTHING).iterator().next();
  }

  @Test
  void edgesRefuseClampOrWrapAroundTheOrigin() {
    assertThat(afterMove(LAND, -512, 512)).containsExactly(-512.0, 512.0);
    assertThat(afterMove(LAND.clamping(), -600, 600)).containsExactly(-512.0, 512.0);
    assertThat(afterMove(LAND.wrapping(), -513, 512)).containsExactly(511.0, -512.0);
    assertThat(afterMove(LAND.wrapping(), -2048, 1030)).containsExactly(0.0, 6.0);
    assertThat(afterMove(LAND.wrapping(), Math.nextDown(-512.0), 0).get(0)).isLessThan(512);
    assertThatThrownBy(() -> afterMove(LAND, -513, 0))
        .hasMessageContaining("runs from (-512.0, -512.0) to (512.0, 512.0)");
  }

  @Test
  void randomPositionsCoverTheSpace() {
    edit(
        start(LAND, d -> {}),
        (dim, mole) -> {
          int[] quarters = new int[4];
          for (int draw = 0; draw < 400; draw++) {
            LAND.moveToRandom(mole, dim.random("r"));
            quarters[(mole.get(LAND.x()) < 0 ? 0 : 1) + (mole.get(LAND.y()) < 0 ? 0 : 2)]++;
          }
          assertThat(quarters).doesNotContain(0);
        });
  }

  @Test
  void boundsThatAreRefusedOrUndoneLeaveNoTrace() {
    LocalSimulation world = start(LAND, d -> {});
    String before = world.snapshot().stateHash();

    assertThatThrownBy(() -> edit(world, (dim, mole) -> LAND.setBounds(dim, 1, 1, 9, 9)))
        .hasMessageContaining("mole 0:1");
    assertThatThrownBy(
            () ->
                edit(
                    world,
                    (dim, mole) -> {
                      LAND.setBounds(dim, -1, -1, 2, 2);
                      LAND.moveTo(mole, -2, 0);
                    }))
        .hasMessageContaining("from (-1.0, -1.0) to (1.0, 1.0)");

    assertThat(world.snapshot().stateHash()).isEqualTo(before);
    edit(world, (dim, mole) -> LAND.moveTo(mole, -500, 0));
  }

  @Test
  void badOriginIsRefusedByName() {
    assertThatThrownBy(() -> PLAIN.startingAt(Double.NaN, 0)).hasMessageContaining("not at NaN");
    assertThatThrownBy(() -> PLAIN.startingAt(0, -2e9)).hasMessageContaining("a million times");
    assertThatThrownBy(() -> PLAIN.startingAt(0, 0, 0)).hasMessageContaining("is 2D");
    assertThatThrownBy(
            () -> edit(start(PLAIN, d -> {}), (dim, mole) -> PLAIN.setBounds(dim, -1, -1, 2, 2)))
        .hasMessageContaining("declare it with startingAt");
  }

  @Test
  void travellerKeepsItsCoordinatesIfItsDestinationHoldsThem() {
    for (double at : new double[] {-500, -1}) {
      LocalSimulation world = start(LAND, d -> {});
      edit(
          world,
          (dim, mole) -> {
            LAND.moveTo(mole, at, at);
            mole.teleportTo("pen");
          });
      world.step();
      assertThat(only(world, "pen").get(LAND.x()))
          .isEqualTo(Double.valueOf(at == -500 ? at : Double.NaN));
    }
  }

  @Test
  void viewSeesAcrossTheSeamOfASpaceWithAnOrigin() {
    ContinuousSpace land = LAND.wrapping();
    LocalSimulation world = start(land, d -> {});
    edit(
        world,
        (dim, mole) -> {
          land.moveTo(mole, -511, -3);
          land.moveTo(dim.spawn(mole.kind()), 510, -4);
          land.moveTo(dim.spawn(mole.kind()), 1, -3);
        });
    try (View view = world.openView(ViewSpec.around(new EntityId(1), land, 5))) {
      world.step();
      assertThat(view.poll().orElseThrow().entered())
          .extracting(seen -> seen.id().value())
          .containsExactlyInAnyOrder(1L, 2L);

      edit(world, (dim, mole) -> land.setBounds(dim, -600, -600, 1200, 1200));
      world.step();
      assertThat(view.poll().orElseThrow().left()).hasSize(1);
    }
  }

  @Test
  void keeperIsAwakeAtEitherEndAndZonesFollowTheOrigin() {
    ContinuousSpace land = LAND.wrapping();
    LocalSimulation world =
        start(
            land,
            d ->
                d.zones(land, 64, 2)
                    .keepers(Query.having(land), 0)
                    .onTick(
                        dim ->
                            dim.all(Query.EVERYTHING)
                                .forEach(
                                    mole -> {
                                      land.search(dim, mole.kind()).within(mole, 2);
                                      mole.add(TURNS, 1);
                                    })));
    for (double at : new double[] {-512, Math.nextDown(512.0), -0.5}) {
      edit(world, (dim, mole) -> land.moveTo(mole, at, at));
      world.step();
    }
    edit(
        world,
        (dim, mole) -> {
          land.setBounds(dim, -1000, -1000, 1024, 1024);
          land.moveTo(mole, -900, -1000);
        });
    world.step();

    assertThat(only(world, "farm").get(TURNS)).isEqualTo(4);
  }
}
